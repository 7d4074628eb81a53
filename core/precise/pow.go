//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// Pow returns x^y, within 1 step. A negative x needs an integer y, or the result is NaN. Pow(x, ±0) and Pow(1, y) are
// 1 even for a NaN, and so is Pow(−1, ±∞).
//
//argand:widen
func Pow[T fp.Float](x, y T) T { return pow(x, y) }

func pow[T fp.Float](x, y T) T {
	// Past this size y is even, and takes every x but ±1 out of range, as an infinity would.
	if limit := elementary.ByWidth[T](0x1p36, 0x1p66); !elementary.Below(y, limit) && !fp.IsNaN(y) {
		y = fp.CopySign(limit, y)
	}
	sign := T(1)
	if fp.SignBit(x) && !fp.IsNaN(y) && isInteger(y) {
		x = fp.Abs(x)
		if !isInteger(T(0.5 * y)) {
			sign = -1
		}
	}
	var size T
	if isPositiveFinite(x) && !fp.IsNaN(y) {
		size = powOfPositive(x, y)
	} else {
		size = powRare(x, y)
	}
	return fp.CopySign(size, sign)
}

// powOfPositive returns e^(y·ln x), with the exponent in two parts. Its absolute error, which is the result's relative
// one, is below 0.75u even at the ends of the range, and the exponential adds 0.1u.
func powOfPositive[T fp.Float](x, y T) T {
	var scale int32
	if !isPositiveNormal(x) {
		x, scale = elementary.UnpackRare(x)
	}
	exponent := elementary.LogOfFloat(x, scale).MulFloat(y)
	if !elementary.Below(exponent.Head, expLimit[T]()) {
		return expRare(exponent.Head)
	}
	m, scale := elementary.Exp(exponent)
	return elementary.Scale(m.Value(), scale)
}

// powRare returns x^y where either is a NaN, or x is zero, infinite or negative with no real power.
func powRare[T fp.Float](x, y T) T {
	switch {
	case fp.IsZero(y) || fp.Bits(x) == fp.Bits(T(1)):
		return 1
	case fp.IsNaN(y) || !fp.IsZero(x) && !fp.IsInf(x):
		return fp.NaN[T]()
	case fp.IsZero(x) == fp.SignBit(y):
		return fp.Inf[T]()
	}
	return 0
}
