package cmath

import (
	"iter"

	"github.com/argand/argand/core/fp"
)

// Product returns the product of the factors, or 1 if there are none. The running product has twice f64's precision and
// an unbounded exponent. Factors that are zero or not finite are multiplied in last, by MulAccurate.
func Product(factors iter.Seq2[float64, float64]) (re, im float64) {
	x, y := powerOfTwo[float64](0), powerOfTwo[float64](2*zeroExponent)
	var scale int64
	var special number[float64]
	var anyOrdinary, anySpecial bool
	for a, b := range factors {
		switch {
		case fp.IsFinite(a) && fp.IsFinite(b) && !bothAreZero(a, b):
			c, d := widen(a), widen(b)
			x, y = x.times(c).minus(y.times(d)), x.times(d).minus(y.times(c).neg())
			shift := max(x.exponent, y.exponent)
			x.exponent, y.exponent = max(x.exponent-shift, zeroExponent), max(y.exponent-shift, zeroExponent)
			scale += int64(shift)
			anyOrdinary = true
		case anySpecial:
			special.re, special.im = MulAccurate(special.re, special.im, a, b)
		default:
			special, anySpecial = number[float64]{a, b}, true
		}
	}
	switch {
	case anySpecial && anyOrdinary:
		return MulAccurate(special.re, special.im, x.rounded(), y.rounded())
	case anySpecial:
		return special.re, special.im
	}
	shift := int32(min(max(scale, -infiniteExponent), infiniteExponent))
	return x.scaled(shift).rounded(), y.scaled(shift).rounded()
}
