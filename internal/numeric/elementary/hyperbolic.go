//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// hyperbolicParts is a reduced argument of sinh and cosh: x = k·ln 2 + r, where e^±r = 1 + even ± (head + odd).
// Taking e^−r from the same two series avoids a division. The unit is 2^−2k, or 2^−80 where that no longer counts.
type hyperbolicParts[T fp.Float] struct{ unit, head, even, odd T }

// reduceHyperbolic reduces x ≥ 0, which must be in the range of ReduceByLn2. The even term has only one rounding that counts.
func reduceHyperbolic[T fp.Float](x T) (parts hyperbolicParts[T], k int32) {
	k, head, rest := ReduceByLn2(x)
	r := pair.FastSumOfKept(head, rest)
	square, lost := fp.TwoProduct(r.Head, r.Head)
	tails := fp.MulAdd(T(square*square), coshSeries(square), fp.MulAdd(r.Head, r.Tail, T(0.5*lost)))
	odd := fp.MulAdd(T(r.Head*square), sinhSeries(square), r.Tail)
	return hyperbolicParts[T]{Pow2[T](-2 * min(k, 40)), r.Head, fp.MulAdd(0.5, square, fp.Keep(tails)), odd}, k
}

// combine is MeanOfExponentials, given t = sign·unit, as (1 + t)·(1 + even) + (1 − t)·(head + odd). Its worst is at
// x = 0.35, where the even term is an eighth of the result, and takes two more roundings.
func (p hyperbolicParts[T]) combine(t T) pair.Pair[T] {
	constant, linear := pair.FastSumOfKept(1, t), pair.FastSumOfKept(p.head, T(-t*p.head))
	sum := pair.FastSumOfKept(constant.Head, linear.Head)
	small := fp.Keep(fp.MulAdd(1-t, p.odd, sum.Tail+constant.Tail+linear.Tail))
	return pair.FastSumOfKept(sum.Head, fp.Keep(fp.MulAdd(constant.Head, p.even, small)))
}

// MeanOfExponentials returns (e^x + sign·e^−x)/2 as m·2^scale, for x ≥ 0 in the range of Exp: cosh x for the sign 1,
// within 0.3u, and sinh x for −1, within 0.4u, or below 0.34 within 0.2u.
func MeanOfExponentials[T fp.Float](x, sign T) (m pair.Pair[T], scale int32) {
	parts, k := reduceHyperbolic(x)
	return parts.combine(fp.Keep(T(sign * parts.unit))), k - 1
}

// Hyperbolic returns sinh x and cosh x, both to be multiplied by 2^scale.
func Hyperbolic[T fp.Float](x T) (sinh, cosh pair.Pair[T], scale int32) {
	parts, k := reduceHyperbolic(x)
	return parts.combine(-parts.unit), parts.combine(parts.unit), k - 1
}
