//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Kahan is the textbook formula with fused multiply-adds that keep each numerator accurate however much its two
// products cancel. Each part is then within a few roundoffs, but the range is as poor as the textbook formula's.
func Kahan[T fp.Float](a, b, c, d T) (re, im T) {
	denominator := fp.FMA(c, c, T(d*d))
	reNumerator := sumOfProducts(a, c, b, d)
	imNumerator := sumOfProducts(b, c, -a, d)
	return reNumerator / denominator, imNumerator / denominator
}

// sumOfProducts returns pq + rs within two roundoffs, by Kahan's method for a 2×2 determinant.
func sumOfProducts[T fp.Float](p, q, r, s T) T {
	rounded := T(r * s)
	lost := fp.FMA(r, s, -rounded)
	return fp.FMA(p, q, rounded) + lost
}
