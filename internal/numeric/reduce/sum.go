// Package reduce holds the running sums and products behind core's reductions, and the kernel code with which a GPU
// does its share of them. Either way the results have the same bits.
package reduce

import (
	"math"
	"math/bits"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
)

// A fixed-point number wide enough for any product of two float64 values, from 2^−2148 up to 2^2048, and for the carries
// of 2^64 of them.
const (
	lowestExponent = -2 * 1074
	limbBits       = 32
	limbMask       = 1<<limbBits - 1
	limbCount      = (2*1024+64-lowestExponent)/limbBits + 1

	// A deposit adds less than 2^32 to a limb, so an int64 has room for this many between carries.
	depositsPerCarry = 1 << 30
)

// Sum adds float64 values and products of them without rounding, so their order cannot matter.
type Sum struct {
	limbs     [limbCount]int64 // limb i is worth 2^(lowestExponent + 32i)
	deposits  int
	nonFinite float64 // the IEEE sum of the terms that are not finite
	hasSign   [2]bool // whether any term was positive, and any negative: a sum of nothing but −0 is −0
}

func (s *Sum) Add(x float64) {
	if !fp.IsFinite(x) {
		s.nonFinite += x
		return
	}
	s.deposit(split(x))
}

func (s *Sum) AddProduct(x, y float64) {
	if !fp.IsFinite(x) || !fp.IsFinite(y) {
		s.nonFinite += float64(x * y)
		return
	}
	xSign, xSignificand, xExponent := split(x)
	ySign, ySignificand, yExponent := split(y)
	high, low := bits.Mul64(xSignificand, ySignificand)
	s.deposit(xSign^ySign, low, xExponent+yExponent)
	s.deposit(xSign^ySign, high, xExponent+yExponent+64)
}

// split returns a finite x as (−1)^sign·significand·2^exponent.
func split(x float64) (sign, significand uint64, exponent int) {
	encoding := math.Float64bits(x)
	magnitude := encoding &^ (1 << 63)
	binade := max(magnitude>>52, 1) - 1
	return encoding >> 63, magnitude - binade<<52, int(binade) - 1074
}

func (s *Sum) deposit(sign, significand uint64, exponent int) {
	position := uint(exponent - lowestExponent)
	limbs, shift := s.limbs[position/limbBits:][:3], position%limbBits
	unit := 1 - 2*int64(sign)
	limbs[0] += unit * int64(significand<<shift&limbMask)
	limbs[1] += unit * int64(significand<<shift>>limbBits)
	limbs[2] += unit * int64(significand>>(64-shift))
	s.hasSign[sign] = true
	if s.deposits++; s.deposits == depositsPerCarry {
		s.carry()
	}
}

// carry leaves every limb in [0, 2^32) but the top one, which takes the sign of the sum.
func (s *Sum) carry() {
	for i := range limbCount - 1 {
		s.limbs[i+1] += s.limbs[i] >> limbBits
		s.limbs[i] &= limbMask
	}
	s.deposits = 0
}

// signIsOpen reports whether the sum is zero, and no term is known to be positive. Without one no limb has cancelled.
func (s *Sum) signIsOpen() bool { return !s.hasSign[0] && s.limbs == [limbCount]int64{} }

func (s *Sum) merge(other *Sum) {
	if s.deposits+other.deposits >= depositsPerCarry-1 {
		s.carry()
		other.carry()
	}
	for i, limb := range &other.limbs {
		s.limbs[i] += limb
	}
	s.deposits += other.deposits + 1
	s.nonFinite += other.nonFinite
	s.hasSign = [2]bool{s.hasSign[0] || other.hasSign[0], s.hasSign[1] || other.hasSign[1]}
}

// Round returns the encoding in f of the sum, rounded once to nearest.
func (s *Sum) Round(f fp.Format) uint64 { return s.RoundUnder(f, fp.Nearest) }

// RoundUnder is Round under any rounding. It works on a copy, so the sum can go on. Rounding down makes −0 of terms that
// cancel, unless they came from [AddSlices], which notes only the signs that matter to the other directions.
func (s Sum) RoundUnder(f fp.Format, rounding fp.Rounding) uint64 {
	if s.nonFinite != 0 {
		return f.With(rounding).FromFloat64(s.nonFinite)
	}
	s.carry()
	negative := s.limbs[limbCount-1] < 0
	if negative {
		for i := range s.limbs {
			s.limbs[i] = -s.limbs[i]
		}
		s.carry()
	}
	significand, exponent := s.leadingBits()
	if significand == 0 {
		negative = s.hasSign[1] && (!s.hasSign[0] || rounding.Direction() == fp.Down)
	}
	return roundSigned(f, rounding, negative, significand, int32(exponent))
}

// roundSigned returns the encoding of ±significand·2^exponent.
func roundSigned(f fp.Format, rounding fp.Rounding, negative bool, significand uint64, exponent int32) uint64 {
	if direction := rounding.Direction(); negative && (direction == fp.Up || direction == fp.Down) {
		rounding ^= fp.Up ^ fp.Down
	}
	magnitude := soft.Round(soft.Format(f)|soft.Format(rounding), significand, exponent)
	if negative {
		return f.Neg(magnitude)
	}
	return magnitude
}

// leadingBits cuts a carried sum that is not negative to 64 bits, the last one set if that is inexact.
func (s *Sum) leadingBits() (significand uint64, exponent int) {
	top := limbCount - 1
	for top > 2 && s.limbs[top] == 0 {
		top--
	}
	shift := bits.LeadingZeros32(uint32(s.limbs[top]))
	third := uint64(s.limbs[top-2]) << shift
	significand = (uint64(s.limbs[top])<<limbBits|uint64(s.limbs[top-1]))<<shift | third>>limbBits
	lost := third & limbMask
	for _, limb := range s.limbs[:top-2] {
		lost |= uint64(limb)
	}
	return significand | min(lost, 1), lowestExponent + (top-1)*limbBits - shift
}

// AddDigits adds what a GPU made of some terms: the union of their flags, and signed digits of DigitBits each, the first
// of which is worth 2^lowest.
func (s *Sum) AddDigits(flags uint32, digits []int32, lowest int) {
	for flag, x := range [...]float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN()} {
		if flags>>flag&1 != 0 {
			s.Add(x)
		}
	}
	for i, digit := range digits {
		if digit != 0 {
			s.deposit(uint64(uint32(digit)>>31), uint64(max(int64(digit), -int64(digit))), lowest+i*DigitBits)
		}
	}
}

// ComplexSum is a Sum for each part.
type ComplexSum [2]Sum

func (s *ComplexSum) Add(z complex128) {
	s[0].Add(real(z))
	s[1].Add(imag(z))
}

// AddProduct adds z·w. If an operand is not finite neither part is, and they are those of [soft.Product].
func (s *ComplexSum) AddProduct(z, w complex128) {
	if !fp.IsFinite(real(z)) || !fp.IsFinite(imag(z)) || !fp.IsFinite(real(w)) || !fp.IsFinite(imag(w)) {
		re, im := soft.Product(soft.Format(fp.F64), fp.Bits(real(z)), fp.Bits(imag(z)), fp.Bits(real(w)), fp.Bits(imag(w)))
		s.Add(complex(fp.FromBits[float64](re), fp.FromBits[float64](im)))
		return
	}
	s[0].AddProduct(real(z), real(w))
	s[0].AddProduct(-imag(z), imag(w))
	s[1].AddProduct(real(z), imag(w))
	s[1].AddProduct(imag(z), real(w))
}

func (s *ComplexSum) merge(other *ComplexSum) {
	s[0].merge(&other[0])
	s[1].merge(&other[1])
}

// Round returns the encodings in f of the parts, each rounded once.
func (s *ComplexSum) Round(f fp.Format) (re, im uint64) { return s[0].Round(f), s[1].Round(f) }
