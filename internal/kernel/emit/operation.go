package emit

import (
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// functionNames are WGSL's names for the operations that it writes as calls.
var functionNames = map[kernel.Op]string{
	kernel.Min: "min", kernel.Max: "max", kernel.Abs: "abs", kernel.NativeAbs: "abs", kernel.Sqrt: "sqrt", kernel.FMA: "fma",
	kernel.RoundToEven: "round", kernel.Select: "select", kernel.Join: "vec2u", kernel.Bit: "u32",
}

func (p *printer) operation(n *kernel.Node) code {
	if name, isBuiltin := n.Op.Builtin(); isBuiltin {
		return call(strings.ToLower(name[:1])+name[1:], p.arguments(n.Args)...)
	}
	if name, isCall := functionNames[n.Op]; isCall {
		return call(name, p.arguments(n.Args)...)
	}
	t, x := n.Args[0].Type, p.expression(n.Args[0])
	switch n.Op {
	case kernel.Not:
		return prefix("!", x)
	case kernel.Invert:
		return prefix("~", x)
	case kernel.Negate, kernel.NativeNegate:
		if p.TypeName(t) == "u32" {
			return infix(code{text: "0u"}, "-", x)
		}
		return prefix("-", x)
	case kernel.LowWord:
		return code{text: x.operand() + ".x"}
	case kernel.HighWord:
		return code{text: x.operand() + ".y"}
	case kernel.LeadingZeros:
		return call("i32", call(p.primitive("u32_leading_zeros"), x))
	case kernel.Keep:
		return call(p.primitive(p.TypeName(t)+"_keep"), x)
	case kernel.Convert, kernel.ToWord, kernel.FromWord:
		return p.conversion(n, x)
	case kernel.AndNot:
		return infix(x, "&", prefix("~", p.expression(n.Args[1])))
	}
	result := infix(x, string(n.Op), p.expression(n.Args[1]))
	switch {
	case t.IsWide() && n.Op == kernel.Equal:
		return call("all", result)
	case t.IsWide() && n.Op == kernel.NotEqual:
		return call("any", result)
	}
	return result
}

func (p *printer) conversion(n *kernel.Node, x code) code {
	to, from := n.Type, n.Args[0].Type
	switch {
	case p.TypeName(to) == p.TypeName(from):
		return x
	case n.Op == kernel.ToWord:
		return code{text: p.Encode(from, x.text)}
	case n.Op == kernel.FromWord:
		return code{text: p.Decode(to, x.text)}
	case from == kernel.F32 && !to.IsFloat():
		return call(p.primitive("i32_from_f32"), x)
	case from.IsFloat() && !to.IsFloat():
		return call(p.primitive("i32_from_f32"), call("f32", x))
	}
	return call(p.TypeName(to), x)
}
