//argand:kernel

// Package cfast is the fast tier of the complex functions: short f32 formulas on WGSL's built-ins, for graphics.
//
// They take the same branches as package cmath, but promise only what a picture needs: for 2^−6 ≤ |z| ≤ 2^6, and away
// from poles and branch points, an error that is small beside max(1, |result|), as far as the adapter's built-ins are
// good. Infinities, NaNs and the sign of a zero get no care, so a point on a cut belongs to the side above it, or to its
// right on a vertical cut.
package cfast

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/builtin"
)

const (
	pi     = 3.141592653589793
	log10E = 0.4342944819032518
)

// Mul returns (a + bi)·(c + di).
func Mul(a, b, c, d float32) (re, im float32) {
	return float32(a*c) - float32(b*d), float32(a*d) + float32(b*c)
}

// Div returns (a + bi)/(c + di) by the textbook formula.
func Div(a, b, c, d float32) (re, im float32) {
	x, y := Mul(a, b, c, -d)
	norm := Norm(c, d)
	return x / norm, y / norm
}

// Recip returns 1/z.
func Recip(re, im float32) (float32, float32) {
	norm := Norm(re, im)
	return re / norm, -im / norm
}

// Norm returns |z|².
func Norm(re, im float32) float32 { return float32(re*re) + float32(im*im) }

// Abs returns |z|.
func Abs(re, im float32) float32 { return fp.Sqrt(Norm(re, im)) }

// Arg returns the angle from the positive real axis, in (−π, π].
func Arg(re, im float32) float32 {
	// WGSL promises nothing of atan2 where either argument is zero.
	switch {
	case im == 0 && re < 0:
		return pi
	case im == 0:
		return 0
	case re == 0:
		return signOf(pi/2, im)
	}
	return builtin.Atan2(im, re)
}

// signOf returns x, negated where sign is below zero.
func signOf(x, sign float32) float32 {
	if sign < 0 {
		return -x
	}
	return x
}

// Polar returns r·(cos θ + i·sin θ).
func Polar(r, theta float32) (re, im float32) {
	return float32(r * builtin.Cos(theta)), float32(r * builtin.Sin(theta))
}

// Exp returns e^z.
func Exp(re, im float32) (float32, float32) { return Polar(builtin.Exp(re), im) }

// Log returns the natural logarithm.
func Log(re, im float32) (float32, float32) {
	return float32(0.5 * builtin.Log(Norm(re, im))), Arg(re, im)
}

// Log10 returns Log divided by ln 10.
func Log10(re, im float32) (float32, float32) {
	x, y := Log(re, im)
	return float32(x * log10E), float32(y * log10E)
}

// Sqrt returns the square root whose real part is not negative.
func Sqrt(re, im float32) (float32, float32) {
	larger := fp.Sqrt(0.5 * (Abs(re, im) + fp.Abs(re)))
	smaller := 0.5 * fp.Abs(im) / max(larger, fp.MinNormal[float32]())
	if re < 0 {
		return smaller, signOf(larger, im)
	}
	return larger, signOf(smaller, im)
}

// Pow returns (a + bi)^(c + di). Any power of zero is zero, except the zeroth.
func Pow(a, b, c, d float32) (re, im float32) {
	if a == 0 && b == 0 {
		if c == 0 && d == 0 {
			return 1, 0
		}
		return 0, 0
	}
	x, y := Log(a, b)
	x, y = Mul(x, y, c, d)
	return Exp(x, y)
}

// PowReal returns (a + bi)^x.
func PowReal(a, b, x float32) (re, im float32) { return Pow(a, b, x, 0) }
