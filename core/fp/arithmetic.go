package fp

import (
	"math"

	"github.com/argand/argand/internal/numeric/soft"
)

// Add returns x + y.
func (f Format) Add(x, y uint64) uint64 { return f.With(Nearest).Add(x, y) }

// Sub returns x − y.
func (f Format) Sub(x, y uint64) uint64 { return f.With(Nearest).Sub(x, y) }

// Mul returns x·y.
func (f Format) Mul(x, y uint64) uint64 { return f.With(Nearest).Mul(x, y) }

// Div returns x / y.
func (f Format) Div(x, y uint64) uint64 { return f.With(Nearest).Div(x, y) }

// Sqrt returns √x.
func (f Format) Sqrt(x uint64) uint64 { return f.With(Nearest).Sqrt(x) }

// FMA returns x·y + z with one rounding.
func (f Format) FMA(x, y, z uint64) uint64 { return f.With(Nearest).FMA(x, y, z) }

// Neg returns x with the other sign. In a format without −0, zero and the NaN stay as they are.
func (f Format) Neg(x uint64) uint64 { return soft.Neg(f.soft(), x) }

// Abs returns x with its sign cleared.
func (f Format) Abs(x uint64) uint64 { return soft.Abs(f.soft(), x) }

// CopySign returns x with the sign bit of sign.
func (f Format) CopySign(x, sign uint64) uint64 { return soft.CopySign(f.soft(), x, sign) }

// Exponent returns ⌊log₂|x|⌋, of a subnormal too. Zero gives −2^30; an infinity or a NaN gives 2^30.
func (f Format) Exponent(x uint64) int { return int(soft.Exponent(f.soft(), x)) }

// Scale returns x·2^n, rounded once.
func (f Format) Scale(x uint64, n int) uint64 { return f.With(Nearest).Scale(x, n) }

// Convert returns x, a value of the format from, rounded once to f.
func (f Format) Convert(from Format, x uint64) uint64 { return f.With(Nearest).Convert(from, x) }

// FromFloat64 returns v rounded to f. To read text, use [Format.Parse]: going through a float64 rounds twice.
func (f Format) FromFloat64(v float64) uint64 {
	switch {
	case math.IsNaN(v):
		return f.Convert(F64, math.Float64bits(v))
	case f == F64:
		return math.Float64bits(v)
	case f == F32:
		return uint64(math.Float32bits(float32(v)))
	}
	// Adding a power of two whose last place is f's step makes the CPU round, and leaves the significand in the low bits.
	const pastEveryRange = (1023 + 200) << 52
	fractionBits, lowest := f.soft().FractionBits()&63, uint64(1024-f.soft().Bias())
	magnitude := min(math.Float64bits(v)&^(1<<63), pastEveryRange)
	binade := max(magnitude>>52, lowest)
	anchor := (binade + uint64(52-fractionBits)) << 52
	significand := math.Float64bits(math.Float64frombits(magnitude)+math.Float64frombits(anchor)) - anchor
	rounded, sign := min((binade-lowest)<<fractionBits+significand, f.Inf()), math.Float64bits(v)>>63
	if rounded == 0 && !f.HasNegativeZero() {
		return 0
	}
	return rounded | sign<<((f.Width()-1)&63)
}

// Float64 returns x as a float64, which is always exact.
func (f Format) Float64(x uint64) float64 {
	switch {
	case f == F64:
		return math.Float64frombits(x)
	case f == F32:
		return float64(math.Float32frombits(uint32(x)))
	case !f.IsFinite(x):
		return math.Float64frombits(F64.Convert(f, x))
	}
	// With its fields moved into place, the value is off by the difference of the biases, a subnormal one too.
	top := x << ((64 - f.Width()) & 63)
	moved := top&(1<<63) | top<<1>>((12-f.ExponentBits())&63)
	return float64(math.Float64frombits(moved) * math.Float64frombits(uint64(2046-f.soft().Bias())<<52))
}

// Overflows reports whether v lies so far beyond the largest value that it would round to a larger one, if there were
// any. In a format without infinities and NaNs, nothing in the result shows that.
func (f Format) Overflows(v float64) bool {
	if f.HasNaN() {
		return !math.IsNaN(v) && !f.IsFinite(f.FromFloat64(v))
	}
	largest := f.Float64(f.Max())
	return math.Abs(v) >= largest+(largest-f.Float64(f.Max()-1))/2
}
