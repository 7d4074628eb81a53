//argand:kernel

package study

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// CensusWidth is the most bits of a format whose quadruples can be numbered in 32.
const CensusWidth = 8

// A census numbers the quadruples of a format so that each run of OrbitSize differs only by changes of sign that the
// quotient follows: the low three bits of the index choose among these.
const (
	NegateDividend = 1
	NegateDivisor  = 2
	Conjugate      = 4 // both operands
	OrbitSize      = 8
)

// Quadruple returns the operands with this index. Above the low three bits come d's own sign, and then the magnitudes
// of d, c, b and a.
func Quadruple(f soft.Format, index uint32) [4]uint64 {
	bits := uint32(f.ExponentBits()+f.FractionBits()) & 7
	mask, dividend, divisor, conjugate := uint32(1)<<bits-1, index&1, index>>1&1, index>>2&1
	return [4]uint64{
		uint64(index>>((4+3*bits)&31)&mask | dividend<<bits),
		uint64(index>>((4+2*bits)&31)&mask | (dividend^conjugate)<<bits),
		uint64(index>>((4+bits)&31)&mask | divisor<<bits),
		uint64(index>>4&mask | (divisor^conjugate^index>>3&1)<<bits),
	}
}

// Bisect returns the correctly rounded quotient in a format of up to 8 bits, by a search among the encodings that compares
// exact integers. It shares no arithmetic with the scheme "exact", so a census can judge that too. The sign of a zero is
// arbitrary, and so is the result of special operands.
func Bisect(f soft.Format, operands [4]uint64) [2]uint64 {
	a, b := dyadicOf(f, uint32(operands[0])), dyadicOf(f, uint32(operands[1]))
	c, d := dyadicOf(f, uint32(operands[2])), dyadicOf(f, uint32(operands[3]))
	bigSquare, smallSquare := inOrder(c.times(c), d.times(d))
	var quotient [2]uint64
	for part := range int32(2) {
		big, small := inOrder(a.times(c), b.times(d))
		isNegative := big.plus(small).digits < 0
		// The midpoints between neighbours are whole numbers of half units.
		halfUnitsInOne := dyadic{word.Select[int32](1, -1, isNegative), f.Bias() + f.FractionBits()}
		nearest := bisectRatio(f, big.times(halfUnitsInOne), small.times(halfUnitsInOne), bigSquare, smallSquare)
		quotient[part] = uint64(word.Select(nearest, soft.Neg(f, nearest), isNegative))
		a, b = b, dyadic{-a.digits, a.exponent}
	}
	return quotient
}

// Bisected is Bisect in the form of a scheme.
func Bisected[T fp.Float](a, b, c, d T) (re, im T) {
	quotient := Bisect(soft.Format(fp.FormatOf[T]()), [4]uint64{fp.Bits(a), fp.Bits(b), fp.Bits(c), fp.Bits(d)})
	return fp.FromBits[T](quotient[0]), fp.FromBits[T](quotient[1])
}

// A dyadic is digits·2^exponent. A value has at most 6 bits of digits and a midpoint 7, so a term here has at most 19.
type dyadic struct{ digits, exponent int32 }

// dyadicOf returns a value as a multiple of the smallest subnormal.
func dyadicOf(f soft.Format, x uint32) dyadic {
	magnitude := x &^ soft.SignMask[uint32](f)
	binade := max(magnitude>>(f&31), 1) - 1
	digits := int32(magnitude - binade<<(f&31))
	return dyadic{word.Select(digits, -digits, x != magnitude), int32(binade)}
}

func (x dyadic) times(y dyadic) dyadic { return dyadic{x.digits * y.digits, x.exponent + y.exponent} }

func inOrder(x, y dyadic) (higher, lower dyadic) {
	if x.exponent < y.exponent {
		x, y = y, x
	}
	return x, y
}

// plus adds a term whose exponent is not higher. The sum is exact until it reaches 2^22 of that term's units. From there
// only its sign is right, which three more terms cannot change.
func (x dyadic) plus(term dyadic) dyadic {
	room := max(word.LeadingZeros(uint32(max(x.digits, -x.digits)))-9, 0)
	return dyadic{x.digits<<uint32(min(x.exponent-term.exponent, room)&31) + term.digits, term.exponent}
}

// bisectRatio returns the encoding nearest to (big + small)/(bigSquare + smallSquare) half units, which is not negative.
func bisectRatio(f soft.Format, big, small, bigSquare, smallSquare dyadic) uint32 {
	var nearest uint32
	for bit := int32(CensusWidth - 1); bit >= 0; bit-- {
		candidate := nearest | 1<<uint32(bit&31)
		if candidate > soft.Inf[uint32](f) {
			continue
		}
		below := dyadicOf(f, candidate-1)
		lessMidpoint := dyadic{-2*below.digits - 1, below.exponent}
		first, second := inOrder(big, bigSquare.times(lessMidpoint))
		third, fourth := inOrder(small, smallSquare.times(lessMidpoint))
		second, third = inOrder(second, third)
		// An odd candidate loses a tie.
		if first.plus(second).plus(third).plus(fourth).digits >= int32(candidate&1) {
			nearest = candidate
		}
	}
	return nearest
}
