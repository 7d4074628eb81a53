package core

import (
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/bracket"
	"github.com/argand/argand/internal/numeric/cmath"
)

// Pos returns +z, which is z.
func (z Complex[T]) Pos() Complex[T] { return z }

// Neg returns −z.
func (z Complex[T]) Neg() Complex[T] { return New(cmath.Neg(z.Re, z.Im)) }

// Add returns z + w.
func (z Complex[T]) Add(w Complex[T]) Complex[T] { return New(cmath.Add(z.Re, z.Im, w.Re, w.Im)) }

// Sub returns z − w.
func (z Complex[T]) Sub(w Complex[T]) Complex[T] { return New(cmath.Sub(z.Re, z.Im, w.Re, w.Im)) }

// Mul returns z·w with each part correctly rounded, so a part overflows only if its true value does, and z·w is w·z.
// Infinities and NaNs give what the example in C's Annex G does: an infinity times a nonzero number or an infinity is
// an infinity, though its other part may be a NaN.
func (z Complex[T]) Mul(w Complex[T]) (product Complex[T]) {
	// Written so that the method is just short enough to be inlined.
	product.Re, product.Im = bracket.Product(z.Re, z.Im, w.Re, w.Im)
	return
}

// MulAccurate is [Complex.Mul].
func (z Complex[T]) MulAccurate(w Complex[T]) (product Complex[T]) {
	product.Re, product.Im = bracket.Product(z.Re, z.Im, w.Re, w.Im)
	return
}

// MulAdd returns z·w + addend with each part correctly rounded. Infinities and NaNs give what Mul and then Add would,
// if the product could not overflow.
func (z Complex[T]) MulAdd(w, addend Complex[T]) Complex[T] {
	return New(bracket.ProductPlus(z.Re, z.Im, w.Re, w.Im, addend.Re, addend.Im))
}

// Div returns z/w with each part correctly rounded. [divide.Exact] says what zeros, infinities and NaNs give.
func (z Complex[T]) Div(w Complex[T]) Complex[T] {
	return New(divide.Exact(z.Re, z.Im, w.Re, w.Im))
}

// DivWith returns z/w by another scheme: a function of package divide such as [divide.Smith], the F32 or F64 of a
// [divide.Scheme], or your own.
func (z Complex[T]) DivWith(w Complex[T], scheme func(a, b, c, d T) (re, im T)) Complex[T] {
	return New(scheme(z.Re, z.Im, w.Re, w.Im))
}

// Recip returns 1/z with each part correctly rounded. The reciprocal of 0 + 0i is ∞ − 0i.
func (z Complex[T]) Recip() Complex[T] { return New(cmath.Recip(z.Re, z.Im)) }

// AddReal returns z + x, which is also x + z. Like the other operations with a real, it does not promote x to x + 0i,
// whose zero would turn a −0 into +0 when added, and an infinity into a NaN when multiplied.
func (z Complex[T]) AddReal(x T) Complex[T] { return New(cmath.AddReal(z.Re, z.Im, x)) }

// SubReal returns z − x.
func (z Complex[T]) SubReal(x T) Complex[T] { return New(cmath.SubReal(z.Re, z.Im, x)) }

// SubFromReal returns x − z.
func (z Complex[T]) SubFromReal(x T) Complex[T] { return New(cmath.RealSub(x, z.Re, z.Im)) }

// MulReal returns z·x, which is also x·z.
func (z Complex[T]) MulReal(x T) Complex[T] { return New(cmath.MulReal(z.Re, z.Im, x)) }

// MulRealAdd returns z·x + addend with each part correctly rounded.
func (z Complex[T]) MulRealAdd(x T, addend Complex[T]) Complex[T] {
	return New(cmath.MulRealAdd(z.Re, z.Im, x, addend.Re, addend.Im))
}

// DivReal returns z/x.
func (z Complex[T]) DivReal(x T) Complex[T] { return New(cmath.DivReal(z.Re, z.Im, x)) }

// DivIntoReal returns x/z with each part correctly rounded. The parts have the signs of x·Re and −x·Im, even where they
// are zero.
func (z Complex[T]) DivIntoReal(x T) Complex[T] { return New(cmath.RealDiv(x, z.Re, z.Im)) }

// AddAssign sets z to z + w.
func (z *Complex[T]) AddAssign(w Complex[T]) { *z = z.Add(w) }

// SubAssign sets z to z − w.
func (z *Complex[T]) SubAssign(w Complex[T]) { *z = z.Sub(w) }

// MulAssign sets z to z·w.
func (z *Complex[T]) MulAssign(w Complex[T]) { *z = z.Mul(w) }

// DivAssign sets z to z/w.
func (z *Complex[T]) DivAssign(w Complex[T]) { *z = z.Div(w) }

// AddRealAssign sets z to z + x.
func (z *Complex[T]) AddRealAssign(x T) { *z = z.AddReal(x) }

// SubRealAssign sets z to z − x.
func (z *Complex[T]) SubRealAssign(x T) { *z = z.SubReal(x) }

// MulRealAssign sets z to z·x.
func (z *Complex[T]) MulRealAssign(x T) { *z = z.MulReal(x) }

// DivRealAssign sets z to z/x.
func (z *Complex[T]) DivRealAssign(x T) { *z = z.DivReal(x) }

// AddMixed returns z + w in float64, whichever of them is the narrower. For a real operand or a [Narrow] one, widen
// with [Convert], which is exact.
func AddMixed[A, B fp.Float](z Complex[A], w Complex[B]) Complex[float64] {
	return Convert[float64](z).Add(Convert[float64](w))
}

// SubMixed returns z − w in float64, whichever of them is the narrower.
func SubMixed[A, B fp.Float](z Complex[A], w Complex[B]) Complex[float64] {
	return Convert[float64](z).Sub(Convert[float64](w))
}

// MulMixed returns z·w in float64, whichever of them is the narrower.
func MulMixed[A, B fp.Float](z Complex[A], w Complex[B]) Complex[float64] {
	return Convert[float64](z).Mul(Convert[float64](w))
}

// DivMixed returns z/w in float64, whichever of them is the narrower.
func DivMixed[A, B fp.Float](z Complex[A], w Complex[B]) Complex[float64] {
	return Convert[float64](z).Div(Convert[float64](w))
}

// EqualMixed reports whether z and w, of any two formats, are the same number. Neither is rounded.
func EqualMixed[Z Number[Z], W Number[W]](z Z, w W) bool { return z.Complex128() == w.Complex128() }
