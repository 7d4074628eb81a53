//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Tgamma returns Γ(x), within 2 steps, and exactly for each factorial that is representable. It is ±∞ for ±0, and NaN
// for a negative integer or −∞.
//
//argand:widen
func Tgamma[T fp.Float](x T) T { return tgamma(x) }

// tgamma finds Γ(x) as 2^scale·above/below, all in two parts. The recurrence errs by 0.15u. Past its limit, Stirling's
// formula, with a logarithm that is 2^−9·u off, and the exponential err by 0.35u. A negative x then uses
// Γ(x) = π/(|x|·sin πx·Γ(|x|)), where the sine adds 0.65u.
func tgamma[T fp.Float](x T) T {
	switch {
	case fp.IsZero(x):
		return fp.CopySign(fp.Inf[T](), x)
	case fp.IsNaN(x) || fp.SignBit(x) && isInteger(x):
		return fp.NaN[T]()
	}
	var above, below pair.Pair[T] // below stays zero where there is nothing to divide by
	var scale int32
	switch {
	case elementary.Below(x, poleLimit):
		significand, exponent := elementary.Unpack(x)
		above, below, scale = pair.Of(fp.CopySign(1, x)), pair.Of(significand), -exponent
	case elementary.Below(x, recurrenceLimit[T]()):
		above, below = gammaQuotient(x, 3)
	default:
		// Past this size Γ(x) overflows, and Γ(−x) rounds to zero however near a pole it is.
		size := elementary.ByWidth[T](48, 192)
		if elementary.Below(x, size) {
			size = fp.Abs(x)
		}
		above, scale = elementary.Exp(stirling(size, elementary.LogOfFloat(size, 0)))
		below = pair.Of(T(1))
		if fp.SignBit(x) {
			sin, _ := elementary.Sincospi(x)
			above, below, scale = elementary.Pi[T](), sin.MulFloat(size).Mul(above), -scale
		}
	}
	if below.Head != 0 {
		above = above.Div(below)
	}
	return elementary.Scale(above.Value(), scale)
}
