//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Cbrt returns ∛x, within 1 step, and exactly where that is representable.
//
//argand:widen
func Cbrt[T fp.Float](x T) T { return cbrt(x) }

// Rcbrt returns 1/∛x, within 1 step. It is ±∞ for ±0.
//
//argand:widen
func Rcbrt[T fp.Float](x T) T { return rcbrt(x) }

// Both find an estimate t, and from exact products the e for which t³ is 1 − e times what it should be. The root is
// then t·(1 − e)^(−1/3). With |e| below 2^−11 in f32 and 2^−21 in f64, two terms of that series leave under 0.01u.

func cbrt[T fp.Float](x T) T {
	if fp.IsZero(x) || !fp.IsFinite(x) {
		return x
	}
	m, r, third := reduceCbrt(x)
	t := fp.Keep(T(m*r) * r)
	cube := pair.Product(t, t).MulFloat(t)
	e := T((fp.Keep(m-cube.Head) - cube.Tail) * (1 / m))
	return fp.CopySign(elementary.ShiftExponent(refineCbrt(t, e), third), x)
}

func rcbrt[T fp.Float](x T) T {
	switch {
	case fp.IsZero(x):
		return fp.CopySign(fp.Inf[T](), x)
	case fp.IsInf(x):
		return fp.CopySign(0, x)
	case fp.IsNaN(x):
		return fp.NaN[T]()
	}
	m, t, third := reduceCbrt(x)
	one := pair.Product(t, t).Mul(pair.Product(t, m))
	return fp.CopySign(elementary.ShiftExponent(refineCbrt(t, fp.Keep(1-one.Head)-one.Tail), -third), x)
}

// reduceCbrt returns |x| as m·8^third, with m in [1, 8), and an estimate of 1/∛m.
func reduceCbrt[T fp.Float](x T) (m, estimate T, third int32) {
	significand, exponent := elementary.Unpack(x)
	// This is ⌊exponent/3⌋, by a product since vectors cannot divide integers. The offset keeps the factor positive.
	const offset, oneThird = 400, 1<<16/3 + 1
	third = (exponent+3*offset)*oneThird>>16 - offset
	left := exponent - 3*third
	two, four := rcbrtOfTwoAndFour[T]()
	factor := elementary.Select(left == 0, 1, elementary.Select(left == 1, two, four))
	return elementary.ShiftExponent(significand, left), fp.Keep(T(factor * rcbrtSeries(significand-1.5))), third
}

func refineCbrt[T fp.Float](t, e T) T {
	return t + fp.Keep(T(T(t*e)*fp.MulAdd(e, 2.0/9, 1.0/3)))
}
