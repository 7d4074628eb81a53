//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// Erf returns the error function of x, within 2 steps.
//
//argand:widen
func Erf[T fp.Float](x T) T { return erf(x) }

// erf needs no pairs and no division. Below 1 it adds to x a correction of at most 16%, whose roundings cost 1.3u.
// From 1 on it is 1 − e^q, where q is a fit of ln erfc. That and the exponential err by 5u, but e^q is below a fifth of
// the result, so with the fit's the error is 1.2u.
func erf[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, linearLimit):
		return tinyTimes(x, twoOverRootPi[T]())
	case elementary.Below(x, 1):
		return x + fp.Keep(T(x*erfSeries(T(x*x))))
	case !elementary.Below(x, elementary.ByWidth[T](3.9375, 5.9375)):
		if fp.IsNaN(x) {
			return fp.NaN[T]()
		}
		return fp.CopySign(1, x)
	}
	q := logErfcSeries(fp.Abs(x) - 1)
	if fp.IsF64[T]() {
		steps, head, rest := elementary.ReduceToSteps(float64(q))
		return fp.CopySign(1-T(expOfSteps(steps, head+rest, true)), x)
	}
	// One float of ln 2 is enough, because what it loses grows as k and e^q shrinks as 2^k.
	k := fp.RoundToEven(T(q * elementary.Log2E[T]().Head))
	r := fp.MulAdd(-k, elementary.Ln2[T]().Head, q)
	power := fp.Keep(1 + fp.MulAdd(T(r*r), T(expSeries(float32(r))), r))
	return fp.CopySign(1-elementary.ShiftExponent(power, elementary.Integer(k)), x)
}
