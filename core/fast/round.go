//argand:kernel

package fast

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/builtin"
)

// Floor returns the greatest integer that is at most x.
func Floor(x float32) float32 { return builtin.Floor(x) }

// Ceil returns the least integer that is at least x.
func Ceil(x float32) float32 { return builtin.Ceil(x) }

// Trunc returns x rounded toward zero.
func Trunc(x float32) float32 { return builtin.Trunc(x) }

// Round returns the integer nearest to x. A tie goes away from zero, where WGSL's round takes the even one.
func Round(x float32) float32 {
	fraction, whole := Modf(fp.Abs(x))
	if fraction >= 0.5 {
		whole++
	}
	return fp.CopySign(whole, x)
}

// Modf returns the fractional and the integer part of x, in C's order, each with the sign of x. An infinity has the
// fractional part zero.
func Modf(x float32) (fraction, whole float32) {
	whole = builtin.Trunc(x)
	if !fp.IsInf(x) {
		fraction = x - whole
	}
	return fp.CopySign(fraction, x), fp.CopySign(whole, x)
}

// Fmod returns x − n·y, exactly, where n is x/y rounded toward zero. It has the sign of x, and is NaN if x is infinite
// or y is zero. WGSL's % rounds the quotient and the product, so that its result may have the other sign, or no correct
// digit.
func Fmod(x, y float32) float32 {
	switch {
	case !fp.IsFinite(x) || fp.IsNaN(y) || exponentField(y) == 0:
		return fp.NaN[float32]()
	case exponentField(x) < exponentField(y):
		return x
	}
	// Long division of the significands, by the eight bits that a 32-bit word has to spare.
	rest, places := significand(x), exponentField(x)-exponentField(y)
	for range 32 {
		rest = rest << (min(places, 8) & 31) % significand(y)
		places -= 8
		if places <= 0 {
			break
		}
	}
	return fp.CopySign(Ldexp(float32(int32(rest)), exponentField(y)-bias-fractionBits), x)
}
