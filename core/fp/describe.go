package fp

import (
	"math/bits"

	"github.com/argand/argand/internal/numeric/soft"
)

func (f Format) soft() soft.Format { return soft.Format(f) }

// Width returns the number of bits in an encoding.
func (f Format) Width() int { return int(1 + f.soft().ExponentBits() + f.soft().FractionBits()) }

// Size returns the number of bytes that store an encoding, in their low bits: 1, 2, 4 or 8.
func (f Format) Size() int { return 1 << bits.Len(uint(f.Width()-1)/8) }

// ExponentBits returns the width of the exponent field.
func (f Format) ExponentBits() int { return int(f.soft().ExponentBits()) }

// Precision returns the number of bits in the significand, the hidden one included.
func (f Format) Precision() int { return int(f.soft().FractionBits()) + 1 }

// MinExponent returns the exponent of the smallest normal value.
func (f Format) MinExponent() int { return 1 - int(f.soft().Bias()) }

// MaxExponent returns the exponent of the largest finite value.
func (f Format) MaxExponent() int { return int(f.Max()>>(f&63)) - int(f.soft().Bias()) }

// HasInfinity reports whether the format has infinities.
func (f Format) HasInfinity() bool { return f.soft().HasInfinity() }

// HasNaN reports whether the format has a NaN.
func (f Format) HasNaN() bool { return f.soft().HasNaN() }

// HasNegativeZero reports whether the format has −0.
func (f Format) HasNegativeZero() bool { return f.soft().HasNegativeZero() }

// Holds reports whether every finite value of another format is one of f.
func (f Format) Holds(other Format) bool {
	return f.Precision() >= other.Precision() && f.Float64(1) <= other.Float64(1) && f.Float64(f.Max()) >= other.Float64(other.Max())
}

// Max returns the largest finite value.
func (f Format) Max() uint64 { return soft.Limit[uint64](f.soft()) - 1 }

// MinNormal returns the smallest positive normal value. The smallest subnormal has the encoding 1.
func (f Format) MinNormal() uint64 { return soft.MinNormal[uint64](f.soft()) }

// Eps returns the gap between 1 and the next value.
func (f Format) Eps() uint64 { return soft.Round[uint64](f.soft(), 1, -f.soft().FractionBits()) }

// Inf returns +∞. A format without it gives a NaN, and one without that its largest value.
func (f Format) Inf() uint64 { return soft.Inf[uint64](f.soft()) }

// NaN returns a quiet NaN. A format without one gives −0, as its invalid operations do.
func (f Format) NaN() uint64 { return soft.NaN[uint64](f.soft()) }

// IsNaN reports whether x is a NaN.
func (f Format) IsNaN(x uint64) bool { return soft.IsNaN(f.soft(), x) }

// IsInf reports whether x is ±∞.
func (f Format) IsInf(x uint64) bool { return soft.IsInf(f.soft(), x) }

// IsFinite reports whether x is neither infinite nor a NaN.
func (f Format) IsFinite(x uint64) bool { return soft.IsFinite(f.soft(), x) }

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func (f Format) IsNormal(x uint64) bool { return soft.IsNormal(f.soft(), x) }

// IsSubnormal reports whether x is not zero, and smaller in magnitude than every normal value.
func (f Format) IsSubnormal(x uint64) bool { return !f.IsZero(x) && f.Abs(x) < f.MinNormal() }

// IsZero reports whether x is ±0.
func (f Format) IsZero(x uint64) bool { return soft.IsZero(f.soft(), x) }

// SignBit reports whether the sign bit of x is set, as it is in −0.
func (f Format) SignBit(x uint64) bool { return soft.SignBit(f.soft(), x) }
