//argand:kernel

// Package cfast is the fast tier of the complex functions: short f32 formulas on WGSL's built-ins, for graphics.
//
// Div, Recip, Abs, Arg, Sqrt, Log, Log10, Tanh and Tan are within 8u normwise, where u = 2^−24, beyond what the adapter's built-ins
// lose. That holds wherever each part of the arguments and of the result is normal or zero, on an adapter that flushes
// subnormals too, except that a part within that error of an end of the range can round past it. The rest promise only
// what a picture needs: for 2^−6 ≤ |z| ≤ 2^6, and away from poles and branch points, an error that is small beside
// max(1, |result|).
//
// They take the same branches as package cmath. Infinities, NaNs and the sign of a zero get no care, so a point on a cut
// belongs to the side above it, or to its right on a vertical cut.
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

// Div returns (a + bi)/(c + di).
//
// The divisor is scaled by a power of two, until its larger part is from 2 to 4. Its reciprocal u − vi is then at most ½
// in size, so the product with that cannot overflow; a tiny dividend is raised so that it cannot underflow. The norm
// loses 2 roundoffs, its quotients 1 and the product √5.
func Div(a, b, c, d float32) (re, im float32) {
	const exponentField = 0x7f800000
	size := max(fp.Abs(c), fp.Abs(d), fp.MinNormal[float32]())
	scale := fp.FromBits[float32](uint64(^uint32(fp.Bits(size)) & exponentField))
	x, y := float32(c*scale), float32(d*scale)
	norm := float32(x*x) + float32(y*y)
	boost := float32(1)
	if max(fp.Abs(a), fp.Abs(b)) < 0x1p-60 {
		boost = 0x1p60
	}
	u, v := x/norm*boost, y/norm*boost
	return (float32(a*u) + float32(b*v)) * scale / boost, (float32(b*u) - float32(a*v)) * scale / boost
}

// Recip returns 1/z.
func Recip(re, im float32) (float32, float32) { return Div(1, 0, re, im) }

// Norm returns |z|².
func Norm(re, im float32) float32 { return float32(re*re) + float32(im*im) }

// scaleFor returns an even power of two that brings the larger part of a normal z within 2^±48, where it can be squared.
func scaleFor(re, im float32) float32 {
	size := max(fp.Abs(re), fp.Abs(im))
	if size < 0x1p-40 {
		return 0x1p80
	}
	if size > 0x1p40 {
		return 0x1p-80
	}
	return 1
}

// Abs returns |z|.
func Abs(re, im float32) float32 {
	scale := scaleFor(re, im)
	return fp.Sqrt(Norm(re*scale, im*scale)) / scale
}

// Arg returns the angle from the positive real axis, in (−π, π].
//
// WGSL promises nothing of atan2 where an argument is zero, subnormal or huge.
func Arg(re, im float32) float32 {
	scale := scaleFor(re, im)
	x, y := re*scale, fp.Abs(im)*scale
	switch {
	case y < fp.MinNormal[float32]() && x < 0:
		return signOf(pi, im)
	case y < fp.MinNormal[float32]():
		return im / max(re, fp.MinNormal[float32]())
	case fp.Abs(x) < fp.MinNormal[float32]():
		return signOf(pi/2, im)
	}
	return signOf(builtin.Atan2(y, x), im)
}

// signOf returns x, negated where y is below zero.
func signOf(x, y float32) float32 {
	if y < 0 {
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
func Log(re, im float32) (float32, float32) { return logOfAbs(re, im), Arg(re, im) }

// logOfAbs returns log |z|.
//
// Near the unit circle the norm has lost the digits that matter, and WGSL's log has only an absolute error. There this
// sums the series of atanh s, for s = (|z|² − 1)/(|z|² + 1), which is at most ⅓.
func logOfAbs(re, im float32) float32 {
	scale := scaleFor(re, im)
	norm := Norm(re*scale, im*scale)
	if scale != 1 || norm < 0.5 || norm > 2 {
		return float32(0.5*builtin.Log(norm)) - builtin.Log(scale)
	}
	excess := float32((re-1)*(re+1)) + float32(im*im)
	s := excess / (excess + 2)
	t := s * s
	high := 1.0/9 + float32(t*(1.0/11+float32(t*(1.0/13))))
	return s + float32(s*t*(1.0/3+float32(t*(1.0/5+float32(t*(1.0/7+float32(t*high)))))))
}

// Log10 returns Log divided by ln 10.
func Log10(re, im float32) (float32, float32) {
	x, y := Log(re, im)
	return float32(x * log10E), float32(y * log10E)
}

// Sqrt returns the square root whose real part is not negative.
func Sqrt(re, im float32) (float32, float32) {
	scale := scaleFor(re, im)
	x, y := float32(re*scale), float32(im*scale)
	larger := fp.Sqrt(0.5*(fp.Sqrt(Norm(x, y))+fp.Abs(x))) / fp.Sqrt(scale)
	smaller := fp.Abs(im) / max(2*larger, fp.MinNormal[float32]())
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
	u, v := Mul(x, y, c, d)
	return Exp(u, v)
}

// PowReal returns (a + bi)^x.
func PowReal(a, b, x float32) (re, im float32) { return Pow(a, b, x, 0) }
