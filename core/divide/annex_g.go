//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// AnnexG is the C standard's example. It scales the divisor by a power of two, so that its larger part lies in
// [1, 2), uses the textbook formula, and scales the quotient to match. The dividend is not scaled, so the numerators
// can still overflow or underflow.
func AnnexG[T fp.Float](a, b, c, d T) (re, im T) {
	return withDivisorScaled(a, b, c, d, largerExponent(c, d))
}

// largerExponent returns ⌊log₂ max(|c|, |d|)⌋, ignoring a NaN, or 0 where that is not finite.
func largerExponent[T fp.Float](c, d T) int32 {
	larger := fp.Abs(c)
	if fp.Abs(d) > larger || fp.IsNaN(c) {
		larger = fp.Abs(d)
	}
	if larger == 0 || !fp.IsFinite(larger) {
		return 0
	}
	return fp.Exponent(larger)
}

// withDivisorScaled divides by (c + di) / 2^exponent, and then by 2^exponent.
func withDivisorScaled[T fp.Float](a, b, c, d T, exponent int32) (re, im T) {
	c, d = fp.Scale(c, -exponent), fp.Scale(d, -exponent)
	re, im = Naive(a, b, c, d)
	re, im = fp.Scale(re, -exponent), fp.Scale(im, -exponent)
	return recoverSpecials(a, b, c, d, re, im)
}
