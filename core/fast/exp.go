//argand:kernel

package fast

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/builtin"
)

const log10Of2 = 0.3010299956639812

// Exp returns e^x. WGSL promises 3 + 2|x| ulp.
func Exp(x float32) float32 { return builtin.Exp(x) }

// Exp2 returns 2^x. WGSL promises 3 + 2|x| ulp.
func Exp2(x float32) float32 { return builtin.Exp2(x) }

// Log returns the natural logarithm of x. WGSL promises an absolute error of 2^−21 from ½ to 2, and 3 ulp elsewhere.
func Log(x float32) float32 { return builtin.Log(x) }

// Log2 returns the binary logarithm of x. WGSL promises an absolute error of 2^−21 from ½ to 2, and 3 ulp elsewhere.
func Log2(x float32) float32 { return builtin.Log2(x) }

// Log10 returns the decimal logarithm of x, as Log2 times a constant.
func Log10(x float32) float32 { return float32(builtin.Log2(x) * log10Of2) }

// Sqrt returns √x. WGSL promises what 1/Rsqrt(x) would give.
func Sqrt(x float32) float32 { return fp.Sqrt(x) }

// Rsqrt returns 1/√x. WGSL promises 2 ulp.
func Rsqrt(x float32) float32 { return builtin.InverseSqrt(x) }

// Pow returns x^y. WGSL promises what Exp2(y·Log2(|x|)) would give. The special cases are C's: a negative x needs an
// integer y, or the result is NaN; Pow(x, ±0), Pow(1, y) and Pow(−1, ±∞) are 1; zeros and infinities give the limit.
func Pow(x, y float32) float32 {
	base := fp.Abs(x)
	power, isInteger := builtin.Pow(base, y), fp.IsInf(y) || builtin.Trunc(y) == y
	switch {
	case fp.IsZero(y) || fp.Bits(x) == fp.Bits(float32(1)):
		return 1
	case fp.IsNaN(x) || fp.IsNaN(y) || x < 0 && !fp.IsInf(x) && !isInteger:
		return fp.NaN[float32]()
	case base == 1:
		power = 1
	case !fp.IsNormal(x) || fp.IsInf(y):
		power = 0
		if (base < 1) == fp.SignBit(y) {
			power = fp.Inf[float32]()
		}
	}
	// From 2^24 on, every float is even.
	if isInteger && fp.Abs(y) < 0x1p24 && int32(y)&1 == 1 {
		return fp.CopySign(power, x)
	}
	return power
}

// Sinh returns the hyperbolic sine of x. WGSL promises what (Exp(x) − Exp(−x))/2 would give, which near zero is only an
// absolute error.
func Sinh(x float32) float32 { return builtin.Sinh(x) }

// Cosh returns the hyperbolic cosine of x. WGSL promises what (Exp(x) + Exp(−x))/2 would give.
func Cosh(x float32) float32 { return builtin.Cosh(x) }

// Tanh returns the hyperbolic tangent of x. WGSL promises what Sinh(x)/Cosh(x) would give, or an absolute error of
// 10^−5. That quotient is NaN once its terms overflow, so from where the true value rounds to ±1, this returns ±1.
func Tanh(x float32) float32 {
	if fp.Abs(x) > 9.02 && !fp.IsNaN(x) {
		return fp.CopySign(1, x)
	}
	return builtin.Tanh(x)
}
