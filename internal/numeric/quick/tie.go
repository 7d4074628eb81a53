package quick

import (
	"math"
	"math/bits"

	"github.com/argand/argand/core/fp"
)

// bounds are the two roundings of each part.
type bounds[T fp.Float] struct{ re, im, reOther, imOther T }

func (q bounds[T]) agree() bool { return q.re == q.reOther && q.im == q.imOther }

// settleTies decides the parts whose bounds differ, if it can show them to be exact ties. Those are common over a short
// divisor, such as 1 + i.
func (q bounds[T]) settleTies(a, b, c, d float64) (re, im T, decided bool) {
	re, reDecided := settleTie(q.re, q.reOther, a, b, c, d)
	im, imDecided := settleTie(q.im, q.imOther, b, a, c, d)
	return re, im, reDecided && imDecided
}

// settleTie takes the bounds of (ac ± bd)/D. If they differ they are neighbours. Let m be their midpoint, and h half the
// step between them, which is m's lowest bit.
//
// Before they were rounded, the bounds held both m and the part. In f32 they were less than 2^−48 of the part apart, and
// the part is below 2^25·h. In f64 it was about 2^−39 of a correction, which is below 20h. So ac ± bd − mD is below
// 2^−closeness·h·D. It is also a multiple of the lowest bit among its terms, and if that is no smaller, it is zero.
func settleTie[T fp.Float](one, other T, a, b, c, d float64) (part T, decided bool) {
	if one == other {
		return one, true
	}
	if !fp.IsFinite(one - other) {
		return 0, false
	}
	closeness := int32(23)
	if fp.IsF64[T]() {
		closeness = 34
	}
	half := fp.Exponent(one-other) - 1
	lowC, lowD := lowestBit(c), lowestBit(d)
	grain := min(lowestBit(a)+lowC, lowestBit(b)+lowD, half+2*min(lowC, lowD))
	aboveNorm := 2*max(fp.Exponent(c), fp.Exponent(d)) + 3
	if fp.Bits(one)&1 == 1 {
		one = other
	}
	return one, grain >= half+aboveNorm-closeness
}

// lowestBit returns the exponent of the last bit that is set in a normal x, and for zero one far above any other.
func lowestBit(x float64) int32 {
	if x == 0 {
		return 1 << 20
	}
	encoding := math.Float64bits(x)
	return int32(encoding>>52&0x7ff) - 1075 + int32(bits.TrailingZeros64(encoding|1<<52))
}
