//argand:kernel

package fast

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/builtin"
)

const pi = 3.141592653589793

// Sin returns the sine of x. WGSL promises an absolute error of 2^−11 from −π to π, and nothing beyond.
func Sin(x float32) float32 { return builtin.Sin(x) }

// Cos returns the cosine of x. WGSL promises an absolute error of 2^−11 from −π to π, and nothing beyond.
func Cos(x float32) float32 { return builtin.Cos(x) }

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float32) (sin, cos float32) { return builtin.Sin(x), builtin.Cos(x) }

// Tan returns the tangent of x. WGSL promises what Sin(x)/Cos(x) would give.
func Tan(x float32) float32 { return builtin.Tan(x) }

// Asin returns the arcsine of x, for |x| ≤ 1. WGSL promises what Atan2(x, √(1 − x²)) would give, or an absolute error
// of 6.81·10^−5.
func Asin(x float32) float32 { return builtin.Asin(x) }

// Acos returns the arccosine of x, for |x| ≤ 1. WGSL promises what Atan2(√(1 − x²), x) would give, or an absolute
// error of 6.77·10^−5.
func Acos(x float32) float32 { return builtin.Acos(x) }

// Atan returns the arctangent of x. WGSL promises 4096 ulp.
func Atan(x float32) float32 { return builtin.Atan(x) }

// Atan2 returns the angle of the point (x, y), from −π to π. WGSL promises 4096 ulp, and nothing on the axes, where
// this gives C's values: Atan2(±0, −0) is ±π.
func Atan2(y, x float32) float32 {
	angle := builtin.Atan2(y, x)
	switch {
	case fp.IsNaN(x) || fp.IsNaN(y):
		return fp.NaN[float32]()
	case y == 0 && fp.SignBit(x):
		angle = pi
	case y == 0:
		angle = 0
	case x == 0:
		angle = pi / 2
	}
	return fp.CopySign(angle, y)
}
