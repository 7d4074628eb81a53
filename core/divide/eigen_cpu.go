//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// EigenCPU divides the divisor by its larger magnitude, uses the textbook formula, and divides by that magnitude
// again. Unlike Smith's method it does the same to both parts, which suits vector instructions.
func EigenCPU[T fp.Float](a, b, c, d T) (re, im T) {
	scale := max(fp.Abs(c), fp.Abs(d))
	conjugateRe, conjugateIm := c/scale, -d/scale
	// Eigen squares both parts in one vector and adds across it, so neither square is ever contracted.
	reSquared, imSquared := T(conjugateRe*conjugateRe), T(conjugateIm*conjugateIm)
	denominator := reSquared + imSquared
	reNumerator := T(a*conjugateRe) - T(b*conjugateIm)
	imNumerator := T(a*conjugateIm) + T(b*conjugateRe)
	return reNumerator / denominator / scale, imNumerator / denominator / scale
}
