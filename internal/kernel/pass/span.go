package pass

import (
	"math"

	"github.com/argand/argand/internal/kernel"
)

// A span holds every value that an integer can have.
type span struct{ low, high int64 }

// anything is also the span of a uint64 that may be beyond int64.
var anything = span{math.MinInt64, math.MaxInt64}

func spanOfType(t kernel.Type) span {
	switch t {
	case kernel.I32:
		return span{math.MinInt32, math.MaxInt32}
	case kernel.U32, kernel.FormatValue:
		return span{0, math.MaxUint32}
	case kernel.U64:
		return span{0, math.MaxInt64 - 1} // for isWithin alone
	}
	return span{math.MinInt64 + 1, math.MaxInt64 - 1}
}

func (s span) isWithin(low, high int64) bool { return s.low >= low && s.high <= high }
func (s span) with(other span) span          { return span{min(s.low, other.low), max(s.high, other.high)} }

func (s span) fits(t kernel.Type) bool {
	limits := spanOfType(t)
	return s.isWithin(limits.low, limits.high)
}

// spans are those of one function's locals.
type spans map[string]span

// spansIn needs no iteration, since it takes a local that is assigned to be anything while it reads the assignments.
func spansIn(body *kernel.Node) spans {
	known, changing, assigned := spans{}, spans{}, body.Assigned()
	body.Walk(func(n *kernel.Node) {
		switch local := written(n); {
		case n.Op == kernel.For:
			known[n.Name] = known.ofCounter(n)
		case local == "":
		case !assigned[local]:
			known[local] = known.of(n.Args[0])
		case n.Op == kernel.Declare:
			changing[local] = known.of(n.Args[0])
		default:
			if s, isDeclared := changing[local]; isDeclared {
				changing[local] = s.with(known.of(n.Args[1]))
			}
		}
	})
	for local, s := range changing {
		known[local] = s
	}
	return known
}

// ofCounter includes the value that ends the loop.
func (known spans) ofCounter(loop *kernel.Node) span {
	start, next := known.of(loop.Args[0]), loop.Args[2]
	step := known.of(next.Args[1])
	if next.Op == kernel.Sub {
		step = arithmeticOn(kernel.Negate, step, step)
	} else if next.Op != kernel.Add {
		return anything
	}
	return arithmeticOn(kernel.Add, start, arithmeticOn(kernel.Mul, step, span{0, int64(loop.Value)}))
}

// of returns the span of an expression.
func (known spans) of(n *kernel.Node) span {
	switch s := known.unwrapped(n); {
	case s.fits(n.Type):
		return s
	case n.Type.IsWide():
		return anything
	}
	return spanOfType(n.Type)
}

// unwrapped returns the span of an expression whose last operation does not wrap around.
func (known spans) unwrapped(n *kernel.Node) span {
	if s, isKnown := known[n.Name]; isKnown && n.Op == kernel.Local {
		return s
	}
	if n.Op == kernel.Constant && n.Type == kernel.I32 {
		return span{int64(int32(n.Value)), int64(int32(n.Value))}
	}
	if n.Op == kernel.Constant {
		return span{int64(n.Value), int64(n.Value)}
	}
	if !n.Op.IsOperation() || n.Type.IsFloat() || n.Args[0].Type.IsFloat() {
		return anything
	}
	x := known.of(n.Args[0])
	y := x
	if len(n.Args) > 1 {
		y = known.of(n.Args[1])
	}
	switch n.Op {
	case kernel.Convert:
		return x
	case kernel.Bit:
		return span{0, 1}
	case kernel.LeadingZeros:
		return span{0, 64}
	case kernel.Select:
		return x.with(y)
	case kernel.Min, kernel.Max:
		return extremeOf(n, x, y)
	case kernel.And:
		if x.low < 0 || y.low >= 0 && y.high < x.high {
			x = y
		}
		if x.low >= 0 {
			return span{0, x.high}
		}
	case kernel.ShiftRight:
		if y.low == y.high && y.low > 0 && n.Type == kernel.U64 && x.low < 0 {
			return span{0, math.MaxInt64 >> (y.low - 1)}
		}
		if y.low == y.high && y.low > 0 {
			return span{x.low >> y.low, x.high >> y.low}
		}
	}
	return arithmeticOn(n.Op, x, y)
}

func extremeOf(n *kernel.Node, x, y span) span {
	switch {
	case n.Type == kernel.U64 && (x.low < 0 || y.low < 0):
		return anything
	case n.Op == kernel.Min:
		return span{min(x.low, y.low), min(x.high, y.high)}
	}
	return span{max(x.low, y.low), max(x.high, y.high)}
}

// arithmeticOn gives up before its own arithmetic could overflow.
func arithmeticOn(op kernel.Op, x, y span) span {
	switch both := x.with(y); {
	case !both.isWithin(-1<<40, 1<<40):
	case op == kernel.Add:
		return span{x.low + y.low, x.high + y.high}
	case op == kernel.Sub:
		return span{x.low - y.high, x.high - y.low}
	case op == kernel.Negate:
		return span{-x.high, -x.low}
	case op == kernel.Mul && both.isWithin(-1<<31, 1<<31):
		a, b, c, d := x.low*y.low, x.low*y.high, x.high*y.low, x.high*y.high
		return span{min(a, b, c, d), max(a, b, c, d)}
	}
	return anything
}
