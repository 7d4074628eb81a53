//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// Sin returns the sine of x, in radians, within 1 step however large x is. It is NaN for ±∞.
//
//argand:widen
func Sin[T fp.Float](x T) T { return sin(x) }

// Cos returns the cosine of x, in radians, within 1 step however large x is. It is NaN for ±∞.
//
//argand:widen
func Cos[T fp.Float](x T) T { return cos(x) }

// Sincos returns Sin(x) and Cos(x), from one reduction.
func Sincos[T fp.Float](x T) (sin, cos T) {
	if fp.IsF64[T]() {
		s, c := sincos(float64(x))
		return T(s), T(c)
	}
	s, c := sincos(float32(x))
	return T(s), T(c)
}

// sin, cos and sincos reduce x modulo π/2, to within u/8, and take the series that its quadrant calls for, to within
// 0.5u.
func sin[T fp.Float](x T) T {
	if elementary.Below(x, elementary.Tiny[T]()) || !fp.IsFinite(x) {
		if fp.IsFinite(x) {
			return x
		}
		return fp.NaN[T]()
	}
	return elementary.Reduce(x).Sin(0)
}

func cos[T fp.Float](x T) T {
	if !fp.IsFinite(x) {
		return fp.NaN[T]()
	}
	return elementary.Reduce(x).Sin(1)
}

func sincos[T fp.Float](x T) (sin, cos T) {
	if !fp.IsFinite(x) {
		return fp.NaN[T](), fp.NaN[T]()
	}
	s, c := elementary.Reduce(x).Sincos()
	if elementary.Below(x, elementary.Tiny[T]()) {
		return x, c.Head
	}
	return s.Head, c.Head
}
