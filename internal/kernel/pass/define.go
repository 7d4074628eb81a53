package pass

import "github.com/argand/argand/internal/kernel"

// Define leaves no 32-bit shift by more than 31, no divisor that is zero or overflows a quotient, and no index outside
// its array. WGSL defines those, though not as the kernel language does, but SPIR-V, Metal and HLSL leave some undefined,
// and not every translator sees to them. Counts become unsigned.
func Define(c *Context, body *kernel.Node) *kernel.Node {
	known := spansIn(body)
	return body.Rewrite(func(n *kernel.Node) *kernel.Node {
		switch {
		case n.Op == kernel.Index && n.Args[1].Op != kernel.Constant:
			length, _ := n.Args[0].Type.Array()
			if !known.of(n.Args[1]).isWithin(0, int64(length-1)) {
				return withSecond(n, bounded(kernel.Min, n.Args[1], length-1))
			}
		case n.Type.IsFloat() || n.Type.IsWide():
		case n.Op == kernel.Div || n.Op == kernel.Remainder:
			return c.definedDivision(n)
		case n.Op == kernel.ShiftLeft || n.Op == kernel.ShiftRight:
			return c.definedShift(n, known.of(n.Args[1]).isWithin(0, 31))
		}
		return n
	})
}

// bounded returns the Min or the Max of an integer, taken as unsigned, and a constant.
func bounded(op kernel.Op, n *kernel.Node, bound int) *kernel.Node {
	return kernel.NewNode(op, kernel.U32, converted(kernel.U32, n), kernel.NewConstant(kernel.U32, uint64(bound)))
}

func (c *Context) definedDivision(n *kernel.Node) *kernel.Node {
	divisor := n.Args[1]
	switch {
	case n.Type.IsSigned() && n.Op == kernel.Remainder:
		return c.support("I32Remainder", n.Type, n.Args...)
	case divisor.Op == kernel.Constant && int32(divisor.Value) > 0, divisor.Op == kernel.Call && divisor.Name == kernel.Support+"I32Divisor":
		return n
	case n.Type.IsSigned():
		return c.support("I32Quotient", n.Type, n.Args...)
	}
	return withSecond(n, converted(n.Type, bounded(kernel.Max, divisor, 1)))
}

func (c *Context) definedShift(n *kernel.Node, isBelow32 bool) *kernel.Node {
	switch {
	case isBelow32:
		return withSecond(n, converted(kernel.U32, n.Args[1]))
	case n.Op == kernel.ShiftRight && n.Type.IsSigned():
		return withSecond(n, bounded(kernel.Min, n.Args[1], 31))
	}
	return c.support("U32"+n.Op.Facts().Wide, n.Type, n.Args...)
}

func withSecond(n, operand *kernel.Node) *kernel.Node {
	return kernel.NewNode(n.Op, n.Type, n.Args[0], operand)
}
