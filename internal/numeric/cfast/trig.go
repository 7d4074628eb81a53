//argand:kernel

package cfast

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/builtin"
)

// Sinh returns the hyperbolic sine.
func Sinh(re, im float32) (float32, float32) {
	return float32(builtin.Sinh(re) * builtin.Cos(im)), float32(builtin.Cosh(re) * builtin.Sin(im))
}

// Cosh returns the hyperbolic cosine.
func Cosh(re, im float32) (float32, float32) {
	return float32(builtin.Cosh(re) * builtin.Cos(im)), float32(builtin.Sinh(re) * builtin.Sin(im))
}

// Tanh returns the hyperbolic tangent.
//
// Past 20 the result is ±1 to f32's precision, and the squares would soon overflow. Near 0, WGSL's sinh has only an
// absolute error, so there this sums its series.
func Tanh(re, im float32) (float32, float32) {
	x := min(max(re, -20), 20)
	t := x * x
	sinhX := builtin.Sinh(x)
	if t < 0.25 {
		sinhX = x + float32(x*t*(1.0/6+float32(t*(1.0/120+float32(t*(1.0/5040))))))
	}
	square, cosY := float32(sinhX*sinhX), builtin.Cos(im)
	divisor := square + float32(cosY*cosY)
	return sinhX * fp.Sqrt(1+square) / divisor, builtin.Sin(im) * cosY / divisor
}

// Sin returns the sine.
func Sin(re, im float32) (float32, float32) {
	y, x := Sinh(im, re)
	return x, y
}

// Cos returns the cosine.
func Cos(re, im float32) (float32, float32) { return Cosh(-im, re) }

// Tan returns the tangent.
func Tan(re, im float32) (float32, float32) {
	y, x := Tanh(im, re)
	return x, y
}

// Asin returns the inverse sine.
func Asin(re, im float32) (float32, float32) {
	// Kahan's product of two square roots, in which nothing cancels.
	a, b := Sqrt(1-re, fp.Abs(im))
	c, d := Sqrt(1+re, fp.Abs(im))
	sinhY := float32(a*d) + float32(b*c)
	return Arg(float32(a*c)+float32(b*d), re), signOf(builtin.Log(sinhY+fp.Sqrt(Norm(sinhY, 1))), im)
}

// Acos returns the inverse cosine.
func Acos(re, im float32) (float32, float32) {
	x, y := Asin(re, im)
	return pi/2 - x, -y
}

// Asinh returns the inverse hyperbolic sine.
func Asinh(re, im float32) (float32, float32) {
	y, x := Asin(im, re)
	return x, y
}

// Acosh returns the inverse hyperbolic cosine.
func Acosh(re, im float32) (float32, float32) {
	x, y := Acos(re, im)
	return fp.Abs(y), signOf(x, im)
}

// Atanh returns the inverse hyperbolic tangent.
func Atanh(re, im float32) (float32, float32) {
	return float32(0.25 * builtin.Log(Norm(1+re, im)/Norm(1-re, im))), float32(0.5 * Arg(1-Norm(re, im), 2*im))
}

// Atan returns the inverse tangent.
func Atan(re, im float32) (float32, float32) {
	y, x := Atanh(im, re)
	return x, y
}
