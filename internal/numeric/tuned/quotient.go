//argand:kernel

// Package tuned finds the correctly rounded f32 quotient on an adapter's own floats. It has three stages, each for what
// the one before cannot decide: floats on the operands as they are, floats on their significands, and soft.Quotient.
//
// Its proofs assume that +, − and × round to nearest even, and that nothing is moved across fp.Keep. They allow
// subnormals to be flushed, zeros to lose their signs, sums to be contracted and reassociated, and ÷ to err by 2.5 ulp.
package tuned

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
)

// The fields of an f32.
const (
	fractionBits = 23
	bias         = 127
	minNormal    = 1 << fractionBits
	infinity     = 0xff << fractionBits
	signMask     = 1 << 31
)

// Quotient is divide.Exact on the encodings of f32, with the same bits for all operands.
func Quotient(a, b, c, d uint32) (re, im uint32) {
	decided := false
	if areModerate(a, b, c, d) {
		re, im, decided = moderate(a, b, c, d)
	}
	if !decided {
		if re, im, decided = rescaled(a, b, c, d); !decided {
			re, im = soft.Quotient(soft.Format(fp.F32), a, b, c, d)
		}
	}
	return re, im
}

// areModerate reports whether each part is zero or within [2^−32, 2^32), and the divisor is not zero.
func areModerate(a, b, c, d uint32) bool {
	const low, high = (bias - 32) << (fractionBits + 1), (bias + 32) << (fractionBits + 1)
	// Doubling an encoding drops its sign. Less one, a zero wraps round to the top.
	a, b, c, d = a<<1, b<<1, c<<1, d<<1
	divisorSize := max(c, d)
	return max(a, b, divisorSize) < high && min(a-1, b-1, c-1, d-1) >= low-1 && divisorSize != 0
}

// moderate is the first stage. Nothing in it overflows, as products are below 2^64 and the quotient below 2^65.
func moderate(a, b, c, d uint32) (re, im uint32, decided bool) {
	by := newDivisor(value(c), value(d))
	// From this size on, the heads of a numerator and of its quotient are both above 2^−75.
	least := fp.MulAdd(by.head, floor, floor)
	re, reDecided := moderatePart(a, c, b, d, by, least)
	im, imDecided := moderatePart(b, c, a^signMask, d, by, least)
	return re, im, reDecided && imDecided
}

// floor is the 2^−75 that divide needs, and 2^−12 of it more: the size made from it errs by 2u, and a quotient's head by
// 6u. Far below it the doubt underflows, and the ends of an enclosure then agree whatever the truth is.
const floor = 0x1.001p-75

// moderatePart returns (xy + vw) / D.
func moderatePart(x, y, v, w uint32, by divisor, least float32) (part uint32, decided bool) {
	numerator := sumOfProducts(value(x), value(y), value(v), value(w))
	rounded, agreed := by.divide(numerator).rounded()
	part = encoding(rounded)
	isZero := numerator.Head == 0
	if isZero {
		part = zeroOf(x, y, v, w)
	}
	return part, isZero || agreed && fp.Abs(numerator.Head) >= least
}

// zeroOf returns xy + vw where that is exactly zero. Terms that cancel differ in sign, so it is −0 only if both are.
func zeroOf(x, y, v, w uint32) uint32 { return (x ^ y) & (v ^ w) & signMask }

func value(x uint32) float32    { return fp.FromBits[float32](uint64(x)) }
func encoding(x float32) uint32 { return uint32(fp.Bits(x)) }
