//argand:kernel

// Package soft is IEEE 754 arithmetic in integer code: round to nearest even, subnormals kept, the same bits on every
// CPU and GPU. A value is its encoding in the low bits of a word W, which is uint32 for formats up to f32 and uint64
// for f64.
//
// Shader compilers inline each operation at every use, and software adapters run both sides of a branch. So every
// operation computes the finite case unconditionally, rounds once, and then overwrites the result in the special cases.
//
// An invalid operation, or one on a NaN, gives the canonical NaN. In e4m3 the NaN of either sign also stands where
// another format would have an infinity of that sign.
package soft

import "github.com/argand/argand/internal/numeric/word"

// Format describes a binary format, with the values of fp.Format: the low byte counts the fraction's bits, the next
// the exponent's, and the bit above says that there is no infinity.
type Format uint32

// FractionBits returns the number of significand bits that are stored.
func (f Format) FractionBits() int32 { return int32(f & 0xff) }

// ExponentBits returns the width of the exponent field.
func (f Format) ExponentBits() int32 { return int32(f >> 8 & 0xff) }

// HasInfinity reports whether the top exponent is set aside for infinities and NaNs.
func (f Format) HasInfinity() bool { return f>>16 == 0 }

// Bias returns the exponent field of 1.
func (f Format) Bias() int32 { return int32(uint32(1)<<(f>>8&31)>>1) - 1 }

// SignMask returns the sign bit.
func SignMask[W word.Word](f Format) W { return W(1) << ((f + f>>8) & 63) }

// MinNormal returns the smallest positive normal value, whose encoding is also the significand's hidden bit.
func MinNormal[W word.Word](f Format) W { return W(1) << (f & 63) }

// Inf returns the encoding that follows the largest finite value: +∞, or in e4m3 the NaN.
func Inf[W word.Word](f Format) W {
	if f>>16 != 0 {
		return W(1)<<((f+f>>8)&63) - 1
	}
	return W(1)<<((f+f>>8)&63) - W(1)<<(f&63)
}

// NaN returns the canonical NaN: quiet, positive and without a payload.
func NaN[W word.Word](f Format) W { return Inf[W](f) | MinNormal[W](f)>>1 }

// One returns 1.
func One[W word.Word](f Format) W { return SignMask[W](f)>>1 - MinNormal[W](f) }

// Neg returns x with its sign bit flipped.
func Neg[W word.Word](f Format, x W) W { return x ^ SignMask[W](f) }

// Abs returns x with its sign bit cleared.
func Abs[W word.Word](f Format, x W) W { return x &^ SignMask[W](f) }

// CopySign returns x with the sign bit of y. Written as x ^ (x^y)&sign, it is miscompiled by lavapipe 22.3 for AVX-512.
func CopySign[W word.Word](f Format, x, y W) W { return x&^SignMask[W](f) | y&SignMask[W](f) }

// SignBit reports whether the sign bit of x is set, as it is in −0.
func SignBit[W word.Word](f Format, x W) bool { return x&SignMask[W](f) != 0 }

// IsNaN reports whether x is a NaN. Inf|1 is the first of them, in e4m3 too.
func IsNaN[W word.Word](f Format, x W) bool { return x&^SignMask[W](f) >= Inf[W](f)|1 }

// IsInf reports whether x is ±∞.
func IsInf[W word.Word](f Format, x W) bool { return f>>16 == 0 && x&^SignMask[W](f) == Inf[W](f) }

// IsFinite reports whether x is neither infinite nor a NaN.
func IsFinite[W word.Word](f Format, x W) bool { return x&^SignMask[W](f) < Inf[W](f) }

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func IsNormal[W word.Word](f Format, x W) bool {
	return Abs(f, x)-MinNormal[W](f) < Inf[W](f)-MinNormal[W](f)
}

// IsZero reports whether x is ±0.
func IsZero[W word.Word](f Format, x W) bool { return Abs(f, x) == 0 }

// Flush returns x, or a zero of its sign if x is subnormal.
func Flush[W word.Word](f Format, x W) W {
	if Abs(f, x) < MinNormal[W](f) {
		x &= SignMask[W](f)
	}
	return x
}
