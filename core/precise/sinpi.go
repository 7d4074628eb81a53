//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/elementary"
)

// Sinpi returns sin(πx), within 1 step. At an integer it is a zero with the sign of x.
func Sinpi[T fp.Float](x T) T {
	if fp.IsF64[T]() {
		return T(sinpi(float64(x)))
	}
	return T(sinpi(float32(x)))
}

// Cospi returns cos(πx), within 1 step. Half way between integers it is +0.
func Cospi[T fp.Float](x T) T {
	if fp.IsF64[T]() {
		return T(cospi(float64(x)))
	}
	return T(cospi(float32(x)))
}

// Tanpi returns tan(πx), within 1 step. At n + ½ it is +∞ for an even n and −∞ for an odd one; at an integer it is a
// zero with the sign of Sinpi(x)/Cospi(x).
func Tanpi[T fp.Float](x T) T {
	if fp.IsF64[T]() {
		return T(tanpi(float64(x)))
	}
	return T(tanpi(float32(x)))
}

// sinpi, cospi and tanpi reduce x modulo ½, which is exact, and go on as sin, cos and tan do.
func sinpi[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, linearLimit):
		return tinyTimes(x, elementary.Pi[T]())
	case !fp.IsFinite(x):
		return fp.NaN[T]()
	}
	s := elementary.ReduceHalfTurns(x).Sin(0)
	if fp.IsZero(s) {
		return fp.CopySign(0, x)
	}
	return s
}

func cospi[T fp.Float](x T) T {
	if !fp.IsFinite(x) {
		return fp.NaN[T]()
	}
	c := elementary.ReduceHalfTurns(x).Sin(1)
	if fp.IsZero(c) {
		return fp.Abs(c)
	}
	return c
}

func tanpi[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, linearLimit):
		return tinyTimes(x, elementary.Pi[T]())
	case !fp.IsFinite(x):
		return fp.NaN[T]()
	}
	s, c := elementary.ReduceHalfTurns(x).Sincos()
	switch {
	case fp.IsZero(s.Head):
		return fp.CopySign(0, T(x*c.Head))
	case fp.IsZero(c.Head):
		return fp.CopySign(fp.Inf[T](), s.Head)
	}
	return s.Div(c).Value()
}
