//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Naive is the textbook formula. It squares the divisor, and so fails over half of the exponent range.
func Naive[T fp.Float](a, b, c, d T) (re, im T) {
	den := T(c*c) + T(d*d)
	return (T(a*c) + T(b*d)) / den, (T(b*c) - T(a*d)) / den
}
