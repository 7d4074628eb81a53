package core

import "github.com/argand/argand/internal/cmath"

// Conj returns the complex conjugate.
func (z Complex[T]) Conj() Complex[T] { return New(cmath.Conj(z.Re, z.Im)) }

// Proj returns z, unless it is infinite: every infinity becomes +∞ ± 0i, one point of the Riemann sphere.
func (z Complex[T]) Proj() Complex[T] { return New(cmath.Proj(z.Re, z.Im)) }

// Abs returns |z|, within 1 step. It overflows only if that value does.
func (z Complex[T]) Abs() T { return cmath.Abs(z.Re, z.Im) }

// Norm returns |z|², correctly rounded.
func (z Complex[T]) Norm() T { return cmath.Norm(z.Re, z.Im) }

// Arg returns the angle from the positive real axis, in [−π, π], with the sign of Im.
func (z Complex[T]) Arg() T { return cmath.Arg(z.Re, z.Im) }

// Polar returns the modulus and the angle of z, the inverse of the function [Polar].
func (z Complex[T]) Polar() (r, theta T) { return z.Abs(), z.Arg() }

// Sqrt returns the square root whose real part is not negative. The cut is the negative real axis.
//
// Like each function of its kind below, it is within 4 steps of the correctly rounded value in each part, and on a cut
// the sign of the zero part chooses the side: √(−4 + 0i) is 2i, and √(−4 − 0i) is −2i.
func (z Complex[T]) Sqrt() Complex[T] { return New(cmath.Sqrt(z.Re, z.Im)) }

// Exp returns e^z.
func (z Complex[T]) Exp() Complex[T] { return New(cmath.Exp(z.Re, z.Im)) }

// Log returns the natural logarithm, whose imaginary part is [Complex.Arg]. The cut is the negative real axis.
func (z Complex[T]) Log() Complex[T] { return New(cmath.Log(z.Re, z.Im)) }

// Log10 returns the natural logarithm divided by ln 10.
func (z Complex[T]) Log10() Complex[T] { return New(cmath.Log10(z.Re, z.Im)) }

// Pow returns z^w = exp(w·log z). Anything to the power 0 is 1.
//
// With u the unit roundoff, 2^−24 or 2^−53, the normwise relative error is at most (2 + 256u·|w|·|log z|)·u where the
// result neither overflows nor underflows.
//
// A small part keeps its digits and its sign where z is near an axis: (−2 + 1e-100i)³ is −8 + 1.2e-99i. For a whole w
// from −64 to 64, each part is within 4 steps unless it cancels, to less than 2^−10·min(1, |wθ|) of the modulus, θ being
// z's angle from the nearest axis. On an axis a zero part has the sign of that limit, so (−2 + 0i)² is 4 − 0i, as z·z is.
func (z Complex[T]) Pow(w Complex[T]) Complex[T] { return New(cmath.Pow(z.Re, z.Im, w.Re, w.Im)) }

// PowReal returns z^x, as [Complex.Pow] does.
func (z Complex[T]) PowReal(x T) Complex[T] { return New(cmath.PowReal(z.Re, z.Im, x)) }

// Sin returns the sine.
func (z Complex[T]) Sin() Complex[T] { return New(cmath.Sin(z.Re, z.Im)) }

// Cos returns the cosine.
func (z Complex[T]) Cos() Complex[T] { return New(cmath.Cos(z.Re, z.Im)) }

// Tan returns the tangent.
func (z Complex[T]) Tan() Complex[T] { return New(cmath.Tan(z.Re, z.Im)) }

// Sinh returns the hyperbolic sine.
func (z Complex[T]) Sinh() Complex[T] { return New(cmath.Sinh(z.Re, z.Im)) }

// Cosh returns the hyperbolic cosine.
func (z Complex[T]) Cosh() Complex[T] { return New(cmath.Cosh(z.Re, z.Im)) }

// Tanh returns the hyperbolic tangent.
func (z Complex[T]) Tanh() Complex[T] { return New(cmath.Tanh(z.Re, z.Im)) }

// Asin returns the inverse sine, whose real part is in [−π/2, π/2]. The cuts are the real axis outside [−1, 1].
func (z Complex[T]) Asin() Complex[T] { return New(cmath.Asin(z.Re, z.Im)) }

// Acos returns the inverse cosine, whose real part is in [0, π]. The cuts are the real axis outside [−1, 1].
func (z Complex[T]) Acos() Complex[T] { return New(cmath.Acos(z.Re, z.Im)) }

// Atan returns the inverse tangent, whose real part is in [−π/2, π/2]. The cuts are the imaginary axis outside [−i, i].
func (z Complex[T]) Atan() Complex[T] { return New(cmath.Atan(z.Re, z.Im)) }

// Asinh returns the inverse hyperbolic sine, whose imaginary part is in [−π/2, π/2]. The cuts are the imaginary axis
// outside [−i, i].
func (z Complex[T]) Asinh() Complex[T] { return New(cmath.Asinh(z.Re, z.Im)) }

// Acosh returns the inverse hyperbolic cosine, whose real part is not negative and whose imaginary part is in [−π, π].
// The cut is the real axis left of 1.
func (z Complex[T]) Acosh() Complex[T] { return New(cmath.Acosh(z.Re, z.Im)) }

// Atanh returns the inverse hyperbolic tangent, whose imaginary part is in [−π/2, π/2]. The cuts are the real axis
// outside [−1, 1].
func (z Complex[T]) Atanh() Complex[T] { return New(cmath.Atanh(z.Re, z.Im)) }
