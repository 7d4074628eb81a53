//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// Sinpi returns sin(πx), within 1 step. At an integer it is a zero with the sign of x.
//
//argand:widen
func Sinpi[T fp.Float](x T) T { return sinpi(x) }

// Cospi returns cos(πx), within 1 step. Half way between integers it is +0.
//
//argand:widen
func Cospi[T fp.Float](x T) T { return cospi(x) }

// Tanpi returns tan(πx), within 1 step. At n + ½ it is +∞ for an even n and −∞ for an odd one; at an integer it is a
// zero with the sign of Sinpi(x)/Cospi(x).
//
//argand:widen
func Tanpi[T fp.Float](x T) T { return tanpi(x) }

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
