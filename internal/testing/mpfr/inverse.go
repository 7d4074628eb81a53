package mpfr

import (
	"math"

	"github.com/argand/argand/core/fp"
)

// MPFR has no inverse of erf or erfc, so these solve for one. Each difference that they form in float64 is exact.

func (w *workspace) erfinv(x float64) number {
	switch {
	case x == 0:
		return w.float(x)
	case x < 0:
		return w.apply("neg", w.erfinv(-x))
	case x <= 0.5:
		return w.solve("erf", 1, x, math.Erfinv(x))
	}
	return w.erfcinv(1 - x)
}

func (w *workspace) erfcinv(y float64) number {
	switch {
	case math.IsNaN(y) || y < 0:
		return w.float(math.NaN())
	case y == 0:
		return w.float(math.Inf(1))
	case y > 1.5:
		return w.apply("neg", w.erfcinv(2-y))
	case y >= 0.5:
		return w.erfinv(1 - y)
	}
	// The first steps are taken in float64, as far as its erfc does not underflow, to spare MPFR most of them.
	target := math.Log(max(y, 1e-290))
	z := math.Sqrt(-target)
	for range 6 {
		z += (math.Log(math.Erfc(z)) - target) * math.Erfc(z) * math.Exp(z*z) * (math.SqrtPi / 2)
	}
	return w.solve("erfc", -1, y, z)
}

// solve returns the z at which erf or erfc, whose slope has this sign, equals the target. It is Newton's method on the
// function's logarithm, which is nearly quadratic in the tail. After a step of 2^−42 the error is about 2^−84.
func (w *workspace) solve(function string, sign, target, guess float64) number {
	z := w.float(guess)
	for range 20 {
		value := w.errorFunction(function, z)
		run := w.apply("mul", w.apply("mul", value, w.apply("exp", w.apply("sqr", z))), w.float(sign*math.SqrtPi/2))
		step := w.apply("mul", w.apply("log", w.apply("div", w.float(target), value)), run)
		z = w.apply("add", z, step)
		if math.Abs(w.rounded(w.apply("div", step, z))) < 0x1p-42 {
			return z
		}
	}
	panic("mpfr: Newton's method did not converge")
}

// errorFunction returns erf z or erfc z to 96 bits. At the working precision MPFR takes milliseconds in the far tail.
func (w *workspace) errorFunction(name string, z number) number {
	result := w.number(96)
	result.set(name, toNearest, z)
	return result
}

// rounded returns the float64 nearest to a number.
func (w *workspace) rounded(n number) float64 {
	short := w.number(valueBits)
	return short.value(short.set("set", towardZero, n)).Round(fp.F64)
}
