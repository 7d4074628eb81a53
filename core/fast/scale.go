//argand:kernel

package fast

import "github.com/argand/argand/core/fp"

// The layout of an f32.
const (
	fractionBits = 23
	bias         = 127
	fieldOfInf   = 255
)

// Frexp returns x as fraction·2^exponent, with ½ ≤ |fraction| < 1. Anything but a normal number is returned as it is,
// with the exponent 0.
func Frexp(x float32) (fraction float32, exponent int32) {
	if !fp.IsNormal(x) {
		return x, 0
	}
	return withExponentField(x, bias-1), exponentField(x) - (bias - 1)
}

// Ldexp returns x·2^n, for any n. A subnormal argument or result becomes zero.
func Ldexp(x float32, n int32) float32 {
	field := exponentField(x) + max(-fieldOfInf, min(n, fieldOfInf))
	switch {
	case !fp.IsFinite(x):
		return x
	case exponentField(x) == 0 || field <= 0:
		return fp.CopySign(0, x)
	case field >= fieldOfInf:
		return fp.CopySign(fp.Inf[float32](), x)
	}
	return withExponentField(x, field)
}

func exponentField(x float32) int32 { return int32(uint32(fp.Bits(x)) >> fractionBits & fieldOfInf) }

func withExponentField(x float32, field int32) float32 {
	return fp.FromBits[float32](uint64(uint32(fp.Bits(x))&^(fieldOfInf<<fractionBits) | uint32(field)<<fractionBits))
}

// significand returns that of a normal x, with its point moved to the end.
func significand(x float32) uint32 {
	return uint32(fp.Bits(x))&(1<<fractionBits-1) | 1<<fractionBits
}
