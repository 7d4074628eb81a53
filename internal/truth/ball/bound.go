package ball

import (
	"math"
	"math/bits"
)

// A Bound is a magnitude, held as its binary logarithm in 256ths. So products of bounds are integer sums, they have the
// range of any exponent, and they come out the same on every processor.
type Bound int64

const (
	bit Bound = 256 // a factor of 2

	// Nothing is the magnitude 0. A product with it stays below Nothing/2, and all that is there counts as 0.
	Nothing Bound = -1 << 60
	// Unbounded is above every finite magnitude.
	Unbounded Bound = 1 << 58

	// slack is the most by which boundOf is too high: 1.45 for the bits that it does not read, and 1 for rounding up.
	slack Bound = 3
	// Where two magnitudes are negligible apart, their sum and difference are within one 256th of the greater.
	negligible = 9 * bit
)

// Pow2 returns 2^n.
func Pow2(n int64) Bound { return Bound(n) * bit }

// Log2 returns ⌊log₂ a⌋.
func (a Bound) Log2() int64 { return int64(a >> 8) }

func (a Bound) times(b Bound) Bound { return a + b }

// over is an upper bound of a quotient if b is a lower bound of the divisor.
func (a Bound) over(b Bound) Bound { return a - b }

// plus rounds up.
func (a Bound) plus(b Bound) Bound {
	high, low := max(a, b), min(a, b)
	if gap := uint64(high - low); gap < uint64(negligible) {
		return high + Bound(sumGain[gap/16])
	}
	if low < Nothing/2 {
		return high
	}
	return high + 1
}

// boundOf returns an upper bound of a number in [2^(exp−1), 2^exp) with these leading bits.
func boundOf(leading uint64, exp int64) Bound {
	return Pow2(exp-1) + Bound(logAbove[uint8(leading>>55)])
}

// above returns an upper bound of n, which must not be 0.
func above(n uint64) Bound {
	zeros := bits.LeadingZeros64(n)
	return boundOf(n<<zeros, int64(64-zeros))
}

// logAbove[i] is above 1 + (i + 1)/256, and sumGain[i] is above 1 + 2^(−i/16).
var logAbove, sumGain = boundTables()

func boundTables() (logs [256]uint16, gains [negligible / 16]uint16) {
	for i := range logs {
		logs[i] = logAboveOf(float64(257+i) / 256)
	}
	ratio, power := math.Sqrt(math.Sqrt(math.Sqrt(math.Sqrt(0.5)))), 1.0
	for i := range gains {
		gains[i], power = logAboveOf(1+power), float64(power*ratio)
	}
	return logs, gains
}

// logAboveOf returns ⌊256·log₂ x⌋ + 1, which is the binary exponent of x^256.
func logAboveOf(x float64) uint16 {
	for range 8 {
		x *= x
	}
	_, exp := math.Frexp(x)
	return uint16(exp)
}
