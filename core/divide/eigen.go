//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Eigen is Smith's method without a branch: p + qi is the divisor over its larger part, so one of p and q is 1.
// Multiplying by 1 is exact, which gives Smith's bits, until a compiler fuses that product instead of the other.
func Eigen[T fp.Float](a, b, c, d T) (re, im T) {
	realIsLarger := fp.Abs(d) <= fp.Abs(c)
	larger, smaller := d, c
	if realIsLarger {
		larger, smaller = c, d
	}
	ratio := smaller / larger
	p, q := ratio, T(1)
	if realIsLarger {
		p, q = 1, ratio
	}
	denominator := T(c*p) + T(d*q)
	reNumerator := T(a*p) + T(b*q)
	imNumerator := T(b*p) - T(a*q)
	return reNumerator / denominator, imNumerator / denominator
}
