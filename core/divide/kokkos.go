//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Kokkos divides all four parts by |c| + |d|, which puts the squared modulus between ½ and 1, and then uses the
// textbook formula. The scale is no power of two, so each of those divisions rounds.
func Kokkos[T fp.Float](a, b, c, d T) (re, im T) {
	scale := fp.Abs(c) + fp.Abs(d)
	a, b = a/scale, b/scale
	if scale == 0 {
		return a, b
	}
	c, d = c/scale, d/scale
	denominator := T(c*c) + T(d*d)
	reNumerator := T(a*c) + T(b*d)
	imNumerator := T(b*c) - T(a*d)
	return reNumerator / denominator, imNumerator / denominator
}
