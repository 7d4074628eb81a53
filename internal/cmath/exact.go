//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/soft"
)

// MulAccurate returns (a + bi)·(c + di), each part rounded once. It is integer code, so neither flushing nor
// contraction changes it. A part that underflows keeps its true sign, and one that is exactly zero is −0 only if both
// its terms are.
//
// Where an operand is infinite, Annex G applies: that operand is replaced by its direction and any other NaN by zero,
// and each part is ∞ times what the formula then gives. Otherwise a NaN spoils both parts.
func MulAccurate[T fp.Float](a, b, c, d T) (re, im T) {
	firstIsInf, secondIsInf := eitherIsInf(a, b), eitherIsInf(c, d)
	anyNaN := eitherIsNaN(a, b) || eitherIsNaN(c, d)
	a, b, c, d = standIn(a, firstIsInf), standIn(b, firstIsInf), standIn(c, secondIsInf), standIn(d, secondIsInf)
	re, im = sumOfProducts(a, c, negated(b), d), sumOfProducts(a, d, b, c)
	switch {
	case firstIsInf || secondIsInf:
		return timesInfinity(re), timesInfinity(im)
	case anyNaN:
		return fp.NaN[T](), fp.NaN[T]()
	}
	return re, im
}

// standIn returns a finite value for a part: ±1 for an infinity, and ±0 for a NaN or for a part beside an infinity.
func standIn[T fp.Float](part T, operandIsInf bool) T {
	switch {
	case fp.IsInf(part):
		return fp.CopySign(1, part)
	case operandIsInf || fp.IsNaN(part):
		return fp.CopySign(0, part)
	}
	return part
}

func timesInfinity[T fp.Float](x T) T {
	if fp.IsZero(x) {
		return fp.NaN[T]()
	}
	return fp.CopySign(fp.Inf[T](), x)
}

// Norm returns |z|², rounded once. It is +∞ if either part is infinite, even if the other is a NaN.
func Norm[T fp.Float](re, im T) T {
	switch {
	case eitherIsInf(re, im):
		return fp.Inf[T]()
	case eitherIsNaN(re, im):
		return fp.NaN[T]()
	}
	return sumOfProducts(re, re, im, im)
}

// sumOfProducts returns a·b + c·d with one rounding, for finite operands.
func sumOfProducts[T fp.Float](a, b, c, d T) T {
	f := soft.Format(fp.FormatOf[T]())
	if fp.IsF64[T]() {
		return fp.FromBits[T](soft.SumOfProducts(f, fp.Bits(a), fp.Bits(b), fp.Bits(c), fp.Bits(d)))
	}
	sum := soft.SumOfProducts(f, uint32(fp.Bits(a)), uint32(fp.Bits(b)), uint32(fp.Bits(c)), uint32(fp.Bits(d)))
	return fp.FromBits[T](uint64(sum))
}
