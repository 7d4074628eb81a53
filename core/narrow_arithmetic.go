package core

import (
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/internal/cmath"
	"github.com/argand/argand/internal/soft"
)

// One real operation on narrow values may be done in float64 and rounded again: with more than twice the precision and
// two bits, and no overflow or underflow, the second rounding gives what a single one would. A complex product or
// quotient is several operations, so those are done on the encodings.

func (z Narrow[E]) float64s() Complex[float64] { return Convert[float64](z) }

// operand returns x rounded to z's format.
func (z Narrow[E]) operand(x float64) float64 { return z.format().Float64(z.format().FromFloat64(x)) }

// Pos returns +z, which is z.
func (z Narrow[E]) Pos() Narrow[E] { return z }

// Neg returns −z.
func (z Narrow[E]) Neg() Narrow[E] {
	return z.withEncodings(z.format().Neg(uint64(z.re)), z.format().Neg(uint64(z.im)))
}

// Conj returns the complex conjugate.
func (z Narrow[E]) Conj() Narrow[E] { return Narrow[E]{z.re, z.Neg().im} }

// Add returns z + w.
func (z Narrow[E]) Add(w Narrow[E]) Narrow[E] { return ToNarrow[E](z.float64s().Add(w.float64s())) }

// Sub returns z − w.
func (z Narrow[E]) Sub(w Narrow[E]) Narrow[E] { return ToNarrow[E](z.float64s().Sub(w.float64s())) }

// Mul returns z·w. [Complex.Mul] says what infinities and NaNs give.
func (z Narrow[E]) Mul(w Narrow[E]) Narrow[E] {
	re, im := soft.Product(soft.Format(z.format()), uint32(z.re), uint32(z.im), uint32(w.re), uint32(w.im))
	return Narrow[E]{E(re), E(im)}
}

// MulAdd returns z·w + addend. [Complex.MulAdd] says what infinities and NaNs give.
func (z Narrow[E]) MulAdd(w, addend Narrow[E]) Narrow[E] {
	re, im := soft.ProductPlus(soft.Format(z.format()),
		uint32(z.re), uint32(z.im), uint32(w.re), uint32(w.im), uint32(addend.re), uint32(addend.im))
	return Narrow[E]{E(re), E(im)}
}

// Div returns z/w. [divide.Exact] says what zeros, infinities and NaNs give.
func (z Narrow[E]) Div(w Narrow[E]) Narrow[E] {
	return z.withEncodings(divide.ExactBits(z.format(), uint64(z.re), uint64(z.im), uint64(w.re), uint64(w.im)))
}

// Recip returns 1/z.
func (z Narrow[E]) Recip() Narrow[E] { return z.DivIntoReal(1) }

// AddReal returns z + x, which is also x + z. As with [Complex.AddReal], x is not promoted to x + 0i.
func (z Narrow[E]) AddReal(x float64) Narrow[E] {
	return ToNarrow[E](z.float64s().AddReal(z.operand(x)))
}

// SubReal returns z − x.
func (z Narrow[E]) SubReal(x float64) Narrow[E] {
	return ToNarrow[E](z.float64s().SubReal(z.operand(x)))
}

// SubFromReal returns x − z.
func (z Narrow[E]) SubFromReal(x float64) Narrow[E] {
	return ToNarrow[E](z.float64s().SubFromReal(z.operand(x)))
}

// MulReal returns z·x, which is also x·z.
func (z Narrow[E]) MulReal(x float64) Narrow[E] {
	return ToNarrow[E](z.float64s().MulReal(z.operand(x)))
}

// DivReal returns z/x.
func (z Narrow[E]) DivReal(x float64) Narrow[E] {
	return ToNarrow[E](z.float64s().DivReal(z.operand(x)))
}

// DivIntoReal returns x/z, with the signs that [Complex.DivIntoReal] gives.
func (z Narrow[E]) DivIntoReal(x float64) Narrow[E] {
	dividend := NewNarrow[E](x, 0)
	quotient := dividend.Div(z)
	return NewNarrow[E](cmath.Unpromoted(dividend.Real(), z.Real(), z.Imag(), quotient.Real(), quotient.Imag()))
}

// AddAssign sets z to z + w.
func (z *Narrow[E]) AddAssign(w Narrow[E]) { *z = z.Add(w) }

// SubAssign sets z to z − w.
func (z *Narrow[E]) SubAssign(w Narrow[E]) { *z = z.Sub(w) }

// MulAssign sets z to z·w.
func (z *Narrow[E]) MulAssign(w Narrow[E]) { *z = z.Mul(w) }

// DivAssign sets z to z/w.
func (z *Narrow[E]) DivAssign(w Narrow[E]) { *z = z.Div(w) }

// AddRealAssign sets z to z + x.
func (z *Narrow[E]) AddRealAssign(x float64) { *z = z.AddReal(x) }

// SubRealAssign sets z to z − x.
func (z *Narrow[E]) SubRealAssign(x float64) { *z = z.SubReal(x) }

// MulRealAssign sets z to z·x.
func (z *Narrow[E]) MulRealAssign(x float64) { *z = z.MulReal(x) }

// DivRealAssign sets z to z/x.
func (z *Narrow[E]) DivRealAssign(x float64) { *z = z.DivReal(x) }
