//argand:kernel

package study

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// A census numbers the 2^32 quadruples of an 8-bit format so that each run of OrbitSize differs only by changes of
// sign that the quotient follows: the low three bits of the index choose among these.
const (
	NegateDividend = 1
	NegateDivisor  = 2
	Conjugate      = 4 // both operands
	OrbitSize      = 8
)

// Quadruple returns the operands with this index. Above the low three bits come d's own sign, and then the magnitudes
// of d, c, b and a.
func Quadruple(index uint32) [4]uint64 {
	dividend, divisor, conjugate := index&1, index>>1&1, index>>2&1
	return [4]uint64{
		uint64(index>>25 | dividend<<7),
		uint64(index>>18&127 | (dividend^conjugate)<<7),
		uint64(index>>11&127 | divisor<<7),
		uint64(index>>4&127 | (divisor^conjugate^index>>3&1)<<7),
	}
}

// Bisect returns the correctly rounded quotient in an 8-bit format, by a search among the encodings that compares exact
// integers. It shares no arithmetic with the scheme "exact", so a census can judge that too. The sign of a zero is
// arbitrary, and so is the result of special operands.
func Bisect(f soft.Format, operands [4]uint64) [2]uint64 {
	a, b, c, d := uint32(operands[0]), uint32(operands[1]), uint32(operands[2]), uint32(operands[3])
	denominator := longSum(signedProduct(f, c, c), signedProduct(f, d, d))
	var quotient [2]uint64
	for part := range int32(2) {
		numerator := longSum(signedProduct(f, a, c), signedProduct(f, b, d))
		quotient[part] = uint64(bisectRatio(f, withSign(numerator, isNegative(numerator)), denominator))
		if isNegative(numerator) {
			quotient[part] |= 0x80
		}
		a, b = b, a^0x80
	}
	return quotient
}

// Bisected is Bisect in the form of a scheme.
func Bisected[T fp.Float](a, b, c, d T) (re, im T) {
	quotient := Bisect(soft.Format(fp.FormatOf[T]()), [4]uint64{fp.Bits(a), fp.Bits(b), fp.Bits(c), fp.Bits(d)})
	return fp.FromBits[T](quotient[0]), fp.FromBits[T](quotient[1])
}

// units returns a magnitude as a multiple of the smallest subnormal. A finite one is below 2^32. The encoding after
// the largest value gives the next point of the grid, which is what rounding compares with.
func units(f soft.Format, magnitude uint32) uint64 {
	binade := max(magnitude>>(f&31), 1) - 1
	return uint64(magnitude-binade<<(f&31)) << (binade & 63)
}

func signedProduct(f soft.Format, x, y uint32) long[uint64] {
	high, low := word.MulWide(uint32(units(f, x&127)), uint32(units(f, y&127)))
	return withSign(long[uint64]{0, uint64(high)<<32 | uint64(low)}, (x^y)&0x80 != 0)
}

// bisectRatio returns the magnitude nearest to numerator/denominator, both below 2^65.
func bisectRatio(f soft.Format, numerator, denominator long[uint64]) uint32 {
	// The midpoints between neighbours are whole numbers of half units.
	halfUnitsInOne := uint64(1) << (uint32(f.Bias()+f.FractionBits()) & 63)
	target := longTimes(numerator, halfUnitsInOne)
	var nearest uint32
	for bit := int32(6); bit >= 0; bit-- {
		candidate := nearest | 1<<uint32(bit&31)
		midpoint := longTimes(denominator, units(f, candidate-1)+units(f, candidate))
		// An odd candidate loses a tie.
		threshold := longSum(midpoint, long[uint64]{0, uint64(candidate & 1)})
		if candidate <= soft.Inf[uint32](f) && !isNegative(longSum(target, withSign(threshold, true))) {
			nearest = candidate
		}
	}
	return nearest
}

// longTimes returns x·n, where the high word of x is 0 or 1.
func longTimes(x long[uint64], n uint64) long[uint64] {
	product := longProduct(x.low, n)
	product.high += -x.high & n
	return product
}
