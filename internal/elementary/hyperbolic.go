//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/pair"
)

// HyperbolicParts is a reduced argument of sinh and cosh: x = k·ln 2 + r, where e^±r = 1 + even ± (head + odd).
// Taking e^−r from the same two series avoids a division.
type HyperbolicParts[T fp.Float] struct {
	k               int32
	head, even, odd T
}

// ReduceHyperbolic reduces x ≥ 0, which must be in the range of ReduceByLn2.
func ReduceHyperbolic[T fp.Float](x T) HyperbolicParts[T] {
	k, head, rest := ReduceByLn2(x)
	r := pair.FastSum(head, rest)
	square := T(r.Head * r.Head)
	even := fp.MulAdd(square, coshSeries(square), T(r.Head*r.Tail))
	odd := fp.MulAdd(T(r.Head*square), sinhSeries(square), r.Tail)
	return HyperbolicParts[T]{k, r.Head, even, odd}
}

// Combine returns (e^x + sign·e^−x)/2 as m·2^scale: cosh x for the sign 1, within 0.3u, and sinh x for −1, within
// 0.65u. The worst is at x = 0.35, where the rounded even term is an eighth of the result.
func (p HyperbolicParts[T]) Combine(sign T) (m pair.Pair[T], scale int32) {
	// With t = sign·2^−2k, m = (1 + t)·(1 + even) + (1 − t)·(head + odd). Past 2^−80, t no longer counts.
	t := fp.Keep(T(sign * Pow2[T](-2*min(p.k, 40))))
	constant, linear := pair.FastSum(1, t), pair.FastSum(p.head, T(-t*p.head))
	sum := pair.FastSum(constant.Head, linear.Head)
	small := fp.Keep(fp.MulAdd(1-t, p.odd, sum.Tail+constant.Tail+linear.Tail))
	return pair.FastSum(sum.Head, fp.MulAdd(constant.Head, p.even, small)), p.k - 1
}

// Hyperbolic returns sinh x and cosh x, both to be multiplied by 2^scale.
func Hyperbolic[T fp.Float](x T) (sinh, cosh pair.Pair[T], scale int32) {
	parts := ReduceHyperbolic(x)
	sinh, scale = parts.Combine(-1)
	cosh, _ = parts.Combine(1)
	return sinh, cosh, scale
}
