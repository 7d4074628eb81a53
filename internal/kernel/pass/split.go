package pass

import "github.com/argand/argand/internal/kernel"

// Split turns work on 64-bit integers into work on their two words, mostly by calls of package support. What remains
// is what any language does to a vector of two words: Join, LowWord, HighWord, Select, == and !=, and the bitwise operators.
func Split(c *Context, n *kernel.Node) *kernel.Node {
	if n.Op == kernel.Convert && isWideInteger(n.Args[0]) && !n.Type.IsWide() {
		return converted(n.Type, c.lowerHalf(n.Args[0]))
	}
	n = n.WithArgs(func(arg *kernel.Node) *kernel.Node { return Split(c, arg) })
	switch {
	case !n.Op.IsOperation():
	case isWideInteger(n.Args[0]):
		return c.onTwoWords(unmirrored(n))
	case n.Op == kernel.MulHigh:
		return kernel.NewNode(kernel.HighWord, n.Type, c.support("U32MulWide", kernel.U64, n.Args...))
	case n.Op == kernel.Convert && isWideInteger(n) && n.Args[0].Type.IsSigned():
		return c.support("I64FromI32", n.Type, n.Args...)
	case n.Op == kernel.Convert && isWideInteger(n):
		return converted(n.Type, kernel.NewNode(kernel.Join, kernel.U64, converted(kernel.U32, n.Args[0]), kernel.NewConstant(kernel.U32, 0)))
	}
	return n
}

// lowerHalf splits a 64-bit integer of which only the lower word is wanted.
func (c *Context) lowerHalf(n *kernel.Node) *kernel.Node {
	switch {
	case n.Op == kernel.Convert && !n.Args[0].Type.IsWide():
		return converted(kernel.U32, Split(c, n.Args[0]))
	case n.Op == kernel.ShiftRight && n.Args[1].Op == kernel.Constant && n.Args[1].Value == 32:
		return kernel.NewNode(kernel.HighWord, kernel.U32, Split(c, n.Args[0]))
	}
	return kernel.NewNode(kernel.LowWord, kernel.U32, Split(c, n))
}

func (c *Context) onTwoWords(n *kernel.Node) *kernel.Node {
	facts, x := n.Op.Facts(), n.Args[0]
	switch {
	case n.Op == kernel.Negate:
		return c.support("U64Sub", n.Type, kernel.NewNode(kernel.Zero, kernel.U64), x)
	case n.Op == kernel.LessEqual:
		return kernel.NewNode(kernel.Not, n.Type, c.onTwoWords(kernel.NewNode(kernel.Less, n.Type, n.Args[1], x)))
	case facts.Wide == "":
		return n
	case facts.Signed && x.Type.IsSigned():
		return c.support("I64"+facts.Wide, n.Type, n.Args...)
	}
	return c.support("U64"+facts.Wide, n.Type, n.Args...)
}
