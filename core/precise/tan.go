//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// Tan returns the tangent of x, in radians, within 1 step however large x is. It is NaN for ±∞.
//
//argand:widen
func Tan[T fp.Float](x T) T { return tan(x) }

// tan divides the sine by the cosine, each in two parts. Their errors add up to 0.85u.
func tan[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, elementary.Tiny[T]()):
		return x
	case !fp.IsFinite(x):
		return fp.NaN[T]()
	}
	s, c := elementary.Reduce(x).Sincos()
	return s.Div(c).Value()
}
