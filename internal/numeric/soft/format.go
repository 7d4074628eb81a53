//argand:kernel

// Package soft is IEEE 754 arithmetic in integer code: subnormals kept, the same bits on every CPU and GPU. A value is
// its encoding in the low bits of a word W, which is uint32 for formats up to f32 and uint64 for f64.
//
// Shader compilers inline each operation at every use, and software adapters run both sides of a branch. So every
// operation computes the finite case unconditionally, rounds once, and then overwrites the result in the special cases.
// In a shader the format is a constant, so a test of it costs nothing.
//
// Operations work on magnitudes, which ascend in every format: the finite ones, then Limit, then the NaNs. Limit stands
// for an infinity until pack gives the result its sign, and puts there what the format has in place of one.
package soft

import "github.com/argand/argand/internal/numeric/word"

// Format describes a binary format and how to round to it: it is the union of the bits of an fp.Format and an
// fp.Rounding. The low byte counts the fraction's bits, the next the exponent's, and the rest are the flags below.
type Format uint32

const (
	noInfinity   Format = 1 << 16 // the top exponent holds numbers; its last encoding is a NaN, unless
	allFinite    Format = 1 << 17 // that is a number too
	unsignedZero Format = 1 << 18 // the encoding of −0 is the only NaN, and the bias is one more

	truncatesNegative Format = 1 << 24 // alone, this rounds up
	truncatesPositive Format = 1 << 25 // and this down; together they round toward zero
	saturating        Format = 1 << 26
	directed                 = truncatesNegative | truncatesPositive
)

// FractionBits returns the number of significand bits that are stored.
func (f Format) FractionBits() int32 { return int32(f & 0xff) }

// ExponentBits returns the width of the exponent field.
func (f Format) ExponentBits() int32 { return int32(f >> 8 & 0xff) }

// HasInfinity reports whether the top exponent is set aside for infinities and NaNs.
func (f Format) HasInfinity() bool { return f&noInfinity == 0 }

// HasNaN reports whether any encoding is a NaN.
func (f Format) HasNaN() bool { return f&(allFinite|unsignedZero) != allFinite }

// HasNegativeZero reports whether a zero has a sign.
func (f Format) HasNegativeZero() bool { return f&unsignedZero == 0 }

// Bias returns the exponent field of 1.
func (f Format) Bias() int32 { return int32(uint32(1)<<(f>>8&31)>>1+uint32(f>>18&1)) - 1 }

// SignMask returns the sign bit.
func SignMask[W word.Word](f Format) W { return W(1) << ((f + f>>8) & 63) }

// MinNormal returns the smallest positive normal value, whose encoding is also the significand's hidden bit.
func MinNormal[W word.Word](f Format) W { return W(1) << (f & 63) }

// Limit returns the magnitude that follows the largest finite one. Where all magnitudes are finite, that is SignMask.
func Limit[W word.Word](f Format) W {
	if f&noInfinity != 0 {
		return W(1)<<((f+f>>8)&63) - W(^f>>17&1)
	}
	return W(1)<<((f+f>>8)&63) - W(1)<<(f&63)
}

// firstNaN returns the least magnitude of a NaN.
func firstNaN[W word.Word](f Format) W { return Limit[W](f) | W(^f>>17&1) }

// Inf returns +∞, or what stands for it: a NaN, and failing that the largest value.
func Inf[W word.Word](f Format) W {
	if !f.HasNaN() {
		return Limit[W](f) - 1
	}
	return Limit[W](f)
}

// NaN returns what an invalid operation gives: the quiet NaN without a payload, and failing that −0.
func NaN[W word.Word](f Format) W {
	if f&noInfinity != 0 {
		return Limit[W](f)
	}
	return Limit[W](f) | MinNormal[W](f)>>1
}

// One returns 1.
func One[W word.Word](f Format) W { return W(uint32(f.Bias())) << (f & 63) }

// Neg returns x with the other sign, if it has one.
func Neg[W word.Word](f Format, x W) W {
	if f&unsignedZero != 0 && x&(1<<((f+f>>8)&63)-1) == 0 {
		return x
	}
	return x ^ W(1)<<((f+f>>8)&63)
}

// Abs returns x with its sign cleared.
func Abs[W word.Word](f Format, x W) W { return magnitudeOf(f, x) }

// magnitudeOf is private, so that a shader holds its one line in place of a call.
func magnitudeOf[W word.Word](f Format, x W) W {
	if f&unsignedZero != 0 && x == W(1)<<((f+f>>8)&63) {
		return x
	}
	return x &^ (W(1) << ((f + f>>8) & 63))
}

// withSign joins a magnitude and a sign, which is 0 or SignMask.
func withSign[W word.Word](f Format, sign, magnitude W) W {
	if f&unsignedZero != 0 && magnitude == 0 {
		return 0
	}
	return sign | magnitude
}

// CopySign returns x with the sign bit of y. Written as x ^ (x^y)&sign, it is miscompiled by lavapipe 22.3 for AVX-512.
func CopySign[W word.Word](f Format, x, y W) W {
	return withSign(f, y&SignMask[W](f), magnitudeOf(f, x))
}

// SignBit reports whether the sign bit of x is set, as it is in −0.
func SignBit[W word.Word](f Format, x W) bool { return x&SignMask[W](f) != 0 }

// IsNaN reports whether x is a NaN. Like its neighbours it writes SignMask out, since Go would not inline it otherwise.
func IsNaN[W word.Word](f Format, x W) bool {
	signMask := W(1) << ((f + f>>8) & 63)
	return x&^signMask >= Limit[W](f)|1 || f&unsignedZero != 0 && x == signMask
}

// IsInf reports whether x is ±∞.
func IsInf[W word.Word](f Format, x W) bool {
	return f&noInfinity == 0 && x&^SignMask[W](f) == SignMask[W](f)-MinNormal[W](f)
}

// IsFinite reports whether x is neither infinite nor a NaN.
func IsFinite[W word.Word](f Format, x W) bool {
	if f&unsignedZero != 0 {
		return x != 1<<((f+f>>8)&63)
	}
	return x&^(1<<((f+f>>8)&63)) < Limit[W](f)
}

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func IsNormal[W word.Word](f Format, x W) bool {
	return x&^SignMask[W](f)-MinNormal[W](f) < Limit[W](f)-MinNormal[W](f)
}

// IsZero reports whether x is ±0.
func IsZero[W word.Word](f Format, x W) bool { return magnitudeOf(f, x) == 0 }

// Flush returns x, or a zero of its sign if x is subnormal.
func Flush[W word.Word](f Format, x W) W {
	if magnitudeOf(f, x) < MinNormal[W](f) {
		x = withSign(f, x&SignMask[W](f), 0)
	}
	return x
}
