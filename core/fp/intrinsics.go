//argand:intrinsics

package fp

import (
	"math"
	"math/bits"
	"unsafe"
)

// Float is the type parameter of generic numerical code. The Go compiler makes it float32 or float64; lowered from
// the kernel language, the same code runs in any Format.
type Float interface{ float32 | float64 }

// IsF64 reports whether T is the 64-bit format. It is a constant for each T, so a branch on it costs nothing.
func IsF64[T Float]() bool { return unsafe.Sizeof(T(0)) == 8 }

func byWidth[T Float, V any](f32, f64 V) V {
	if unsafe.Sizeof(T(0)) == 8 {
		return f64
	}
	return f32
}

// FormatOf returns T's format.
func FormatOf[T Float]() Format { return byWidth[T](F32, F64) }

// RoundingOf returns how the arithmetic rounds to T. Compiled Go always rounds to nearest.
func RoundingOf[T Float]() Rounding { return Nearest }

// Precision returns the number of bits in T's significand, the hidden one included.
func Precision[T Float]() int32 {
	if unsafe.Sizeof(T(0)) == 8 {
		return 53
	}
	return 24
}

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

// Inf returns +∞, or what [Format.Inf] has in its place.
func Inf[T Float]() T { return T(infinity()) }

// NaN returns a quiet NaN.
func NaN[T Float]() T { return T(notANumber()) }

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
func Abs[T Float](x T) T {
	if unsafe.Sizeof(x) == 8 {
		return T(abs(float64(x)))
	}
	return T(abs32(float32(x)))
}

// CopySign returns x with the sign bit of sign.
func CopySign[T Float](x, sign T) T {
	if unsafe.Sizeof(x) == 8 {
		return T(copySign(float64(x), float64(sign)))
	}
	return T(copySign32(float32(x), float32(sign)))
}

// SignBit reports whether the sign bit of x is set, as it is in −0.
func SignBit[T Float](x T) bool {
	if unsafe.Sizeof(x) == 8 {
		return *(*int64)(unsafe.Pointer(&x)) < 0
	}
	return *(*int32)(unsafe.Pointer(&x)) < 0
}

// IsNaN reports whether x is a NaN. Like the other classifiers it reads bits on a GPU, where x != x may be false.
func IsNaN[T Float](x T) bool { return x != x }

// IsInf reports whether x is ±∞.
func IsInf[T Float](x T) bool { return abs(float64(x)) > math.MaxFloat64 }

// IsFinite reports whether x is neither infinite nor a NaN.
func IsFinite[T Float](x T) bool {
	x = T(x) //nolint:unconvert // a product must not be fused with the difference
	return x-x == 0
}

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func IsNormal[T Float](x T) bool {
	if unsafe.Sizeof(x) == 8 {
		return exponentField(float64(x))-1 < 0x7fe
	}
	return exponentField(float64(x))-(1023-126) < 0xfe
}

// IsZero reports whether x is ±0. Unlike x == 0, it is false for a subnormal even where those are flushed.
func IsZero[T Float](x T) bool { return x == 0 }

// Exponent returns ⌊log₂|x|⌋, of a subnormal too. Zero gives −2^30; an infinity or a NaN gives 2^30.
func Exponent[T Float](x T) int32 { return exponent(float64(x)) }

// exponent makes no call, so that it is inlined.
func exponent(x float64) int32 {
	magnitude := *(*uint64)(unsafe.Pointer(&x)) << 1
	switch {
	case magnitude >= 0x7ff<<53:
		return 1 << 30
	case magnitude >= 1<<53:
		return int32(magnitude>>53) - 1023
	case magnitude == 0:
		return -1 << 30
	}
	return int32(bits.Len64(magnitude)) - 1076
}

// Scale returns x·2^n, rounded once. It reads and makes subnormals under every arithmetic.
func Scale[T Float](x T, n int32) T { return T(scale(float64(x), n)) }

// scale is exact for a float32, unless the result is far outside that range. It makes no call, so that it is inlined.
func scale(x float64, n int32) float64 {
	// A step down leaves at least 55 binades to go, so if it rounds, the result is zero anyway.
	for n = max(n, -2200); n < -1022; n += 968 {
		x *= 0x1p-968
	}
	for n = min(n, 2200); n > 1023; n -= 1023 {
		x *= 0x1p1023
	}
	power := uint64(n+1023) << 52
	return float64(x * *(*float64)(unsafe.Pointer(&power)))
}

// RoundToEven returns the integer nearest to x, the even one at a tie.
func RoundToEven[T Float](x T) T { return T(math.RoundToEven(float64(x))) }

// Sqrt returns √x: correctly rounded, except on a GPU's own floats.
func Sqrt[T Float](x T) T { return T(sqrt(float64(x))) }

// FMA returns x·y + z with one rounding.
func FMA[T Float](x, y, z T) T {
	if unsafe.Sizeof(x) == 8 {
		return T(math.FMA(float64(x), float64(y), float64(z)))
	}
	return T(through(fma32, float32(x), float32(y), float32(z)))
}

// through lets FMA be inlined: the compiler charges far less for calling a parameter than for calling a function.
func through(f func(x, y, z float32) float32, x, y, z float32) float32 { return f(x, y, z) }

// fma32 rounds the sum to odd in float64: an inexact one has its last bit forced to 1, so that rounding it again
// cannot meet a false tie.
func fma32(x, y, z float32) float32 {
	product, addend := float64(float64(x)*float64(y)), float64(z)
	sum := product + addend
	addendShare := sum - product
	lost := (product - (sum - addendShare)) + (addend - addendShare)
	encoding := math.Float64bits(sum)
	if lost != 0 && IsFinite(sum) {
		// A loss of the other sign means that the sum was rounded away from zero.
		encoding = (encoding - (encoding^math.Float64bits(lost))>>63) | 1
	}
	return float32(math.Float64frombits(encoding))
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
func Keep[T Float](x T) T { return T(x) } //nolint:unconvert // the conversion forbids fusing

// Generic code is compiled in the package that instantiates it, which inlines math's functions only if it imports
// them or reaches them through plain functions such as these. For the same end the smallest intrinsics test
// unsafe.Sizeof themselves: a nested generic call counts against the budget for inlining, and leaves a check of its
// dictionary behind.

func abs(x float64) float64            { return math.Abs(x) }
func copySign(x, sign float64) float64 { return math.Copysign(x, sign) }
func sqrt(x float64) float64           { return math.Sqrt(x) }
func infinity() float64                { return math.Float64frombits(0x7ff << 52) }
func notANumber() float64              { return math.Float64frombits(0xfff << 51) }
func exponentField(x float64) uint64   { return math.Float64bits(x) >> 52 & 0x7ff }
func abs32(x float32) float32          { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func copySign32(x, sign float32) float32 {
	return math.Float32frombits(math.Float32bits(x)&^(1<<31) | math.Float32bits(sign)&(1<<31))
}
