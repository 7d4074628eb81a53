package emit

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// Expression returns an expression in the language.
func (p *Printer) Expression(n *kernel.Node) Code { return p.language.Spell(p, n) }

// Operands returns those of a node.
func (p *Printer) Operands(n *kernel.Node) []Code {
	codes := make([]Code, len(n.Args))
	for i, arg := range n.Args {
		codes[i] = p.Expression(arg)
	}
	return codes
}

// Apply returns a call of a function on a node's operands. It brackets an "x < y" that a later ">" would turn into the
// start of one of WGSL's templates.
func (p *Printer) Apply(function string, n *kernel.Node) Code {
	args := p.Operands(n)
	for i, arg := range args {
		opens := arg.operator == "<" || rank(arg.operator) == logical && strings.Contains(arg.Text, " < ")
		args[i].Text = arg.bracketedIf(opens && strings.Contains(List(args[i+1:]), ">"))
	}
	return Call(function, args...)
}

// functionNames are the usual names of the operations that are written as calls.
var functionNames = map[kernel.Op]string{
	kernel.Min: "min", kernel.Max: "max", kernel.Abs: "abs", kernel.NativeAbs: "abs", kernel.Sqrt: "sqrt", kernel.FMA: "fma",
}

// Usual returns an expression as most of the languages write it.
func (p *Printer) Usual(n *kernel.Node) Code {
	switch n.Op {
	case kernel.Constant:
		return p.constant(n)
	case kernel.Local:
		return Code{Text: p.locals[n.Name]}
	case kernel.Table:
		return Code{Text: p.Function(n.Callee)}
	case kernel.Call:
		return p.Apply(p.Function(n.Callee), n)
	case kernel.Compose, kernel.Join, kernel.Bit:
		return p.Apply(p.TypeName(n.Type), n)
	}
	if name, isCall := functionNames[n.Op]; isCall {
		return p.Apply(name, n)
	}
	t, x := n.Args[0].Type, p.Expression(n.Args[0])
	switch n.Op {
	case kernel.Member:
		if IsVector(t) && n.Type.IsWide() {
			return x.Then([]string{".xy", ".zw"}[n.Value])
		}
		return x.Then("." + p.FieldName(n.Name))
	case kernel.Index:
		return x.Then(p.Subscript(n))
	case kernel.LowWord:
		return x.Then(".x")
	case kernel.HighWord:
		return x.Then(".y")
	case kernel.Not:
		return Prefix("!", x)
	case kernel.Invert:
		return Prefix("~", x)
	case kernel.Negate, kernel.NativeNegate:
		if t == kernel.U32 || t == kernel.U64 {
			return Infix(Code{Text: "0u"}, "-", x)
		}
		return Prefix("-", x)
	case kernel.Convert:
		return p.conversion(n, x)
	case kernel.LeadingZeros:
		return Call(p.Primitive(string(t)+"_leading_zeros"), x)
	case kernel.Keep:
		return Call(p.Primitive(string(t)+"_keep"), x)
	case kernel.Select:
		return Choice(p.Expression(n.Args[2]), p.Expression(n.Args[1]), x)
	case kernel.AndNot:
		return Infix(x, "&", Prefix("~", p.Expression(n.Args[1])))
	}
	operator := string(n.Op)
	if t == kernel.Bool && (n.Op == kernel.And || n.Op == kernel.Or) {
		operator += operator
	}
	return Infix(x, operator, p.Expression(n.Args[1]))
}

// Subscript returns the index of an Index, in its brackets.
func (p *Printer) Subscript(n *kernel.Node) string {
	if n.Args[1].Op == kernel.Constant {
		return fmt.Sprintf("[%d]", n.Args[1].Value)
	}
	return "[" + p.Expression(n.Args[1]).Text + "]"
}

func (p *Printer) conversion(n *kernel.Node, x Code) Code {
	to, from := n.Type, n.Args[0].Type
	switch {
	case p.TypeName(to) == p.TypeName(from):
		return x
	case from == kernel.F32 && !to.IsFloat():
		return Call(p.Primitive("i32_from_f32"), x)
	case from.IsFloat() && !to.IsFloat():
		return Call(p.Primitive("i32_from_f32"), Call(p.TypeName(OwnF32), x))
	}
	return Call(p.TypeName(to), x)
}

// Unsigned returns an integer in decimal if it is small, and otherwise in hex.
func Unsigned(bits uint64, suffix string) Code {
	if bits < 100 {
		return Code{Text: strconv.FormatUint(bits, 10) + suffix}
	}
	return Code{Text: "0x" + strconv.FormatUint(bits, 16) + suffix}
}

// Signed returns a number, given its magnitude's text.
func Signed(magnitude string, isNegative bool) Code {
	if isNegative {
		return Prefix("-", Code{Text: magnitude})
	}
	return Code{Text: magnitude}
}

// constant writes a boolean, an i32 or what a shader holds in u32s.
func (p *Printer) constant(n *kernel.Node) Code {
	code := Unsigned(uint64(uint32(n.Value)), "u")
	switch value := int64(int32(n.Value)); {
	case n.Type == kernel.Bool:
		return Code{Text: strconv.FormatBool(n.Value != 0)}
	case n.Type == kernel.I32 && value == -1<<31:
		return Code{Text: "(-2147483647 - 1)"}
	case n.Type == kernel.I32:
		return Signed(strconv.FormatInt(max(value, -value), 10), value < 0)
	case n.Type.IsWide():
		code = Call(p.TypeName(n.Type), code, Unsigned(n.Value>>32, "u"))
	}
	if n.Type.IsFloat() && n.Value != 0 {
		code.Text += " /* " + n.Type.Format().Text(n.Value) + " */"
	}
	return code
}

// NeedsBits reports whether a float constant must be made from its encoding, since a literal could be lost or refused.
// A table can call no function. It holds only Go's constants, which are finite and never −0.
func (p *Printer) NeedsBits(n *kernel.Node) bool {
	return !p.inTable && n.Value != 0 && !n.Type.Format().IsNormal(n.Value)
}

// Decimal returns a finite float with a point or an exponent, in digits that any compiler reads back to the same value,
// even by way of an f64. A comment names a power of two that is hard to tell.
func Decimal(format fp.Format, bits uint64, suffix string) Code {
	magnitude := format.Abs(bits)
	text := format.Text(magnitude)
	if wide, _ := strconv.ParseFloat(text, 64); format.FromFloat64(wide) != magnitude || wide > format.Float64(format.Max()) {
		text = strconv.FormatFloat(format.Float64(magnitude), 'g', -1, 64)
	}
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	text += suffix
	if fraction, exponent := math.Frexp(format.Float64(magnitude)); fraction == 0.5 && (exponent > 12 || exponent < -6) {
		text += " /* 2^" + strconv.Itoa(exponent-1) + " */"
	}
	return Signed(text, format.SignBit(bits))
}
