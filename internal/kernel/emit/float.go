package emit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// softNames are the functions of package soft whose names are not those of their intrinsics.
var softNames = map[kernel.Op]string{
	kernel.Add: "Add", kernel.Sub: "Sub", kernel.Mul: "Mul", kernel.Div: "Div", kernel.Negate: "Neg",
	kernel.Min: "Min", kernel.Max: "Max", kernel.Equal: "Equal", kernel.NotEqual: "Equal",
	kernel.Less: "Less", kernel.Greater: "Less", kernel.LessEqual: "LessEqual", kernel.GreaterEqual: "LessEqual",
}

func (p *printer) floatOperation(n *kernel.Node) code {
	operand := n.Args[0]
	switch n.Op {
	case kernel.Bits:
		if operand.Type.IsWide() {
			return p.bits(operand)
		}
		return call("vec2u", p.bits(operand), code{text: "0u"})
	case kernel.FromBits:
		return p.decoded(n.Type, p.encoding(n))
	case kernel.Keep:
		if p.arithmetic.IsNative(n.Type) && !p.Plain {
			return call(p.primitive(p.TypeName(n.Type)+"_keep"), p.expression(operand))
		}
		return p.expression(operand)
	}
	if native, found := p.nativeOperation(n); found {
		return native
	}
	if name, isBuiltin := n.Op.Builtin(); isBuiltin {
		p.err = cmp.Or(p.err, fmt.Errorf("%s uses the adapter's own %s, which needs hardware arithmetic", p.source.Name, name))
		return code{}
	}
	return p.softOperation(n)
}

// encoding returns the bits from which fp.FromBits makes a float.
func (p *printer) encoding(n *kernel.Node) code {
	if n.Type.IsWide() {
		return p.expression(n.Args[0])
	}
	if width := n.Type.Format().Width(); width < 32 {
		return infix(p.lowWord(n.Args[0]), "&", code{text: word(1<<width - 1)})
	}
	return p.lowWord(n.Args[0])
}

// bits returns a float's encoding.
func (p *printer) bits(n *kernel.Node) code {
	switch {
	case !p.arithmetic.IsNative(n.Type):
		return p.expression(n)
	case n.Op == kernel.Constant:
		return code{text: word(uint32(n.Value))}
	case n.Op == kernel.FromBits:
		return p.encoding(n)
	}
	return code{text: p.Encode(n.Type, p.expression(n).text)}
}

func (p *printer) decoded(t kernel.Type, bits code) code {
	if !p.arithmetic.IsNative(t) {
		return bits
	}
	return code{text: p.Decode(t, bits.text)}
}

// nativeOperation writes what the adapter does itself. Whatever must be right for subnormals, zeros and NaNs is left to
// integer code.
func (p *printer) nativeOperation(n *kernel.Node) (code, bool) {
	for _, t := range []kernel.Type{n.Type, n.Args[0].Type} {
		if t.IsFloat() && !p.arithmetic.IsNative(t) {
			return code{}, false
		}
	}
	function, isBuiltin := n.Op.Builtin()
	switch {
	case n.Op.IsInfix():
		return infix(p.expression(n.Args[0]), string(n.Op), p.expression(n.Args[1])), true
	case n.Op == kernel.Negate && p.Plain:
		return prefix("-", p.expression(n.Args[0])), true
	case n.Op == kernel.Convert && !n.Type.IsFloat():
		x := p.expression(n.Args[0])
		if n.Args[0].Type != kernel.F32 {
			x = call("f32", x)
		}
		return call(p.primitive("i32_from_f32"), x), true
	case n.Op == kernel.Convert:
		function = p.TypeName(n.Type)
	case n.Op == kernel.RoundToEven:
		function = "round"
	case n.Op == kernel.Sqrt, n.Op == kernel.FMA && !p.arithmetic.UnfusedFMA,
		p.Plain && (n.Op == kernel.Abs || n.Op == kernel.Min || n.Op == kernel.Max):
		function = strings.ToLower(strings.TrimPrefix(string(n.Op), "fp."))
	case isBuiltin:
		function = strings.ToLower(function[:1]) + function[1:]
	default:
		return code{}, false
	}
	return call(function, p.expressions(n.Args)...), true
}

func (p *printer) softOperation(n *kernel.Node) code {
	flushes := p.arithmetic.Flushes(n.Op)
	args := make([]code, len(n.Args))
	for i, arg := range n.Args {
		args[i] = p.bits(arg)
		if flushes && arg.Type.IsFloat() && p.mayBeSubnormal(arg) {
			args[i] = p.callSoft(p.soft("Flush", arg.Type), args[i])
		}
	}
	if n.Op == kernel.Greater || n.Op == kernel.GreaterEqual {
		args[0], args[1] = args[1], args[0]
	}
	result := p.callSoft(p.softFunction(n), args...)
	switch {
	case n.Op == kernel.NotEqual:
		return prefix("!", result)
	case flushes && n.Type.IsFloat():
		result = p.callSoft(p.soft("Flush", n.Type), result)
	}
	return p.decoded(n.Type, result)
}

func (p *printer) mayBeSubnormal(n *kernel.Node) bool {
	if n.Op == kernel.Constant {
		return n.Type.Format().IsSubnormal(n.Value)
	}
	return !p.arithmetic.Flushes(n.Op)
}

func (p *printer) callSoft(function *kernel.Function, args ...code) code {
	if function == nil {
		return code{}
	}
	return call(p.function(function), args...)
}

func (s *Shader) softFunction(n *kernel.Node) *kernel.Function {
	to, from := n.Type, n.Args[0].Type
	switch {
	case n.Op != kernel.Convert:
		return s.soft(cmp.Or(softNames[n.Op], strings.TrimPrefix(string(n.Op), "fp.")), from)
	case !from.IsFloat():
		return s.soft("FromInt32", to)
	case !to.IsFloat():
		return s.soft("ToInt32", from)
	}
	return s.soft("Convert", to, from)
}

// soft returns a function of package soft for these float types, or nil after an error.
func (s *Shader) soft(name string, floats ...kernel.Type) *kernel.Function {
	var words []kernel.Type
	var formats []fp.Format
	for _, t := range floats {
		words, formats = append(words, kernel.WordType(t.Format())), append(formats, t.Format())
	}
	function, err := s.specializer.Instance("soft."+name, words, formats...)
	s.err = cmp.Or(s.err, err)
	return function
}
