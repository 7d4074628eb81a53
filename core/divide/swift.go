//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Swift multiplies by the divisor's reciprocal. Only when c² + d² is not a normal number does it scale both operands
// by a power of two, chosen as Priest does, and try again.
func Swift[T fp.Float](a, b, c, d T) (re, im T) {
	var lengthSquared T
	balanced := false
	// Three tries are enough: as given, lifted out of the subnormals, and balanced.
	for range 3 {
		lengthSquared = T(c*c) + T(d*d)
		if balanced || fp.IsNormal(lengthSquared) {
			break
		}
		if c == 0 && d == 0 {
			return fp.Inf[T](), 0
		}
		if !fp.IsFinite(c) || !fp.IsFinite(d) {
			return 0, 0
		}
		scale := 0.5 / fp.MinNormal[T]()
		if larger := max(fp.Abs(c), fp.Abs(d)); larger >= fp.MinNormal[T]() {
			// This leaves the divisor near its own fourth root, whose square is far from both ends of the range.
			scale = fp.Scale(T(1), -3*fp.Exponent(larger)/4)
			balanced = true
		}
		a, b, c, d = T(a*scale), T(b*scale), T(c*scale), T(d*scale)
	}
	reciprocalRe, reciprocalIm := c/lengthSquared, -d/lengthSquared
	return T(a*reciprocalRe) - T(b*reciprocalIm), T(a*reciprocalIm) + T(b*reciprocalRe)
}
