package ball

import (
	"math/bits"

	"github.com/argand/argand/core/fp"
)

// A Format has the parameters of a floating-point format at hand.
type Format struct {
	fp.Format
	Fraction int64  // the number of bits after the point
	Least    int64  // the exponent of the least subnormal
	Sign     uint64 // the sign bit
	Overflow uint64 // the magnitude that an overflow gives: an infinity, or else a NaN, or else the largest value
	Ceiling  int64  // every finite value is below 2^Ceiling
}

// FormatOf returns the parameters of f.
func FormatOf(f fp.Format) Format {
	fraction, lowest, largest := int64(f.Precision()-1), int64(f.MinExponent()), f.Max()
	overflow := largest
	if f.HasNaN() {
		overflow++
	}
	return Format{f, fraction, lowest - fraction, 1 << ((f.Width() - 1) & 63), overflow, lowest + int64(largest>>(fraction&63))}
}

// Unpack returns a magnitude as n·2^exp. The one that follows the largest value is a step above it.
func (f *Format) Unpack(magnitude uint64) (n uint64, exp int64) {
	binades := max(magnitude>>(f.Fraction&63), 1) - 1
	return magnitude - binades<<(f.Fraction&63), f.Least + int64(binades)
}

// Decode returns the value of an encoding. A NaN keeps its sign.
func (c *Context) Decode(f *Format, encoding uint64) *Ball {
	negative := encoding&f.Sign != 0
	switch {
	case encoding&^f.Sign < f.Overflow && encoding != f.Sign || f.IsFinite(encoding): // the first is quicker, and nearly always enough
		n, exp := f.Unpack(encoding &^ f.Sign)
		return c.Dyadic(negative, n, exp)
	case f.IsInf(encoding):
		return c.Inf.NegIf(negative)
	}
	return c.plain(notANumber).NegIf(negative)
}

// An Approximation is (Head + Tail)·2^Exp, where Head has the leading 53 bits, and is 0 or from ½ up to 1 in magnitude.
type Approximation struct {
	Head, Tail float64
	Exp        int32
}

// A Rounding is what a ball says of its value in a format.
type Rounding struct {
	// IsDecided says that the whole ball rounds to Encoding, but perhaps for the sign of a zero, which is then positive.
	IsDecided bool
	Encoding  uint64
	// Excess is the number of bits by which the radius is above 2^−SharpBits units in the last place. If the ball holds
	// 0, those are the units of the subnormals. It is 0 if there is no radius to speak of.
	Excess int64
	Approximation
}

// SharpBits is the number of bits past the last place that make an error in ulps good to 1e-6.
const SharpBits = 21

// Round rounds x to the nearest value of a format, the even one at a tie. An overflow keeps its sign if it can.
func (x *Ball) Round(f *Format) Rounding {
	if x.kind == notANumber {
		return Rounding{IsDecided: true, Encoding: f.NaN()}
	}
	r := x.roundMagnitude(f)
	if x.negative && x.HasSign() && (r.Encoding != 0 || f.HasNegativeZero()) {
		r.Encoding |= f.Sign
	}
	return r
}

func (x *Ball) roundMagnitude(f *Format) (r Rounding) {
	upper, lower := x.Upper(), x.Lower()
	switch {
	case upper < Pow2(f.Least-SharpBits):
		r.IsDecided = true
		return r
	case lower > Pow2(f.Ceiling+SharpBits):
		r.IsDecided, r.Encoding, r.Approximation = true, f.Overflow, x.approximation()
		return r
	case x.kind == unknown || x.far != nil:
		return r
	}
	place := f.Least
	if lower != Nothing {
		place = max(x.exp-1-f.Fraction, f.Least)
	}
	r.Excess, r.Approximation = max(x.radius.Log2()+1-(place-SharpBits), 0), x.approximation()
	switch {
	case upper < Pow2(f.Least-1):
		r.IsDecided = true
	case lower >= Pow2(f.Ceiling):
		r.IsDecided, r.Encoding = true, f.Overflow
	case lower != Nothing && x.radius < Pow2(place-2):
		// The radius is too small to reach the tie in the binade below, which is a quarter of a step away.
		var steps uint64
		steps, r.IsDecided = x.nearestSteps(place)
		r.Encoding = min(uint64(place-f.Least)<<(f.Fraction&63)+steps, f.Overflow)
	}
	return r
}

// nearestSteps returns the whole number nearest to |x|/2^place, and whether the whole ball has that.
func (x *Ball) nearestSteps(place int64) (steps uint64, isDecided bool) {
	const half = 1 << 63
	var fraction uint64
	if kept := x.exp - place; kept > 0 {
		steps, fraction, _ = shiftedDown(x.hi, x.lo, 64-kept)
	} else {
		fraction = x.hi >> uint(-kept)
	}
	if gap := max(fraction, half) - min(fraction, half); gap > 1 && x.radius < Pow2(place-65+int64(bits.Len64(gap-1))) {
		return steps + fraction/half, true
	}
	side := x.Abs().Sub(x.c.Dyadic(false, 2*steps+1, place-1))
	if side.IsPositive() || side.IsZero() && steps%2 == 1 {
		steps++
	}
	return steps, side.HasSign()
}

// approximation returns the midpoint. But a ball that holds the next power of two gives that, since an ulp doubles there,
// and a value that cannot be told from it most often is it.
func (x *Ball) approximation() Approximation {
	hi, lo, exp := x.hi, x.lo, min(x.exp, FloatRange)
	switch {
	case x.kind == infinite || x.far != nil:
		hi, lo, exp = 1<<63, 0, FloatRange
	case x.exp < -FloatRange:
		return Approximation{}
	case hi>>32 == 1<<32-1:
		gap := int64(bits.Len64(^lo))
		if ^hi != 0 {
			gap = int64(64 + bits.Len64(^hi))
		}
		if x.radius >= Pow2(exp-129+gap) || gap == 0 {
			hi, lo, exp = 1<<63, 0, exp+1
		}
	}
	head, tail := float64(int64(hi>>11))*0x1p-53, float64(int64(hi<<53>>11|lo>>22))*0x1p-106
	if x.negative {
		head, tail = -head, -tail
	}
	return Approximation{head, tail, int32(exp)}
}
