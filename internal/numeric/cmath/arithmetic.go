//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
)

// Neg returns −z.
func Neg[T fp.Float](re, im T) (T, T) { return -re, -im }

// Conj returns the complex conjugate.
func Conj[T fp.Float](re, im T) (T, T) { return re, -im }

// Proj returns z, unless it is infinite: every infinity becomes +∞ ± 0i, one point of the Riemann sphere.
func Proj[T fp.Float](re, im T) (T, T) {
	if eitherIsInf(re, im) {
		return fp.Inf[T](), fp.CopySign(0, im)
	}
	return re, im
}

// Add returns (a + bi) + (c + di).
func Add[T fp.Float](a, b, c, d T) (re, im T) { return a + c, b + d }

// Sub returns (a + bi) − (c + di).
func Sub[T fp.Float](a, b, c, d T) (re, im T) { return a - c, b - d }

// Abs returns |z|.
func Abs[T fp.Float](re, im T) T { return precise.Hypot(re, im) }

// Recip returns 1/z, as RealDiv does.
func Recip[T fp.Float](re, im T) (T, T) { return RealDiv(1, re, im) }

// In the forms below the real operand x is not promoted to x + 0i. That zero would turn a −0 into +0 when added, and
// an infinity into a NaN when multiplied. Addition and multiplication commute, so each needs one form.

// AddReal returns (a + bi) + x.
func AddReal[T fp.Float](a, b, x T) (re, im T) { return a + x, b }

// SubReal returns (a + bi) − x.
func SubReal[T fp.Float](a, b, x T) (re, im T) { return a - x, b }

// RealSub returns x − (c + di).
func RealSub[T fp.Float](x, c, d T) (re, im T) { return x - c, -d }

// MulReal returns (a + bi)·x.
func MulReal[T fp.Float](a, b, x T) (re, im T) { return T(a * x), T(b * x) }

// MulRealAdd returns (a + bi)·x + (e + fi), each part rounded once.
func MulRealAdd[T fp.Float](a, b, x, e, f T) (re, im T) { return fp.FMA(a, x, e), fp.FMA(b, x, f) }

// DivReal returns (a + bi)/x.
func DivReal[T fp.Float](a, b, x T) (re, im T) { return T(a / x), T(b / x) }

// RealDiv returns x/(c + di), each part rounded once. The parts have the signs of xc and −xd, even where they are
// zero, and an infinite quotient on an axis has a zero for its other part: 1/(0 + 0i) is ∞ − 0i.
func RealDiv[T fp.Float](x, c, d T) (re, im T) {
	re, im = divide.Exact(x, 0, c, d)
	return Unpromoted(x, c, d, re, im)
}

// Unpromoted makes x/(c + di) of re + im·i, the exact quotient of x + 0i, by undoing what that zero did.
func Unpromoted[T fp.Float](x, c, d, re, im T) (T, T) {
	switch {
	case fp.IsInf(re) && fp.IsZero(d):
		im = 0
	case fp.IsInf(im) && fp.IsZero(c):
		re = 0
	}
	return withSign(re, fp.SignBit(x) != fp.SignBit(c)), withSign(im, fp.SignBit(x) == fp.SignBit(d))
}
