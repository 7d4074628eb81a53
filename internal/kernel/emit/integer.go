package emit

import "github.com/argand/argand/internal/kernel"

// narrowOperation writes an operation on booleans or 32-bit integers.
func (p *printer) narrowOperation(n *kernel.Node) code {
	if n.Op == kernel.ShiftLeft || n.Op == kernel.ShiftRight {
		return p.narrowShift(n)
	}
	args := p.expressions(n.Args)
	switch n.Op {
	case kernel.Not:
		return prefix("!", args[0])
	case kernel.Invert:
		return prefix("~", args[0])
	case kernel.Negate:
		if n.Type.IsSigned() {
			return prefix("-", args[0])
		}
		return infix(code{text: "0u"}, "-", args[0])
	case kernel.AndNot:
		return infix(args[0], "&", prefix("~", args[1]))
	case kernel.Min, kernel.Max:
		return call(string(n.Op), args...)
	case kernel.LeadingZeros:
		return call("i32", call(p.primitive("u32_leading_zeros"), args...))
	case kernel.MulHigh:
		return code{text: call(p.primitive("u32_mul_wide"), args...).text + ".y"}
	case kernel.AndAlso, kernel.OrElse:
		if p.isCheap(n.Args[1]) {
			return infix(args[0], string(n.Op[:1]), args[1]) // & and | do not branch
		}
	case kernel.Div, kernel.Remainder:
		return p.division(n, args[0], args[1])
	}
	return infix(args[0], string(n.Op), args[1])
}

// WGSL defines every integer operation, but SPIR-V, Metal and HLSL leave some undefined, and not every translator sees
// to them. So no divisor here can be zero or overflow a quotient, and no count of a shift can be above 31.

func (p *printer) division(n *kernel.Node, x, y code) code {
	isSafe := n.Args[1].Op == kernel.Constant && int32(n.Args[1].Value) > 0
	switch {
	case n.Type.IsSigned() && n.Op == kernel.Remainder:
		return call(p.primitive("i32_remainder"), x, y)
	case isSafe:
		return infix(x, string(n.Op), y)
	case n.Type.IsSigned():
		return call(p.primitive("i32_quotient"), x, y)
	}
	return infix(x, string(n.Op), call("max", y, code{text: "1u"}))
}

// narrowShift keeps Go's meaning for a count of 32 or more.
func (p *printer) narrowShift(n *kernel.Node) code {
	value, count := p.expression(n.Args[0]), p.unsigned(n.Args[1])
	switch {
	case p.isBelow32(n.Args[1]):
		return infix(value, string(n.Op), count)
	case n.Op == kernel.ShiftRight && n.Type.IsSigned():
		return infix(value, ">>", call("min", count, code{text: "31u"}))
	case n.Op == kernel.ShiftRight:
		return call(p.primitive("u32_shr"), value, count)
	case n.Type.IsSigned():
		return call("i32", call(p.primitive("u32_shl"), call("u32", value), count))
	}
	return call(p.primitive("u32_shl"), value, count)
}

func (p *printer) isBelow32(count *kernel.Node) bool {
	switch count.Op {
	case kernel.Constant:
		return count.Value < 32
	case kernel.Local:
		return p.below32[count.Name]
	case kernel.And:
		return p.isBelow32(count.Args[0]) || p.isBelow32(count.Args[1])
	case kernel.Convert:
		return !count.Args[0].Type.IsFloat() && p.isBelow32(count.Args[0])
	}
	return false
}

func (p *printer) integerConversion(n *kernel.Node) code {
	operand := n.Args[0]
	switch {
	case n.Type.IsWide() && operand.Type.IsWide():
		return p.expression(operand)
	case n.Type.IsWide() && operand.Type.IsSigned():
		return call(p.primitive("i64_from_i32"), p.expression(operand))
	case n.Type.IsWide():
		return call("vec2u", p.expression(operand), code{text: "0u"})
	}
	value := p.lowWord(operand)
	if n.Type.IsSigned() != (operand.Type == kernel.I32) {
		return call(p.TypeName(n.Type), value)
	}
	return value
}

// lowWord returns an integer's lower 32 bits, without widening it first where it was narrow all along.
func (p *printer) lowWord(n *kernel.Node) code {
	switch {
	case !n.Type.IsWide():
		return p.expression(n)
	case n.Op == kernel.Constant:
		return code{text: word(uint32(n.Value))}
	case n.Op == kernel.Bits && !n.Args[0].Type.IsWide():
		return p.bits(n.Args[0])
	case n.Op == kernel.Convert && !n.Args[0].Type.IsWide():
		return p.unsigned(n.Args[0])
	case n.Op == kernel.ShiftRight && n.Args[1].Op == kernel.Constant && n.Args[1].Value == 32:
		return code{text: p.expression(n.Args[0]).operand() + ".y"}
	}
	return code{text: p.expression(n).operand() + ".x"}
}

var widePrimitives = map[kernel.Op]string{
	kernel.Add: "u64_add", kernel.Sub: "u64_sub", kernel.Mul: "u64_mul", kernel.MulHigh: "u64_mul_high",
}

// wideOperation writes an operation on 64-bit integers.
func (p *printer) wideOperation(n *kernel.Node) code {
	t, x := string(n.Args[0].Type), p.expression(n.Args[0])
	switch n.Op {
	case kernel.Invert:
		return prefix("~", x)
	case kernel.Negate:
		return call(p.primitive("u64_sub"), call("vec2u"), x)
	case kernel.LeadingZeros:
		return call("i32", call(p.primitive("u64_leading_zeros"), x))
	case kernel.ShiftLeft:
		return call(p.primitive("u64_shl"), x, p.unsigned(n.Args[1]))
	case kernel.ShiftRight:
		return call(p.primitive(t+"_shr"), x, p.unsigned(n.Args[1]))
	}
	y := p.expression(n.Args[1])
	switch n.Op {
	case kernel.And, kernel.Or, kernel.Xor:
		return infix(x, string(n.Op), y)
	case kernel.AndNot:
		return infix(x, "&", prefix("~", y))
	case kernel.Equal:
		return call("all", infix(x, "==", y))
	case kernel.NotEqual:
		return call("any", infix(x, "!=", y))
	case kernel.Min, kernel.Max:
		return call(p.primitive(t+"_"+string(n.Op)), x, y)
	case kernel.Less:
		return call(p.primitive(t+"_less"), x, y)
	case kernel.Greater:
		return call(p.primitive(t+"_less"), y, x)
	case kernel.LessEqual:
		return prefix("!", call(p.primitive(t+"_less"), y, x))
	case kernel.GreaterEqual:
		return prefix("!", call(p.primitive(t+"_less"), x, y))
	}
	return call(p.primitive(widePrimitives[n.Op]), x, y)
}
