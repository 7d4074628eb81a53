package core

import (
	"github.com/argand/argand/internal/numeric/cmath"
	"github.com/argand/argand/internal/numeric/single"
)

// Conj returns the complex conjugate.
func (z Complex[T]) Conj() Complex[T] { return New(cmath.Conj(z.Re, z.Im)) }

// Proj returns z, unless it is infinite: every infinity becomes +∞ ± 0i, one point of the Riemann sphere.
func (z Complex[T]) Proj() Complex[T] { return New(cmath.Proj(z.Re, z.Im)) }

// Abs returns |z|, within 1 step. It overflows only if that value does.
func (z Complex[T]) Abs() T { return single.Abs(z.Re, z.Im) }

// Norm returns |z|², correctly rounded.
func (z Complex[T]) Norm() T { return cmath.Norm(z.Re, z.Im) }

// Arg returns the angle from the positive real axis, in [−π, π], with the sign of Im, within 1 step.
func (z Complex[T]) Arg() T { return single.Arg(z.Re, z.Im) }

// Polar returns the modulus and the angle of z, the inverse of the function [Polar].
func (z Complex[T]) Polar() (r, theta T) { return z.Abs(), z.Arg() }

// Pow returns z^w = exp(w·log z). Anything to the power 0 is 1.
//
// With u the unit roundoff, 2^−24 or 2^−53, the normwise relative error is at most (2 + 256u·|w|·|log z|)·u where the
// result neither overflows nor underflows.
//
// A small part keeps its digits and its sign where z is near an axis: (−2 + 1e-100i)³ is −8 + 1.2e-99i. For a whole w
// from −64 to 64, each part is within 4 steps unless it cancels, to less than 2^−10·min(1, |wθ|) of the modulus, θ being
// z's angle from the nearest axis. On an axis a zero part has the sign of that limit, so (−2 + 0i)² is 4 − 0i, as z·z is.
func (z Complex[T]) Pow(w Complex[T]) Complex[T] { return New(single.Pow(z.Re, z.Im, w.Re, w.Im)) }

// PowReal returns z^x, as [Complex.Pow] does.
func (z Complex[T]) PowReal(x T) Complex[T] { return New(single.PowReal(z.Re, z.Im, x)) }
