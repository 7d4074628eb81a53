package quick

import (
	"math"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/soft"
)

// product holds the common path of both formats, since a second call would cost as much as that path does. What it
// leaves undecided, such as a tie, is a multiply-add of −0, which changes no value.
//
// With u = 2^−53, a complex64 part is one rounding from the truth, which the margin of 8u outweighs. A part that is
// infinite here has infinite operands, and is Annex G's.
//
// A complex128 part is a sum s less its excess t. If s is the exact sum of the rounded products, t errs by u|t|. If not,
// they did not cancel, and t errs by u|t| + 4u²|s|. So either the margin of 2^−40 outweighs that, or |t| < 2^−58·|s|,
// and the part and both its bounds round to s.
func product[T fp.Float](zRe, zIm, wRe, wIm T) (re, im T) {
	a, b, c, d := float64(zRe), float64(zIm), float64(wRe), float64(wIm)
	ac, bd, ad, bc := float64(a*c), float64(b*d), float64(a*d), float64(b*c)
	if unsafe.Sizeof(re) == 4 {
		x, y := ac-bd, ad+bc
		re, im = T(x*(1-margin64)), T(y*(1-margin64))
		if re == T(x*(1+margin64)) && im == T(y*(1+margin64)) {
			return re, im
		}
	} else {
		const margin = 0x1p-40
		xExcess, yExcess := productExcess(ac, a, c)-productExcess(bd, b, d), productExcess(ad, a, d)+productExcess(bc, b, c)
		x, y := ac-bd, ad+bc
		xExcess, yExcess = xExcess+sumExcess(x, ac, -bd), yExcess+sumExcess(y, ad, bc)
		u, v := x-xExcess*(1-margin), y-yExcess*(1-margin)
		if u == x-xExcess*(1+margin) && v == y-yExcess*(1+margin) && inRange(u) && inRange(v) {
			return T(u), T(v)
		}
	}
	minusZero := T(math.Copysign(0, -1))
	return ProductPlus(T(a), T(b), T(c), T(d), minusZero, minusZero)
}

// margin64 outweighs seven roundings in float64.
const margin64 = 0x1p-50

// inRange reports whether x is finite, and so large that an excess which underflows, and errs by a few 2^−1074, is
// either inside a margin or far from any boundary between roundings. An excess that overflows leaves nothing finite.
func inRange(x float64) bool {
	const lowest, infinite = (1023 - 900) << 53, 0x7ff << 53
	return math.Float64bits(x)<<1-lowest < infinite-lowest
}

func productPlus64(a, b, c, d, x, y float32) (re, im float32) {
	re, reDecided := roundedSum64(float64(a)*float64(c), -float64(b)*float64(d), float64(x))
	im, imDecided := roundedSum64(float64(a)*float64(d), float64(b)*float64(c), float64(y))
	if reDecided && imDecided {
		return re, im
	}
	bits := math.Float32bits
	u, v := soft.ProductPlus(soft.Format(fp.F32), bits(a), bits(b), bits(c), bits(d), bits(x), bits(y))
	return math.Float32frombits(u), math.Float32frombits(v)
}

// roundedSum64 returns p + q + e as a float32, if it can decide that. The second sum is exact or does not cancel, so
// taking out the first one's excess leaves a relative error below 3u. A tie is decided where both sums are exact.
func roundedSum64(p, q, e float64) (rounded float32, decided bool) {
	partial := p + q
	sum, excess := partial+e, sumExcess(partial, p, q)
	near := sum - excess
	return float32(near), float32(near*(1-margin64)) == float32(near*(1+margin64)) || excess == 0 && sumExcess(sum, partial, e) == 0
}

func productPlus128(a, b, c, d, x, y float64) (re, im float64) {
	re, reDecided := roundedSum128(a, c, -b, d, x)
	im, imDecided := roundedSum128(a, d, b, c, y)
	if reDecided && imDecided {
		return re, im
	}
	bits := math.Float64bits
	u, v := soft.ProductPlus(soft.Format(fp.F64), bits(a), bits(b), bits(c), bits(d), bits(x), bits(y))
	return math.Float64frombits(u), math.Float64frombits(v)
}

// roundedSum128 returns ac + bd + e, if it can decide that. The true value is sum less four exact excesses, and the
// margin outweighs the roundings in adding those up. A tie, a zero or a tiny result is decided where there are none.
func roundedSum128(a, c, b, d, e float64) (rounded float64, decided bool) {
	p, q := float64(a*c), float64(b*d)
	partial := p + q
	sum := partial + e
	pExcess, qExcess := productExcess(p, a, c), productExcess(q, b, d)
	firstExcess, secondExcess := sumExcess(partial, p, q), sumExcess(sum, partial, e)
	ofProducts, ofSums := pExcess+qExcess, firstExcess+secondExcess
	excess, margin := ofProducts+ofSums, margin64*(math.Abs(ofProducts)+math.Abs(ofSums))
	rounded = sum - excess
	if sum-(excess-margin) == sum-(excess+margin) && inRange(rounded) {
		return rounded, true
	}
	return rounded, (inRange(p) || a == 0 || c == 0) && (inRange(q) || b == 0 || d == 0) &&
		sumExcess(ofProducts, pExcess, qExcess) == 0 && sumExcess(ofSums, firstExcess, secondExcess) == 0 &&
		sumExcess(excess, ofProducts, ofSums) == 0
}
