//argand:kernel

package reduce

import (
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// DigitBits is the width of the digits in which a GPU adds. Half of an atomic i32 is left for the carries.
const DigitBits = 16

// The flags say what a sum's digits cannot: which signs its terms had, and which of them were not finite.
const (
	positive uint32 = 1 << iota
	negative
	plusInfinity
	minusInfinity
	notANumber
)

// NotFinite is the least of the flags that a finite term lacks.
const NotFinite = plusInfinity

// A Term is ±(high, low)·2^exponent, where the significand has at most twice the format's precision. The significand
// of a term that is not finite is zero.
type Term struct {
	low, high  uint64
	exponent   int32
	flags      uint32
	isNegative bool
}

// TermOf returns x·y exactly, or its negative.
func TermOf[W word.Word](f soft.Format, x, y W, negate bool) Term {
	unused := word.Size[W]() - 2 - f.FractionBits()
	xSignificand, xExponent := soft.Unpack(f, soft.Abs(f, x))
	ySignificand, yExponent := soft.Unpack(f, soft.Abs(f, y))
	high, low := word.MulWide(xSignificand>>uint32(unused), ySignificand>>uint32(unused))
	term := Term{uint64(low), uint64(high), xExponent + yExponent + 2*unused, positive, soft.SignBit(f, x^y) != negate}
	if word.Size[W]() == 32 {
		term.low, term.high = uint64(high)<<32|uint64(low), 0
	}
	if !soft.IsFinite(f, x) || !soft.IsFinite(f, y) {
		term.low, term.high, term.flags = 0, 0, plusInfinity
	}
	if term.isNegative {
		term.flags <<= 1
	}
	if soft.IsNaN(f, x) || soft.IsNaN(f, y) || term.flags >= plusInfinity && (soft.IsZero(f, x) || soft.IsZero(f, y)) {
		term.flags = notANumber
	}
	return term
}

// FlagsOfProduct returns which infinities each part of (a ± bi)·(c + di) has, as flags: both for a NaN. Its four terms
// cannot tell, since the product keeps an infinity where both of their sums are NaN.
func FlagsOfProduct[W word.Word](f soft.Format, a, b, c, d W, conjugate bool) (re, im uint32) {
	re, im = soft.InfinitiesOfProduct(f, a, word.Select(b, soft.Neg(f, b), conjugate), c, d)
	return re * plusInfinity, im * plusInfinity
}
