package reproducer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
)

// valueFrom returns the variable that holds a value, after writing the steps that it depends on.
func (p *program) valueFrom(origin int, f fp.Format, x uint64) string {
	if name, written := p.names[origin]; written {
		return name
	}
	if origin < 0 {
		return p.variable(p.declaration, f, p.literal(f, x), "the constant "+numeral.Decimal(f, x))
	}
	p.names[origin] = p.write(p.Trace.Steps[origin])
	return p.names[origin]
}

func (p *program) variable(pattern string, f fp.Format, value, remark string) string {
	p.count++
	name := fmt.Sprint("t", p.count)
	p.declare(pattern, f, name, value, remark)
	return name
}

func (p *program) write(step trace.Step) string {
	f := step.Result.Format()
	if step.Op == kernel.Keep || step.Op == kernel.Min || step.Op == kernel.Max {
		if chosen := slices.Index(step.Args, step.Value); chosen >= 0 {
			return p.valueFrom(step.From[chosen], f, step.Value)
		}
	}
	remark := step.Text + " = " + numeral.Decimal(f, step.Value)
	if step.Name != "" {
		remark = step.Name + " = " + remark
	}
	value := p.expression(step)
	if f.IsZero(step.Value) {
		value = p.flushed(step.Op, f, value)
		// In f64 this could be a −0 or a NaN that the format lacks.
		if !f.HasNegativeZero() || !f.HasNaN() {
			value = p.call("zero", value, p.literal(f, step.Value))
		}
	}
	pattern := p.declaration
	if step.Op == kernel.Mul {
		pattern = p.guarded
	}
	return p.variable(pattern, f, value, remark)
}

// expression returns a step as code. Where the language lacks the format, the step is done in f64 and rounded again.
// That gives what one rounding would: f64 has more than twice the digits, and fmaToOdd sees to the one exception.
func (p *program) expression(step trace.Step) string {
	f := step.Result.Format()
	_, native := p.types[f]
	operand := func(i int) string {
		from := step.Operands[i].Format()
		name := p.valueFrom(step.From[i], from, step.Args[i])
		if from.IsSubnormal(step.Args[i]) {
			return p.flushed(step.Op, from, name)
		}
		return name
	}
	wide := func(i int) string {
		if p.holder(step.Operands[i].Format()) != p.holder(fp.F64) {
			return p.cast(fp.F64, operand(i))
		}
		return operand(i)
	}
	switch step.Op {
	case kernel.Negate:
		return "-" + operand(0)
	case kernel.Div:
		if p.raises && f.Abs(step.Args[1]) < f.MinNormal() && (f.IsZero(step.Args[1]) || p.Target.Flush) {
			return p.rounded(f, p.call("divideByZero", operand(0), operand(1)))
		}
		fallthrough
	case kernel.Add, kernel.Sub, kernel.Mul:
		value := operand(0) + " " + string(step.Op) + " " + operand(1)
		switch {
		case !native:
			return p.rounded(f, value)
		case step.Op == kernel.Mul && p.castsProducts:
			return p.cast(f, value)
		}
		return value
	case kernel.Abs, kernel.CopySign:
		magnitude := p.call("abs", wide(0))
		if native {
			magnitude = p.rounded(f, magnitude)
		}
		if f.SignBit(step.Value) {
			return "-" + magnitude
		}
		return magnitude
	case kernel.Sqrt:
		if !f.IsNaN(step.Value) && !f.Less(step.Args[0], 0) {
			return p.rounded(f, p.call("sqrt", wide(0)))
		}
	case kernel.Scale:
		return p.rounded(f, p.call("scale", wide(0), fmt.Sprint(int32(step.Args[1]))))
	case kernel.FMA:
		if f == fp.F64 {
			return p.call("fma", wide(0), wide(1), wide(2))
		}
		return p.rounded(f, p.call("fmaToOdd", wide(0), wide(1), wide(2)))
	case kernel.Convert:
		if step.Operands[0].IsFloat() {
			return p.rounded(f, wide(0))
		}
	}
	// What is left comes of integers or of bits, which a trace does not follow.
	return p.literal(f, step.Value)
}

// flushed wraps an operand or a result as the arithmetic does. Callers leave it out where it would change nothing.
func (p *program) flushed(op kernel.Op, f fp.Format, value string) string {
	if !p.Target.Flushes(op) {
		return value
	}
	p.caveat(p.title + " keeps subnormals, so flush turns them into zeros where this arithmetic would.")
	return p.call("flush", value, p.literal(f, f.MinNormal()))
}

// rounded rounds an f64 to a format.
func (p *program) rounded(f fp.Format, value string) string {
	if _, native := p.types[f]; !native {
		p.caveat(fmt.Sprintf("%s has no %v, so each operation is done in f64 and rounded to %[2]v, which gives the same bits.", p.title, f))
		p.need("nearest")
		return p.call(f.String(), value)
	}
	if f == fp.F64 {
		return value
	}
	return p.cast(f, value)
}

// call calls a function of the language's library, or else a helper, which the program then holds.
func (p *program) call(name string, args ...string) string {
	if builtIn, found := p.library[name]; found {
		name = builtIn
	} else {
		p.need(name)
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

func (p *program) need(helper string) {
	if !slices.Contains(p.helpers, helper) {
		p.helpers = append(p.helpers, helper)
	}
}

// helper returns the text of a helper. One that is named for a format rounds to it.
func (p *program) helper(name string) string {
	f, err := fp.ParseFormat(name)
	if err != nil {
		return p.definitions[name]
	}
	return fmt.Sprintf(p.rounder, f, f.Precision(), f.MinExponent(), p.literal(f, f.Max()), p.literal(f, f.Inf()))
}

// literal writes a value exactly, in the type that holds its format.
func (p *program) literal(f fp.Format, x uint64) string {
	value := f.Float64(x)
	var text string
	switch {
	case math.IsNaN(value):
		text = p.nan
	case math.IsInf(value, 0):
		text = p.infinity
		if value < 0 {
			text = "-" + text
		}
	case value == 0 && math.Signbit(value):
		text = p.negativeZero
	default:
		// The shortest decimal of an f64 reads back exactly in all three languages.
		if text = fp.F64.Text(math.Float64bits(value)); !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
	}
	if p.holder(f) != p.holder(fp.F64) {
		return p.cast(f, text)
	}
	return text
}
