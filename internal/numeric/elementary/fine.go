//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// The cores in this file are a thousand times as accurate as a float, for results in which they are multiplied or
// cancel. Each is a series whose first terms are summed in pairs. The terms in plain floats are below 2^−12.5 of it.

// innermost returns c + x·p, where that product is so small that a float will do for it.
func innermost[T fp.Float](c pair.Pair[T], x, p T) pair.Pair[T] {
	return pair.FastSumOfKept(c.Head, fp.Keep(fp.MulAdd(x, p, c.Tail)))
}

// nested returns c + x·inner, where c is the larger.
func nested[T fp.Float](c, x, inner pair.Pair[T]) pair.Pair[T] {
	product := x.Mul(inner)
	sum := pair.FastSumOfKept(c.Head, product.Head)
	return pair.Pair[T]{Head: sum.Head, Tail: sum.Tail + (c.Tail + product.Tail)}
}

// FineExp returns e^x and e^x − 1, within 2^−10·u, for |x| up to 48 in f32 and 480 in f64.
func FineExp[T fp.Float](x T) (power, excess pair.Pair[T]) {
	k, head, rest := ReduceByLn2(x)
	r := pair.FastSumOfKept(head, rest)
	series := nested(oneSixth[T](), r, innermost(one24th[T](), r.Head, fineExpm1Series(r.Head)))
	reduced := nested(r, r.Squared(), nested(pair.Of[T](0.5), r, series))
	// e^x − 1 = (2^k − 1) + 2^k·(e^r − 1), and the first term is zero or the larger.
	unit := Pow2[T](k)
	scaled, base := reduced.Times(unit), pair.Sum(unit, -1)
	power, excess = pair.FastSumOfKept(unit, scaled.Head), pair.FastSumOfKept(base.Head, scaled.Head)
	power.Tail += scaled.Tail
	excess.Tail += base.Tail + scaled.Tail
	return power, excess
}

// FineSincos returns the angle's sine, its cosine, and 1 less that, within 2^−10·u beside the error of the angle itself.
func (a Angle[T]) FineSincos() (sin, cos, versine pair.Pair[T]) {
	square := a.Rest.Normalized().Squared()
	g := square.Value()
	odd := nested(oneSixth[T]().Neg(), square, innermost(one120th[T](), g, fineSinSeries(g)))
	even := nested(one24th[T]().Neg(), square, innermost(one720th[T](), g, fineVersineSeries(g)))
	fall := square.Mul(nested(pair.Of[T](0.5), square, even))
	sin, cos = a.turn(nested(a.Rest, a.Rest.Mul(square), odd), oneLess(fall))
	return sin, cos, SelectPair(a.Quadrant&3 == 0, fall, oneLess(cos))
}

// oneLess returns 1 − x, for |x| ≤ 1.
func oneLess[T fp.Float](x pair.Pair[T]) pair.Pair[T] {
	difference := pair.FastSum(1, -x.Head)
	return pair.Pair[T]{Head: difference.Head, Tail: difference.Tail - x.Tail}
}

// FineAtan2 returns the angle of a point as in Atan2. It is eighths·π/4, which is exact on the axes and the diagonals,
// and an offset that is within 2^−10·u.
func FineAtan2[T fp.Float](y, x T) (eighths T, offset pair.Pair[T]) {
	// The point is turned back by the angle of the slope 0, ¼, ½ or 1, which leaves at most 0.164. The products are exact,
	// and so is the difference, whose terms are within a factor of two.
	p := octantOf(y, x)
	pastEighth, pastQuarter, pastHalf := T(0.125*p.big) < p.small, T(0.37*p.big) < p.small, T(0.72*p.big) < p.small
	slope := Select(pastHalf, 1, Select(pastQuarter, 0.5, Select[T](pastEighth, 0.25, 0)))
	turned := SelectPair(pastQuarter, atanOfHalf[T](), atanOfQuarter[T]())
	big, small := fp.Keep(p.big), fp.Keep(p.small)
	q := pair.Of(fp.Keep(small - T(slope*big))).Div(pair.FastSumOfKept(big, T(slope*small)))

	square := q.Squared()
	g := square.Value()
	angle := nested(q, q.Mul(square), innermost(twoThirds[T]().Times(-0.5), g, fineAtanSeries(g)))
	turned = SelectPair(pastEighth && !pastHalf, turned, pair.Of[T](0))
	offset = pair.FastSumOfKept(turned.Head, angle.Head)
	offset.Tail += turned.Tail + angle.Tail
	return p.eighths + Select(pastHalf, p.sense, 0), offset.Times(p.sense)
}
