package precise

import (
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/mpfr"
)

var nearPoles = over("next to the poles", near(byWidth(integers(-50, -1), integers(-195, -1)), 1<<20))

var specialSubjects = []subject{
	{name: "Erf", f32: Erf[float32], f64: Erf[float64], limit: 2, rows: append([]row{
		over("up to where it rounds to 1", signed(byWidth(evenly(0, 4), evenly(0, 6)))),
		over("the change of method", signed(around(1))),
	}, smallArguments...)},
	{name: "Erfc", f32: Erfc[float32], f64: Erfc[float64], limit: 2, rows: []row{
		over("the middle", evenly(-6.5, 6.5)),
		over("the change of method", signed(around(0.5))),
		over("the far tail", byWidth(evenly(4, 9), evenly(4, 26.5))),
		over("subnormal results", byWidth(evenly(9, 10.6), evenly(26.5, 27.6))),
	}},
	{name: "Phi", f32: Phi[float32], f64: Phi[float64], limit: 2, rows: []row{
		over("the middle", evenly(-9, 9)),
		over("the change of method", signed(around(math.Sqrt2/2))),
		over("the far tail", byWidth(evenly(-13, -6), evenly(-37.5, -6))),
		over("subnormal results", byWidth(evenly(-15.1, -13), evenly(-39.1, -37.5))),
	}},
	{name: "Erfinv", f32: Erfinv[float32], f64: Erfinv[float64], limit: 2, rows: append([]row{
		over("the whole domain", evenly(-1, 1)),
		over("the changes of method", signed(around(0.75, 0.99903431))),
		over("the ends", signed(mapped(binades(0x1p-53, 0.25), func(y float64) float64 { return 1 - y }))),
	}, smallArguments...)},
	{name: "Erfcinv", f32: Erfcinv[float32], f64: Erfcinv[float64], limit: 2, rows: quantileRows(2)},
	{name: "Probit", f32: Probit[float32], f64: Probit[float64], limit: 2, rows: quantileRows(1)},
	{name: "Lgamma", f32: Lgamma[float32], f64: Lgamma[float64], limit: 2, truth: lgammaAndSign, rows: append([]row{
		over("the polynomial's range, and the start of Stirling's", evenly(0, 6)),
		over("the zeros at 1 and 2, and the change of method", around(1, 2, 3)),
		over("the recurrence, and the start of the reflection", evenly(-24, 0)),
		over("around the negative zeros", around(negativeZeros()[:10]...)),
		over("the floats nearest to the negative zeros", near(oneOf(negativeZeros()...), 4)),
		nearPoles,
		over("large, up to where every float is an integer", signed(binades(8, 0x1p54))),
		over("the edge of overflow", byWidth(around(4.085003e36), around(2.5599833278516383e305))),
	}, smallArguments...)},
	{name: "Tgamma", f32: Tgamma[float32], f64: Tgamma[float64], limit: 2, rows: append([]row{
		over("the recurrence, and just past it", evenly(-24, 24)),
		over("from underflow to overflow", byWidth(evenly(-44, 36), evenly(-186, 172))),
		over("factorials, and half way between", times(integers(-60, 60), 0.5)),
		nearPoles,
		over("the edges of overflow", byWidth(around(35.040096, 0x1p-128), around(171.6243769563027, 0x1p-1024))),
	}, smallArguments...)},
}

// quantileRows returns the rows of an inverse of erfc whose domain runs from 0 to end.
func quantileRows(end float64) []row {
	return []row{
		over("the whole domain", evenly(0, end)),
		over("the zero, the changes of method and the upper end", around(end/2, end/8, 7*end/8, end*0.00048284, end)),
		over("the near tail", binades(0x1p-30, 0.25)),
		over("the far tail", binades(0, 0x1p-30)),
		over("subnormal", subnormal),
	}
}

// lgammaAndSign gives Γ the sign −1 in every other unit below zero, and at −0.
func lgammaAndSign(_ fp.Format, args []float64) []truth {
	x, sign := args[0], exactly(1)
	if floor := math.Floor(x); x == 0 && math.Signbit(x) || x < 0 && x != floor && math.Mod(floor, 2) != 0 {
		sign = -1
	}
	return []truth{mpfr.Real("lgamma", x), sign}
}

// negativeZeros returns the zeros of ln|Γ| from −2 to −20, to a few steps of f64, by bisection on Go's function. Each
// half of a unit has one, between the pole and the other end.
func negativeZeros() (zeros []float64) {
	for half := 4.0; half < 40; half++ {
		positive, negative := -math.Ceil(half/2), -math.Floor(half/2)-0.5
		for range 60 {
			middle := (positive + negative) / 2
			if value, _ := math.Lgamma(middle); value > 0 {
				positive = middle
			} else {
				negative = middle
			}
		}
		zeros = append(zeros, negative)
	}
	return zeros
}
