//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// CUDA scales all four parts by 1/(|c| + |d|) and then uses the textbook formula, multiplying by reciprocals to save
// divisions. Each reciprocal costs a rounding, and the first overflows for a tiny divisor.
func CUDA[T fp.Float](a, b, c, d T) (re, im T) {
	scale := 1 / (fp.Abs(c) + fp.Abs(d))
	a, b = T(a*scale), T(b*scale)
	c, d = T(c*scale), T(d*scale)
	reciprocal := 1 / (T(c*c) + T(d*d))
	reNumerator := T(a*c) + T(b*d)
	imNumerator := T(b*c) - T(a*d)
	return T(reNumerator * reciprocal), T(imNumerator * reciprocal)
}
