package compiled

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/cmath"
	"github.com/argand/argand/internal/numeric/operators"
	"github.com/argand/argand/internal/subject"
)

// ownLoop returns the loop of a step that is neither in vectors nor in every build's table, or else nil. Its complex values
// are whole, and its last argument's elements have this size.
func ownLoop(step string, f fp.Format, size int) Loop {
	switch step {
	case subject.CopyStep:
		return func(x [][]byte) { copy(x[1], x[0]) }
	case subject.NotStep:
		return each(func(x bool) bool { return !x })
	case subject.ChoiceStep:
		return map[int]Loop{1: choose[bool], 4: choose[uint32], 8: choose[[2]uint32], 16: choose[[4]uint32]}[size]
	}
	if f == fp.F32 {
		return operatorLoop[float32](step)
	}
	return operatorLoop[float64](step)
}

func operatorLoop[T fp.Float](kernel string) Loop {
	switch kernel {
	case "operators.Equal":
		return eachPair(operators.Equal[T])
	case "operators.Less":
		return eachPair(operators.Less[T])
	case "operators.LessEqual":
		return eachPair(operators.LessEqual[T])
	case "operators.ComplexEqual":
		return eachPair(func(z, w [2]T) bool { return operators.ComplexEqual(z[0], z[1], w[0], w[1]) })
	case "operators.ComplexEqualReal":
		return eachPair(func(z [2]T, x T) bool { return operators.ComplexEqualReal(z[0], z[1], x) })
	case "operators.FromI32":
		return each(operators.FromI32[T])
	case "cmath.Proj":
		return each(func(z [2]T) (w [2]T) {
			w[0], w[1] = cmath.Proj(z[0], z[1])
			return w
		})
	}
	return nil
}

func each[X, R any](f func(X) R) Loop {
	return func(x [][]byte) {
		a, r := View[X](x[0]), View[R](x[1])
		for i := range r {
			r[i] = f(a[i])
		}
	}
}

func eachPair[X, Y, R any](f func(X, Y) R) Loop {
	return func(x [][]byte) {
		a, b, r := View[X](x[0]), View[Y](x[1]), View[R](x[2])
		for i := range r {
			r[i] = f(a[i], b[i])
		}
	}
}

// choose indexes where it could branch, since a condition is often as good as random.
func choose[E any](x [][]byte) {
	holds, from, r := x[0], [2][]E{View[E](x[2]), View[E](x[1])}, View[E](x[3])
	for i := range r {
		r[i] = from[holds[i]&1][i]
	}
}
