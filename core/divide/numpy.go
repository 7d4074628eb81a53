//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// NumPy is Smith's method with one reciprocal in place of the last two divisions. The reciprocal costs a rounding,
// and overflows when the divisor is tiny.
func NumPy[T fp.Float](a, b, c, d T) (re, im T) {
	if c == 0 && d == 0 {
		return a / fp.Abs(c), b / fp.Abs(d)
	}
	if fp.Abs(c) < fp.Abs(d) {
		// Multiplying both operands by −i is exact, keeps the quotient, and puts the larger part in c.
		a, b, c, d = b, -a, d, -c
	}
	ratio := d / c
	reciprocal := 1 / (c + T(d*ratio))
	reNumerator := a + T(b*ratio)
	imNumerator := b - T(a*ratio)
	return T(reNumerator * reciprocal), T(imNumerator * reciprocal)
}
