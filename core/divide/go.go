//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Go is Go's own operator: Smith's method and Annex G's recovery, always in f64. That leaves room to spare for
// narrower operands, and none for f64 itself.
func Go[T fp.Float](a, b, c, d T) (re, im T) {
	wideA, wideB, wideC, wideD := float64(a), float64(b), float64(c), float64(d)
	wideRe, wideIm := Smith(wideA, wideB, wideC, wideD)
	wideRe, wideIm = recoverSpecials(wideA, wideB, wideC, wideD, wideRe, wideIm)
	return T(wideRe), T(wideIm)
}
