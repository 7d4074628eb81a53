//argand:intrinsics

package fp

import (
	"math"
	"unsafe"
)

// Float is the type parameter of generic numerical code. The Go compiler makes it float32 or float64; lowered from
// the kernel language, the same code runs in any Format.
type Float interface{ float32 | float64 }

// IsF64 reports whether T is the 64-bit format. It is a constant for each T, so a branch on it costs nothing.
func IsF64[T Float]() bool { return unsafe.Sizeof(T(0)) == 8 }

func byWidth[T Float, V any](f32, f64 V) V {
	if IsF64[T]() {
		return f64
	}
	return f32
}

// FormatOf returns T's format.
func FormatOf[T Float]() Format { return byWidth[T](F32, F64) }

// Precision returns the number of bits in T's significand, the hidden one included.
func Precision[T Float]() int32 { return byWidth[T, int32](24, 53) }

// MaxExponent returns the exponent of T's largest finite value.
func MaxExponent[T Float]() int32 { return byWidth[T, int32](127, 1023) }

// MinExponent returns the exponent of T's smallest normal value.
func MinExponent[T Float]() int32 { return byWidth[T, int32](-126, -1022) }

// Max returns T's largest finite value.
func Max[T Float]() T { return T(byWidth[T, float64](math.MaxFloat32, math.MaxFloat64)) }

// MinNormal returns T's smallest positive normal value.
func MinNormal[T Float]() T { return T(byWidth[T](0x1p-126, 0x1p-1022)) }

// Eps returns the gap between 1 and the next value of T.
func Eps[T Float]() T { return T(byWidth[T](0x1p-23, 0x1p-52)) }

// Inf returns +∞; in e4m3, which has no infinity, NaN.
func Inf[T Float]() T { return T(math.Inf(1)) }

// NaN returns a quiet NaN.
func NaN[T Float]() T { return T(math.NaN()) }

// Bits returns the encoding of x.
func Bits[T Float](x T) uint64 {
	if unsafe.Sizeof(x) == 8 {
		return *(*uint64)(unsafe.Pointer(&x))
	}
	return uint64(*(*uint32)(unsafe.Pointer(&x)))
}

// FromBits returns the value with this encoding.
func FromBits[T Float](encoding uint64) T {
	if unsafe.Sizeof(T(0)) == 8 {
		return *(*T)(unsafe.Pointer(&encoding))
	}
	narrow := uint32(encoding)
	return *(*T)(unsafe.Pointer(&narrow))
}

// Abs returns x with its sign bit cleared.
func Abs[T Float](x T) T { return T(abs(float64(x))) }

// CopySign returns x with the sign bit of sign.
func CopySign[T Float](x, sign T) T { return T(copySign(float64(x), float64(sign))) }

// SignBit reports whether the sign bit of x is set, as it is in −0.
func SignBit[T Float](x T) bool { return Bits(x)>>(8*unsafe.Sizeof(x)-1) != 0 }

// IsNaN reports whether x is a NaN. Like the other classifiers it reads bits on a GPU, where x != x may be false.
func IsNaN[T Float](x T) bool { return x != x }

// IsInf reports whether x is ±∞.
func IsInf[T Float](x T) bool { return Abs(x) > Max[T]() }

// IsFinite reports whether x is neither infinite nor a NaN.
func IsFinite[T Float](x T) bool { return Abs(x) <= Max[T]() }

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func IsNormal[T Float](x T) bool { return IsFinite(x) && Abs(x) >= MinNormal[T]() }

// IsZero reports whether x is ±0. Unlike x == 0, it is false for a subnormal even where those are flushed.
func IsZero[T Float](x T) bool { return x == 0 }

// Exponent returns ⌊log₂|x|⌋, of a subnormal too. Zero gives −2^30; an infinity or a NaN gives 2^30.
func Exponent[T Float](x T) int32 {
	switch {
	case x == 0:
		return -1 << 30
	case !IsFinite(x):
		return 1 << 30
	}
	return int32(math.Ilogb(float64(x)))
}

// Scale returns x·2^n, rounded once. It reads and makes subnormals under every arithmetic.
func Scale[T Float](x T, n int32) T { return T(math.Ldexp(float64(x), int(n))) }

// RoundToEven returns the integer nearest to x, the even one at a tie.
func RoundToEven[T Float](x T) T { return T(math.RoundToEven(float64(x))) }

// Sqrt returns √x: correctly rounded, except on a GPU's own floats.
func Sqrt[T Float](x T) T { return T(sqrt(float64(x))) }

// FMA returns x·y + z with one rounding.
func FMA[T Float](x, y, z T) T {
	if IsF64[T]() {
		return T(math.FMA(float64(x), float64(y), float64(z)))
	}
	return T(sumRoundedToOdd(float64(float64(x)*float64(y)), float64(z)))
}

// sumRoundedToOdd returns x + y with an inexact sum's last bit forced to 1, so that rounding it again to a narrower
// format cannot meet a false tie.
func sumRoundedToOdd(x, y float64) float64 {
	sum := x + y
	yShare := sum - x
	lost := (x - (sum - yShare)) + (y - yShare)
	bits := math.Float64bits(sum)
	if lost == 0 || !IsFinite(sum) || bits&1 == 1 {
		return sum
	}
	if (lost > 0) == (sum > 0) {
		return math.Float64frombits(bits + 1)
	}
	return math.Float64frombits(bits - 1)
}

// MulAdd returns x·y + z, with two roundings under IEEE arithmetic and one where the arithmetic contracts. Code that
// calls it has error bounds that hold for both.
func MulAdd[T Float](x, y, z T) T { return T(x*y) + z }

// TwoProduct returns x·y rounded, and what that rounding lost: exactly, unless either overflows or underflows.
func TwoProduct[T Float](x, y T) (product, lost T) {
	product = T(x * y)
	if unsafe.Sizeof(x) == 8 {
		return product, T(math.FMA(float64(x), float64(y), float64(-product)))
	}
	return product, T(float64(float64(x)*float64(y)) - float64(product))
}

// Keep returns x. No arithmetic contracts or reassociates across it, which error-free transformations need on a GPU.
func Keep[T Float](x T) T { return T(x) }

// Generic code is compiled in the package that instantiates it, which inlines math's functions only if it imports
// them or reaches them through plain functions such as these. For the same end the smallest intrinsics test
// unsafe.Sizeof themselves: the compiler then drops the dead branch before it weighs them for inlining.

func abs(x float64) float64            { return math.Abs(x) }
func copySign(x, sign float64) float64 { return math.Copysign(x, sign) }
func sqrt(x float64) float64           { return math.Sqrt(x) }
