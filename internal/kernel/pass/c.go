package pass

import (
	"slices"

	"github.com/argand/argand/internal/kernel"
)

// ForC are the passes for a language that has IEEE floats and 64-bit integers, in their order. They need the zero Arithmetic,
// or one that only contracts.
var ForC = []Pass{Narrow, Define, DefineWideShifts, WrapSigned, ReadBits, Unfuse}

// DefineWideShifts does for 64-bit shifts what Define does for the others.
func DefineWideShifts(c *Context, body *kernel.Node) *kernel.Node {
	known := spansIn(body)
	return body.Rewrite(func(n *kernel.Node) *kernel.Node {
		switch {
		case n.Op != kernel.ShiftLeft && n.Op != kernel.ShiftRight || !n.Type.IsWide() || known.of(n.Args[1]).isWithin(0, 63):
			return n
		case n.Op == kernel.ShiftRight && n.Type.IsSigned():
			return withSecond(n, bounded(kernel.Min, n.Args[1], 63))
		}
		return c.support("Wide"+n.Op.Facts().Wide, n.Type, n.Args...)
	})
}

// WrapSigned leaves no signed operation that could overflow, which Go defines and C does not. A sum or a product of 32-bit
// integers is formed in 64 bits and then cut, and the rest is done unsigned.
func WrapSigned(_ *Context, body *kernel.Node) *kernel.Node { return spansIn(body).wrapped(body) }

func (known spans) mayOverflow(n *kernel.Node) bool {
	return n.Type.IsSigned() && slices.Contains([]kernel.Op{kernel.Add, kernel.Sub, kernel.Mul, kernel.Negate, kernel.ShiftLeft}, n.Op) &&
		!known.unwrapped(n).fits(n.Type)
}

func (known spans) wrapped(n *kernel.Node) *kernel.Node {
	switch {
	case !known.mayOverflow(n):
		return n.WithArgs(known.wrapped)
	case n.Type == kernel.I64:
		return converted(n.Type, known.computedIn(kernel.U64, n))
	case n.Op == kernel.ShiftLeft:
		return converted(n.Type, known.computedIn(kernel.U32, n))
	}
	return converted(n.Type, known.computedIn(kernel.I64, n))
}

// computedIn does an operation in another type, together with the sums that are its terms.
func (known spans) computedIn(t kernel.Type, n *kernel.Node) *kernel.Node {
	isSum := func(n *kernel.Node) bool { return n.Op == kernel.Add || n.Op == kernel.Sub || n.Op == kernel.Negate }
	computed := kernel.NewNode(n.Op, t)
	for i, arg := range n.Args {
		switch {
		case n.Op == kernel.ShiftLeft && i == 1:
			arg = known.wrapped(arg)
		case isSum(n) && isSum(arg) && known.mayOverflow(arg):
			arg = known.computedIn(t, arg)
		default:
			arg = converted(t, known.wrapped(arg))
		}
		computed.Args = append(computed.Args, arg)
	}
	return computed
}

// byBits are the operations that C lacks, or spells differently in each of its dialects.
var byBits = []kernel.Op{
	kernel.Min, kernel.Max, kernel.Exponent, kernel.SignBit, kernel.IsNaN, kernel.IsInf, kernel.IsFinite, kernel.IsNormal, kernel.IsZero,
}

// ReadBits is Soften for those operations alone. It drops fp.Keep, since C regroups nothing, and Unfuse sees to the rest.
func ReadBits(c *Context, body *kernel.Node) *kernel.Node {
	return body.Rewrite(func(n *kernel.Node) *kernel.Node {
		switch {
		case n.Op == kernel.Keep:
			return n.Args[0]
		case n.Op == kernel.Bits:
			return converted(n.Type, c.toWord(n.Args[0]))
		case n.Op == kernel.FromBits:
			return kernel.NewNode(kernel.FromWord, n.Type, truncated(n.Args[0], n.Type.Format()))
		case slices.Contains(byBits, n.Op) && n.Args[0].Type.IsFloat():
			return c.softCall(n)
		}
		return n
	})
}

// Unfuse puts a Keep around each product that could reach a sum, here or in a caller, since no pragma stops every C compiler
// from fusing the two. A conversion is no barrier: a compiler may do float32(float64(x)*float64(y)) as x*y.
func Unfuse(_ *Context, body *kernel.Node) *kernel.Node {
	return body.Rewrite(func(n *kernel.Node) *kernel.Node {
		if n.Op == kernel.Mul || n.Op == kernel.Div || n.Op == kernel.Sqrt || n.Op == kernel.RoundToEven || n.Op.IsComparison() {
			return n
		}
		return n.WithArgs(func(arg *kernel.Node) *kernel.Node {
			if arg.Type.IsFloat() && mayBecomeProduct(arg) {
				return kernel.NewNode(kernel.Keep, arg.Type, arg)
			}
			return arg
		})
	})
}

// KeepDoubles returns a pass to follow Unfuse. A compiler that finds two terms equal, as in z + conj(z) after inlining, doubles
// one, and once fused that product no longer overflows. So this puts a Keep around each sum whose terms a user chooses: all
// those in a user's function, and elsewhere those of two parameters that are returned.
func KeepDoubles(isUsers func(*kernel.Function) bool) Pass {
	return func(c *Context, body *kernel.Node) *kernel.Node {
		isVariable := func(n *kernel.Node) bool { return n.Op != kernel.Constant }
		isParam := func(n *kernel.Node) bool {
			return n.Op == kernel.Local && slices.Contains(c.Function.Params, kernel.Field{Name: n.Name, Type: n.Type})
		}
		usersOwn := isUsers(c.Function)
		return body.Rewrite(func(n *kernel.Node) *kernel.Node {
			isChosen := isVariable
			switch {
			case n.Op == kernel.Keep, !usersOwn && n.Op != kernel.Return && n.Op != kernel.Compose:
				return n
			case !usersOwn:
				isChosen = isParam
			}
			return n.WithArgs(func(arg *kernel.Node) *kernel.Node {
				if (arg.Op == kernel.Add || arg.Op == kernel.Sub) && arg.Type.IsFloat() && isChosen(arg.Args[0]) && isChosen(arg.Args[1]) {
					return kernel.NewNode(kernel.Keep, arg.Type, arg)
				}
				return arg
			})
		})
	}
}

// mayBecomeProduct includes what a compiler turns into one: x/4, x + x, and an fma whose addend is −0.
func mayBecomeProduct(n *kernel.Node) bool {
	switch n.Op {
	case kernel.Mul, kernel.Div, kernel.Scale:
		return true
	case kernel.Add:
		return n.Args[0].Text() == n.Args[1].Text()
	case kernel.FMA:
		return n.Args[2].Op == kernel.Constant && n.Type.Format().IsZero(n.Args[2].Value)
	}
	return false
}
