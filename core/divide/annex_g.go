//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// AnnexG is the C standard's example. It scales the divisor by a power of two, so that its larger part lies in
// [1, 2), uses the textbook formula, and scales the quotient to match. The dividend is not scaled, so the numerators
// can still overflow or underflow.
func AnnexG[T fp.Float](a, b, c, d T) (re, im T) {
	larger := fp.Abs(c)
	if fp.Abs(d) > larger || fp.IsNaN(c) {
		larger = fp.Abs(d)
	}
	var exponent int32
	if fp.IsFinite(larger) && larger != 0 {
		exponent = fp.Exponent(larger)
	}
	c, d = fp.Scale(c, -exponent), fp.Scale(d, -exponent)
	re, im = Naive(a, b, c, d)
	re, im = fp.Scale(re, -exponent), fp.Scale(im, -exponent)
	return recoverSpecials(a, b, c, d, re, im)
}
