//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Smith divides above and below by the divisor's larger part, so that c² + d² is never formed. The ratio of the
// parts can still underflow, and the sums can overflow near the top of the range.
func Smith[T fp.Float](a, b, c, d T) (re, im T) {
	if fp.Abs(c) < fp.Abs(d) {
		// Multiplying both operands by −i is exact, keeps the quotient, and puts the larger part in c.
		a, b, c, d = b, -a, d, -c
	}
	ratio := d / c
	denominator := c + T(d*ratio)
	reNumerator := a + T(b*ratio)
	imNumerator := b - T(a*ratio)
	return reNumerator / denominator, imNumerator / denominator
}
