//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// recoverSpecials is the repair of C's Annex G. Where a formula gave re and im both NaN, it restores the infinity of
// nonzero / zero and of infinite / finite, and the zero of finite / infinite. Any other result passes unchanged.
func recoverSpecials[T fp.Float](a, b, c, d, re, im T) (T, T) {
	if !fp.IsNaN(re) || !fp.IsNaN(im) {
		return re, im
	}
	zeroDivisor := c == 0 && d == 0
	magnitude := fp.Inf[T]()
	switch {
	case zeroDivisor:
		magnitude = fp.CopySign(magnitude, c)
	case (fp.IsInf(a) || fp.IsInf(b)) && fp.IsFinite(c) && fp.IsFinite(d):
		a, b = unitIfInfinite(a), unitIfInfinite(b)
	case (fp.IsInf(c) || fp.IsInf(d)) && fp.IsFinite(a) && fp.IsFinite(b):
		c, d = unitIfInfinite(c), unitIfInfinite(d)
		magnitude = 0
	default:
		return re, im
	}
	// The imaginary part of a quotient is the real part of (b − ai) / (c + di), so one formula serves twice.
	var parts [2]T
	for i := range int32(2) {
		direction := a
		if !zeroDivisor {
			direction = T(a*c) + T(b*d)
		}
		parts[i] = T(magnitude * direction)
		a, b = b, -a
	}
	return parts[0], parts[1]
}

// unitIfInfinite shrinks a part of an infinite operand, keeping its sign: ±∞ becomes ±1, and all else ±0.
func unitIfInfinite[T fp.Float](x T) T {
	if fp.IsInf(x) {
		return fp.CopySign(1, x)
	}
	return fp.CopySign(0, x)
}
