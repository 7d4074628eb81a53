//argand:kernel

package bracket

import "github.com/argand/argand/core/fp"

// margin64 outweighs seven roundings in float64.
const margin64 = 0x1p-50

// Quotient64 is divide.Exact for the parts of complex64 values. Their products are exact in float64, and no step leaves
// 2^±560.
//
// So each bound on a part has five roundings of at most u = 2^−53: the numerator, the norm, its reciprocal, and two
// products. The margin of 8u outweighs them, which puts the true part between its bounds, with their sign, even where
// it overflows or underflows float32. A numerator that is exactly zero gives a zero, signed as Exact wants it.
//
// A NaN, a zero divisor (0·∞) or an infinite divisor (∞·0) makes a part NaN, which equals nothing. An infinite dividend
// does too, unless each numerator's infinite terms agree in sign; its infinities are then the ones of Annex G.
func Quotient64(zRe, zIm, wRe, wIm float32) (re, im float32) {
	a, b, c, d := float64(zRe), float64(zIm), float64(wRe), float64(wIm)
	reciprocal := 1 / plusProduct(float64(c*c), d, d)
	x, y := plusProduct(float64(a*c), b, d)*reciprocal, lessProduct(float64(b*c), a, d)*reciprocal
	re, im = float32(x*(1-margin64)), float32(y*(1-margin64))
	if re == float32(x*(1+margin64)) && im == float32(y*(1+margin64)) {
		return re, im
	}
	return tiedQuotient64Rare(float32(a), float32(b), float32(c), float32(d))
}

func tiedQuotient64Rare(a, b, c, d float32) (re, im float32) { return TiedQuotient64(a, b, c, d) }

// TiedQuotient64 also decides the exact ties that are common over a short divisor, such as 1 + i.
func TiedQuotient64(zRe, zIm, wRe, wIm float32) (re, im float32) {
	a, b, c, d := float64(zRe), float64(zIm), float64(wRe), float64(wIm)
	cc, dd := float64(c*c), float64(d*d)
	norm := cc + dd
	normIsExact := isExactSum(norm, cc, dd)
	re, reIsDecided := part64(float64(a*c), float64(b*d), norm, normIsExact)
	im, imIsDecided := part64(float64(b*c), float64(-a*d), norm, normIsExact)
	if reIsDecided && imIsDecided && fp.IsFinite(norm) && norm != 0 {
		return re, im
	}
	return integerQuotient64Rare(zRe, zIm, wRe, wIm)
}

// part64 returns (p + q)/norm, which has three roundings where the margin allows for five. If neither sum was rounded and
// the division leaves no remainder, it is the true part and needs no margin. The remainder is a multiple of 2^−410, so it
// cannot underflow.
func part64(p, q, norm float64, normIsExact bool) (part float32, isDecided bool) {
	numerator := p + q
	x := numerator / norm
	return float32(x), float32(x*(1-margin64)) == float32(x*(1+margin64)) ||
		normIsExact && isExactSum(numerator, p, q) && remainder(x, norm, numerator) == 0
}
