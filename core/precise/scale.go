//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// beyondRange is a power of two that takes every finite number but zero out of every format's range.
const beyondRange = 1 << 13

// The ends of int32, which Ilogb returns where there is no exponent.
const (
	minInt32 = -1 << 31
	maxInt32 = 1<<31 - 1
)

// Frexp returns x as fraction·2^exponent, with ½ ≤ |fraction| < 1. A zero, an infinity or a NaN is returned as it is,
// with the exponent 0.
func Frexp[T fp.Float](x T) (fraction T, exponent int32) {
	if fp.IsZero(x) || !fp.IsFinite(x) {
		return x, 0
	}
	if fp.IsF64[T]() || fp.FormatOf[T]() == fp.F32 {
		significand, below := elementary.Unpack(x)
		return fp.CopySign(T(0.5*significand), x), below + 1
	}
	exponent = fp.Exponent(x) + 1
	return fp.Scale(x, -exponent), exponent
}

// Ldexp returns x·2^n, rounded once.
func Ldexp[T fp.Float](x T, n int32) T { return fp.Scale(x, max(-beyondRange, min(n, beyondRange))) }

// Scalbn is Ldexp, by C's other name for it.
func Scalbn[T fp.Float](x T, n int32) T { return Ldexp(x, n) }

// Scalb is Ldexp with the power as a float, as in POSIX. It is NaN if n is a fraction, and for 0·2^∞ and ∞·2^−∞.
func Scalb[T fp.Float](x, n T) T {
	undefined := fp.IsInf(n) && (fp.IsZero(x) && !fp.SignBit(n) || fp.IsInf(x) && fp.SignBit(n))
	if undefined || fp.IsNaN(n) || fp.IsFinite(n) && fp.Bits(Trunc(n)) != fp.Bits(n) {
		return fp.NaN[T]()
	}
	power := float32(n)
	if !elementary.Below(power, beyondRange) {
		power = fp.CopySign(beyondRange, power)
	}
	return fp.Scale(x, int32(power))
}

// Ilogb returns ⌊log₂|x|⌋, of a subnormal too. It is the least int32 for zero, and the greatest for ±∞ or a NaN.
func Ilogb[T fp.Float](x T) int32 {
	switch {
	case fp.IsZero(x):
		return minInt32
	case !fp.IsFinite(x):
		return maxInt32
	}
	return fp.Exponent(x)
}

// Logb returns ⌊log₂|x|⌋ as a float. It is −∞ for zero, and +∞ for ±∞.
func Logb[T fp.Float](x T) T {
	switch {
	case fp.IsZero(x):
		return -fp.Inf[T]()
	case !fp.IsFinite(x):
		return fp.Abs(x)
	}
	return T(fp.Exponent(x))
}

// isModerate reports whether x is moderate, as elementary.IsModerate says, and not zero.
func isModerate[T fp.Float](x T) bool {
	if fp.IsF64[T]() {
		return fp.Bits(x)<<1-(1023-240)<<53 < 480<<53
	}
	return uint32(fp.Bits(x))<<1-(127-30)<<24 < 60<<24
}
