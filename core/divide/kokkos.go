//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Kokkos divides all four parts by |c| + |d|, which puts the squared modulus between ½ and 1, and then multiplies
// above and below by the conjugate. The scale is no power of two, so each of those four divisions rounds.
func Kokkos[T fp.Float](a, b, c, d T) (re, im T) {
	scale := fp.Abs(c) + fp.Abs(d)
	a, b = a/scale, b/scale
	if scale == 0 {
		return a, b
	}
	conjugateRe, conjugateIm := c/scale, -d/scale
	denominator := T(conjugateRe*conjugateRe) + T(conjugateIm*conjugateIm)
	reNumerator := T(a*conjugateRe) - T(b*conjugateIm)
	imNumerator := T(a*conjugateIm) + T(b*conjugateRe)
	return reNumerator / denominator, imNumerator / denominator
}
