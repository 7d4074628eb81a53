//argand:kernel

package reduce

import (
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// A long is ±(high, low)·2^exponent, where the significand is zero or starts at bit 126.
type long struct {
	low, high uint64
	exponent  int32
	sign      uint32
}

// zeroExponent sorts a zero below every other long, and the sum of two still fits.
const zeroExponent = -1 << 29

// The kinds of factor that have a direction but no size.
const (
	zeroFactor uint64 = 1 << iota
	infiniteFactor
)

// A Partial is the product of some factors. It has the same layout in Go and in WGSL.
type Partial struct {
	re, im long
	// specials has the kinds of the factors that are in re and im only as directions. A NaN counts as both kinds.
	specials uint64
}

// Factor returns the Partial of one number, given the encodings of its parts. As in C, a number with an infinite part
// is an infinity whatever its other part, and points along the axis or the diagonal.
func Factor(f soft.Format, re, im uint64) Partial {
	x, y := soft.Abs(f, re), soft.Abs(f, im)
	var specials uint64
	switch {
	case soft.IsInf(f, x) || soft.IsInf(f, y):
		specials, x, y = infiniteFactor, oneIfInfinite(f, x), oneIfInfinite(f, y)
	case soft.IsNaN(f, x) || soft.IsNaN(f, y):
		specials = zeroFactor | infiniteFactor
	case x|y == 0:
		specials, x = zeroFactor, soft.One[uint64](f)
	}
	return Partial{longOf(f, x, soft.SignBit(f, re)), longOf(f, y, soft.SignBit(f, im)), specials}
}

func oneIfInfinite(f soft.Format, x uint64) uint64 {
	if soft.IsInf(f, x) {
		return soft.One[uint64](f)
	}
	return 0
}

func longOf(f soft.Format, magnitude uint64, isNegative bool) long {
	significand, exponent := soft.Unpack(f, magnitude)
	x := long{0, significand, exponent - 64, 0}
	if magnitude == 0 {
		x.exponent = zeroExponent
	}
	if isNegative {
		x.sign = 1
	}
	return x
}

// Times returns x·y. Each part errs by less than 2^−120 of the larger of its two terms.
func Times(x, y Partial) Partial {
	bd := mul(x.im, y.im)
	bd.sign ^= 1
	return Partial{add(mul(x.re, y.re), bd), add(mul(x.re, y.im), mul(x.im, y.re)), x.specials | y.specials}
}

// mul returns the top of x·y, less than 3 units short. Its significand starts at bit 124 or 125, which leaves add room.
func mul(x, y long) long {
	high, low := word.MulWide(x.high, y.high)
	high, low = addWide(high, low, 0, word.MulHigh(x.high, y.low)+word.MulHigh(x.low, y.high))
	return long{low, high, x.exponent + y.exponent + 128, x.sign ^ y.sign}
}

// add returns the sum of two results of mul. A zero sum is negative only if both terms are.
func add(x, y long) long {
	if x.exponent < y.exponent {
		x, y = y, x
	}
	gap := uint32(min(x.exponent-y.exponent, 127))
	high, low := y.high, y.low
	if gap >= 64 {
		high, low = 0, high
	}
	high, low = high>>(gap&63), low>>(gap&63)|high<<1<<(^gap&63)
	if x.sign != y.sign {
		high, low = negateWide(high, low)
	}
	high, low = addWide(x.high, x.low, high, low)
	sum := long{exponent: x.exponent, sign: x.sign}
	if high>>63 != 0 {
		high, low = negateWide(high, low)
		sum.sign = y.sign
	}

	if high == 0 {
		high, low, sum.exponent = low>>1, low<<63, sum.exponent-63
	}
	shift := uint32(word.LeadingZeros(high) - 1)
	sum.high, sum.low = high<<(shift&63)|low>>1>>(^shift&63), low<<(shift&63)
	sum.exponent -= int32(shift)
	if sum.high == 0 {
		sum.exponent, sum.sign = zeroExponent, x.sign&y.sign
	}
	return sum
}

func addWide(xHigh, xLow, yHigh, yLow uint64) (high, low uint64) {
	high, low = xHigh+yHigh, xLow+yLow
	if low < xLow {
		high++
	}
	return high, low
}

func negateWide(high, low uint64) (uint64, uint64) { return -high - min(low, 1), -low }
