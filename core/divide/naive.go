//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Naive is the textbook formula: multiply above and below by the divisor's conjugate. Squaring doubles exponents, so
// it overflows or underflows on about half of the format's range.
func Naive[T fp.Float](a, b, c, d T) (re, im T) {
	denominator := T(c*c) + T(d*d)
	reNumerator := T(a*c) + T(b*d)
	imNumerator := T(b*c) - T(a*d)
	return reNumerator / denominator, imNumerator / denominator
}
