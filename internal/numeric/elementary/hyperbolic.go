//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// hyperbolicParts is a reduced argument of sinh and cosh: x = k·ln 2 + r, where e^±r = 1 + even ± (head + odd).
// Taking e^−r from the same two series avoids a division.
type hyperbolicParts struct {
	k               int32
	head, even, odd float32
}

// reduceHyperbolic reduces x ≥ 0, which must be in the range of ReduceByLn2.
func reduceHyperbolic(x float32) hyperbolicParts {
	k, head, rest := ReduceByLn2(x)
	r := pair.FastSum(head, rest)
	square := float32(r.Head * r.Head)
	even := fp.MulAdd(square, coshSeries(square), float32(r.Head*r.Tail))
	odd := fp.MulAdd(float32(r.Head*square), sinhSeries(square), r.Tail)
	return hyperbolicParts{k, r.Head, even, odd}
}

// combine is MeanOfExponentials. Its worst is at x = 0.35, where the rounded even term is an eighth of the result.
func (p hyperbolicParts) combine(sign float32) (m pair.Pair[float32], scale int32) {
	// With t = sign·2^−2k, m = (1 + t)·(1 + even) + (1 − t)·(head + odd). Past 2^−80, t no longer counts.
	t := fp.Keep(float32(sign * Pow2[float32](-2*min(p.k, 40))))
	constant, linear := pair.FastSum(1, t), pair.FastSum(p.head, float32(-t*p.head))
	sum := pair.FastSum(constant.Head, linear.Head)
	small := fp.Keep(fp.MulAdd(1-t, p.odd, sum.Tail+constant.Tail+linear.Tail))
	return pair.FastSum(sum.Head, fp.MulAdd(constant.Head, p.even, small)), p.k - 1
}

// MeanOfExponentials returns (e^x + sign·e^−x)/2 as m·2^scale, for x ≥ 0 in the range of Exp: cosh x for the sign 1,
// within 0.3u, and sinh x for −1, within 0.65u.
func MeanOfExponentials[T fp.Float](x, sign T) (m pair.Pair[T], scale int32) {
	if fp.IsF64[T]() {
		wide, scale := meanByTable(float64(x), float64(sign))
		return pair.As[T](wide), scale
	}
	narrow, scale := reduceHyperbolic(float32(x)).combine(float32(sign))
	return pair.As[T](narrow), scale
}

// Hyperbolic returns sinh x and cosh x, both to be multiplied by 2^scale.
func Hyperbolic[T fp.Float](x T) (sinh, cosh pair.Pair[T], scale int32) {
	if fp.IsF64[T]() {
		// A shader then holds the code once.
		for sign := int32(-1); sign <= 1; sign += 2 {
			sinh = cosh
			cosh, scale = MeanOfExponentials(x, T(sign))
		}
		return sinh, cosh, scale
	}
	parts := reduceHyperbolic(float32(x))
	odd, scale := parts.combine(-1)
	even, _ := parts.combine(1)
	return pair.As[T](odd), pair.As[T](even), scale
}
