//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// XLA is Smith's method in the operands' own format, followed by Annex G's recovery of infinities and zeros.
func XLA[T fp.Float](a, b, c, d T) (re, im T) {
	re, im = Smith(a, b, c, d)
	return recoverSpecials(a, b, c, d, re, im)
}
