//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/elementary"
	"github.com/argand/argand/internal/pair"
)

// Log1p returns ln(1 + x), within 1 step even where x is near zero. It is −∞ for −1, and NaN below that.
func Log1p[T fp.Float](x T) T {
	if fp.IsF64[T]() {
		return T(log1p(float64(x)))
	}
	return T(log1p(float32(x)))
}

// log1p takes the logarithm of 1 + x as it is rounded, and adds what the rounding lost, times the derivative. Near
// zero, x is already the reduced argument. The error is that of logReduced.
func log1p[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, 0x1p-54):
		return x
	case fp.Bits(x) == fp.Bits(T(-1)):
		return -fp.Inf[T]()
	case !elementary.Below(x, 1) && !isPositiveFinite(x):
		return logSpecial(x)
	}
	big, small := T(1), x
	if x > 1 {
		big, small = x, 1
	}
	sum := pair.FastSum(big, small)
	k := elementary.NearestExponent(sum.Head)
	f, lost := fp.Keep(x), T(0)
	// From 2^60 on the loss no longer counts, and the divisor may be too large for a GPU.
	if k != 0 {
		f = fp.Keep(elementary.ShiftExponent(sum.Head, -k) - 1)
		if k < 60 {
			lost = sum.Tail / sum.Head
		}
	}
	return logReduced(k, f, lost)
}
