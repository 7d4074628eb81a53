//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// BaudinSmith is Smith's method with the operations reordered wherever the ratio, or a product with it, underflows
// to zero. It does not scale, so operands at the very ends of the range still defeat it.
func BaudinSmith[T fp.Float](a, b, c, d T) (re, im T) {
	// Swapping the parts of both operands puts the larger part in c, and conjugates the quotient.
	swapped := fp.Abs(c) < fp.Abs(d)
	if swapped {
		a, b, c, d = b, a, d, c
	}
	ratio := d / c
	reciprocal := 1 / (c + T(d*ratio))
	// The imaginary part of a quotient is the real part of (b − ai) / (c + di), so one formula serves twice.
	var parts [2]T
	for i := range int32(2) {
		parts[i] = guardedRealPart(a, b, c, d, ratio, reciprocal)
		a, b = b, -a
	}
	if swapped {
		return parts[0], -parts[1]
	}
	return parts[0], parts[1]
}

// guardedRealPart returns (a + b·ratio)·reciprocal, in an order that keeps b's term if that would vanish.
func guardedRealPart[T fp.Float](a, b, c, d, ratio, reciprocal T) T {
	var numerator T
	if ratio == 0 {
		numerator = a + T(d*(b/c))
	} else {
		term := T(b * ratio)
		if term == 0 {
			return T(a*reciprocal) + T(T(b*reciprocal)*ratio)
		}
		numerator = a + term
	}
	return T(numerator * reciprocal)
}
