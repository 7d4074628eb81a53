package pass

import "github.com/argand/argand/internal/kernel"

// A narrowing holds the 64-bit locals of one function whose upper words are always zero.
type narrowing map[string]bool

// Narrow does 64-bit work on the lower word alone, where the upper word is zero or is dropped. Generic code holds an
// encoding in 64 bits whatever the format, and a GPU has only 32.
func Narrow(_ *Context, body *kernel.Node) *kernel.Node {
	short := narrowing{}
	markLocals(body, short, func(value *kernel.Node) bool { return isWideInteger(value) && short.fits(value) })
	return short.rewrite(body)
}

func isWideInteger(n *kernel.Node) bool { return n.Type.IsWide() && !n.Type.IsFloat() }

// fits reports whether the upper word of a 64-bit integer is plainly zero.
func (short narrowing) fits(n *kernel.Node) bool {
	switch n.Op {
	case kernel.Constant:
		return n.Value>>32 == 0
	case kernel.Local:
		return short[n.Name]
	case kernel.Bits:
		return !n.Args[0].Type.IsWide()
	case kernel.Convert:
		return n.Args[0].Type == kernel.U32
	case kernel.And:
		return short.fits(n.Args[0]) || short.fits(n.Args[1])
	case kernel.Or, kernel.Xor, kernel.Min, kernel.Max:
		return short.fits(n.Args[0]) && short.fits(n.Args[1])
	case kernel.AndNot, kernel.ShiftRight:
		return short.fits(n.Args[0])
	}
	return false
}

func (short narrowing) rewrite(n *kernel.Node) *kernel.Node {
	switch {
	case short[written(n)], n.Op.IsComparison() && isWideInteger(n.Args[0]) && short.fits(n.Args[0]) && short.fits(n.Args[1]):
		return short.onLowWords(n)
	case n.Op == kernel.FromBits && !n.Type.IsWide():
		return kernel.NewNode(n.Op, n.Type, converted(kernel.U64, short.lowWord(n.Args[0])))
	case n.Op == kernel.Convert && isWideInteger(n.Args[0]) && !n.Type.IsWide():
		return converted(n.Type, short.lowWord(n.Args[0]))
	case isWideInteger(n) && short.fits(n) && n.Op != kernel.Constant && n.Op != kernel.Bits:
		return converted(n.Type, short.lowWord(n))
	}
	return n.WithArgs(short.rewrite)
}

// lowWord returns the lower 32 bits of a 64-bit integer, as a u32. A narrower one stays as it is.
func (short narrowing) lowWord(n *kernel.Node) *kernel.Node {
	if !n.Type.IsWide() {
		return short.rewrite(n)
	}
	switch n.Op {
	case kernel.Local:
		if short[n.Name] {
			return kernel.NewLocal(n.Name, kernel.U32)
		}
	case kernel.Convert:
		return converted(kernel.U32, short.lowWord(n.Args[0]))
	case kernel.Min, kernel.Max, kernel.ShiftRight:
		if short.fits(n) {
			return short.onLowWords(n)
		}
	case kernel.Add, kernel.Sub, kernel.Mul, kernel.And, kernel.Or, kernel.Xor, kernel.AndNot, kernel.ShiftLeft:
		return short.onLowWords(n) // the upper words have no effect on the lower word of these
	}
	return converted(kernel.U32, n.WithArgs(short.rewrite))
}

// onLowWords returns an operation or a statement on the lower words of its operands.
func (short narrowing) onLowWords(n *kernel.Node) *kernel.Node {
	n = n.WithArgs(short.lowWord)
	if isWideInteger(n) {
		return kernel.NewNode(n.Op, kernel.U32, n.Args...)
	}
	return n
}
