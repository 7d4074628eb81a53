package mpfr

import (
	"math"

	"github.com/argand/argand/core/fp"
)

const valueBits = 64

// Value is a function's true value to 64 bits, the last one set if any was lost. Rounding that again to 62 bits or
// fewer gives what one rounding of the true value would.
type Value struct {
	special     float64 // the value if significand is 0: a zero, an infinity or a NaN
	sign        float64
	significand uint64 // its top bit is worth 2^exponent
	exponent    int
}

// Round returns the value correctly rounded to a format. The result is exact in a float64.
func (v Value) Round(f fp.Format) float64 {
	rounded := v.special
	if v.significand != 0 {
		step := v.stepExponent(f)
		rounded = v.sign * math.Ldexp(float64(nearestEven(v.significand, step-v.exponent+valueBits-1)), step)
	}
	return f.Float64(f.FromFloat64(rounded)) // this changes only what overflows
}

// Bits returns the encoding of Round(f).
func (v Value) Bits(f fp.Format) uint64 { return f.FromFloat64(v.Round(f)) }

// Ulps returns the distance of x from the true value, in units of the format's last place there. Where either is not
// finite once rounded, it is 0 if they agree and +∞ if not.
func (v Value) Ulps(f fp.Format, x float64) float64 {
	rounded := v.Round(f)
	if v.significand == 0 || !fp.IsFinite(rounded) || !fp.IsFinite(x) {
		if x == rounded || math.IsNaN(x) && math.IsNaN(rounded) {
			return 0
		}
		return math.Inf(1)
	}
	const lowBits = valueBits - 53
	step := v.stepExponent(f)
	unit := v.exponent - (valueBits - 1) - step
	head := math.Ldexp(float64(v.significand>>lowBits), unit+lowBits)
	tail := math.Ldexp(float64(v.significand%(1<<lowBits)), unit)
	return math.Abs(math.Ldexp(v.sign*x, -step) - head - tail)
}

// stepExponent returns the binary logarithm of the gap between the format's numbers around v.
func (v Value) stepExponent(f fp.Format) int {
	return max(v.exponent, f.MinExponent()) - f.Precision() + 1
}

// nearestEven returns x/2^shift rounded to an integer.
func nearestEven(x uint64, shift int) uint64 {
	if shift > valueBits {
		return 0
	}
	kept, lost := x>>shift, x<<(valueBits-shift)
	if lost > 1<<63 || lost == 1<<63 && kept%2 == 1 {
		kept++
	}
	return kept
}
