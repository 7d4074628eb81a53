package emit

import "github.com/argand/argand/internal/kernel"

// Generic code holds an encoding in 64 bits whatever the format, and a GPU has only 32. So where the upper word is zero,
// or is dropped, the work is done on the lower word alone.

// A narrowing holds the 64-bit locals of one function whose upper words are always zero.
type narrowing map[string]bool

// narrowed returns a function's body with no more work in 64 bits than it needs. It leaves the body itself as it was.
func narrowed(body *kernel.Node) *kernel.Node {
	short := narrowing{}
	body.Walk(func(n *kernel.Node) {
		if n.Op == kernel.Declare && isWideInteger(n.Args[0]) {
			short[n.Name] = true
		}
	})
	for before := -1; before != len(short); {
		before = len(short)
		body.Walk(func(n *kernel.Node) {
			if local := written(n); short[local] && !short.fits(n.Args[len(n.Args)-1]) {
				delete(short, local)
			}
		})
	}
	return short.rewrite(body)
}

func isWideInteger(n *kernel.Node) bool { return n.Type.IsWide() && !n.Type.IsFloat() }

// written returns the local that a statement declares or assigns as a whole, if it does.
func written(statement *kernel.Node) string {
	if statement.Op == kernel.Declare {
		return statement.Name
	}
	return assignsLocal(statement)
}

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
		return withArgs(n, short.lowWord)
	case n.Op == kernel.FromBits && !n.Type.IsWide():
		return kernel.NewNode(n.Op, n.Type, converted(kernel.U64, short.lowWord(n.Args[0])))
	case n.Op == kernel.Convert && isWideInteger(n.Args[0]) && !n.Type.IsWide():
		return converted(n.Type, short.lowWord(n.Args[0]))
	case isWideInteger(n) && short.fits(n) && n.Op != kernel.Constant && n.Op != kernel.Bits:
		return converted(n.Type, short.lowWord(n))
	}
	return withArgs(n, short.rewrite)
}

// lowWord returns the lower 32 bits of a 64-bit integer, as a u32.
func (short narrowing) lowWord(n *kernel.Node) *kernel.Node {
	switch n.Op {
	case kernel.Constant:
		return kernel.NewConstant(kernel.U32, uint64(uint32(n.Value)))
	case kernel.Local:
		if short[n.Name] {
			return kernel.NewLocal(n.Name, kernel.U32)
		}
	case kernel.Convert:
		if isWideInteger(n.Args[0]) {
			return short.lowWord(n.Args[0])
		}
		return converted(kernel.U32, short.rewrite(n.Args[0]))
	case kernel.Add, kernel.Sub, kernel.Mul, kernel.And, kernel.Or, kernel.Xor, kernel.AndNot:
		// The upper words have no effect on the lower word of these.
		return short.onLowWords(n)
	case kernel.Min, kernel.Max:
		if short.fits(n) {
			return short.onLowWords(n)
		}
	case kernel.ShiftLeft, kernel.ShiftRight:
		if n.Op == kernel.ShiftLeft || short.fits(n) {
			return short.onLowWords(n)
		}
	}
	return converted(kernel.U32, withArgs(n, short.rewrite))
}

// onLowWords returns a binary operation in 32 bits.
func (short narrowing) onLowWords(n *kernel.Node) *kernel.Node {
	x, y := short.lowWord(n.Args[0]), n.Args[1]
	if n.Op == kernel.ShiftLeft || n.Op == kernel.ShiftRight {
		return kernel.NewNode(n.Op, kernel.U32, x, short.rewrite(y))
	}
	return kernel.NewNode(n.Op, kernel.U32, x, short.lowWord(y))
}

func converted(t kernel.Type, n *kernel.Node) *kernel.Node {
	if n.Type == t {
		return n
	}
	return kernel.NewNode(kernel.Convert, t, n)
}
