//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// The roundings work on the encoding: they add to the bits below the point, so that a carry rounds the magnitude up,
// and then clear those bits. All keep the sign, of a zero too.

// Trunc returns x rounded toward zero.
func Trunc[T fp.Float](x T) T { return roundMagnitude(x, false) }

// Floor returns the greatest integer that is at most x.
func Floor[T fp.Float](x T) T { return roundMagnitude(x, fp.SignBit(x)) }

// Ceil returns the least integer that is at least x.
func Ceil[T fp.Float](x T) T { return roundMagnitude(x, !fp.SignBit(x)) }

// Round returns the integer nearest to x, the one further from zero at a tie.
func Round[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, 0.5):
		return fp.CopySign(0, x)
	case elementary.Below(x, 1):
		return fp.CopySign(1, x)
	}
	fraction := fractionMask(x)
	return fp.FromBits[T]((fp.Bits(x) + (fraction+1)>>1) &^ fraction)
}

// Nearbyint returns the integer nearest to x, the even one at a tie.
func Nearbyint[T fp.Float](x T) T {
	if !fp.IsFinite(x) {
		return x
	}
	return fp.CopySign(fp.RoundToEven(x), x)
}

// Modf returns the fractional and the integer part of x, in C's order, each with the sign of x. An infinity has the
// fractional part zero.
func Modf[T fp.Float](x T) (fraction, whole T) {
	whole = Trunc(x)
	switch {
	case elementary.Below(x, 1) || fp.IsNaN(x):
		return x, whole
	case fp.IsInf(x):
		return fp.CopySign(0, x), whole
	}
	return fp.CopySign(fp.Keep(x)-whole, x), whole
}

// roundMagnitude returns x rounded away from zero, or toward it.
func roundMagnitude[T fp.Float](x T, away bool) T {
	if elementary.Below(x, 1) {
		if away && !fp.IsZero(x) {
			return fp.CopySign(1, x)
		}
		return fp.CopySign(0, x)
	}
	fraction, bits := fractionMask(x), fp.Bits(x)
	if away {
		bits += fraction
	}
	return fp.FromBits[T](bits &^ fraction)
}

// fractionMask returns the bits of the encoding that lie below the point, for |x| ≥ 1. An infinity or a NaN has none.
func fractionMask[T fp.Float](x T) uint64 {
	width := fp.Precision[T]() - 1
	exponent := (fp.Bits(fp.Abs(x)) - fp.Bits(T(1))) >> width
	return (uint64(1)<<width - 1) >> uint32(exponent)
}

// isInteger reports whether a finite x is an integer. Encodings are compared, so that a subnormal is not taken for zero.
func isInteger[T fp.Float](x T) bool { return fp.Bits(fp.Abs(fp.RoundToEven(x))) == fp.Bits(fp.Abs(x)) }
