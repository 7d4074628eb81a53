package precise

import (
	"math"
	"math/big"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/mpfr"
)

var (
	roundingRows = []row{
		over("at and near integers and ties", near(times(integers(-400, 400), 0.5), 2)),
		over("up to where every float is an integer", signed(binades(0.125, 0x1p55))),
	}
	subnormalRows = []row{over("subnormal", signed(subnormal))}
	divisionRows  = []row{
		over("short quotients", anyBits, firstTimes(signed(binades(0x1p-40, 4)))),
		over("ties and exact multiples", integers(-100, 100), integers(-12, 12)),
		over("a subnormal divisor", anyBits, signed(subnormal)),
		over("subnormal", signed(subnormal), signed(subnormal)),
	}
	orderRows = []row{
		over("neighbours", anyBits, near(firstTimes(value(1)), 3)),
		over("subnormal", signed(subnormal), signed(subnormal)),
	}
	scalingRows = []row{
		over("rounding into the subnormals", evenly(-2, 2), byWidth(integers(-152, -120), integers(-1077, -1015))),
		over("out of the subnormals", signed(subnormal), integers(-5, 300)),
	}
)

var exactSubjects = []subject{
	{name: "Sqrt", f32: Sqrt[float32], f64: Sqrt[float64], rows: rootRows},
	{name: "Fma", f32: Fma[float32], f64: Fma[float64], rows: []row{
		over("cancellation", signed(binades(0x1p-70, 0x1p40)), signed(binades(0x1p-70, 0x1p40)),
			near(func(s *sampler) float64 { return -s.earlier[0] * s.earlier[1] }, 4)),
		over("subnormal", signed(subnormal), evenly(-4, 4), signed(subnormal)),
	}},
	{name: "Fdim", f32: Fdim[float32], f64: Fdim[float64], rows: orderRows},
	{name: "Fmod", f32: Fmod[float32], f64: Fmod[float64], rows: divisionRows},
	{name: "Remainder", f32: Remainder[float32], f64: Remainder[float64], rows: divisionRows},
	{name: "Remquo", f32: Remquo[float32], f64: Remquo[float64], rows: divisionRows, truth: trueRemquo},
	{name: "Trunc", f32: Trunc[float32], f64: Trunc[float64], rows: roundingRows},
	{name: "Floor", f32: Floor[float32], f64: Floor[float64], rows: roundingRows},
	{name: "Ceil", f32: Ceil[float32], f64: Ceil[float64], rows: roundingRows},
	{name: "Round", f32: Round[float32], f64: Round[float64], rows: roundingRows},
	{name: "Nearbyint", f32: Nearbyint[float32], f64: Nearbyint[float64], rows: roundingRows},
	{name: "Modf", f32: Modf[float32], f64: Modf[float64], rows: roundingRows, truth: fromMPFR("frac", "trunc")},
	{name: "Fmax", f32: Fmax[float32], f64: Fmax[float64], rows: orderRows},
	{name: "Fmin", f32: Fmin[float32], f64: Fmin[float64], rows: orderRows},
	{name: "Nextafter", f32: Nextafter[float32], f64: Nextafter[float64], rows: orderRows, truth: trueNextafter},
	{name: "Fabs", f32: Fabs[float32], f64: Fabs[float64]},
	{name: "Copysign", f32: Copysign[float32], f64: Copysign[float64]},
	{name: "Ldexp", f32: Ldexp[float32], f64: Ldexp[float64], rows: scalingRows, truth: trueScaling},
	{name: "Scalbn", f32: Scalbn[float32], f64: Scalbn[float64], rows: scalingRows, truth: trueScaling},
	{name: "Scalb", f32: Scalb[float32], f64: Scalb[float64], rows: scalingRows, truth: trueScaling},
	{name: "Frexp", f32: Frexp[float32], f64: Frexp[float64], rows: subnormalRows, truth: func(_ fp.Format, args []float64) []truth {
		fraction, exponent := math.Frexp(args[0])
		return []truth{exactly(fraction), exactly(exponent)}
	}},
	{name: "Logb", f32: Logb[float32], f64: Logb[float64], rows: subnormalRows,
		truth: fromGo(func(f fp.Format, x float64) float64 { return rounded(f, math.Logb(x)) })},
	{name: "Ilogb", f32: Ilogb[float32], f64: Ilogb[float64], rows: subnormalRows,
		truth: fromGo(func(_ fp.Format, x float64) float64 { return float64(math.Ilogb(x)) })},
	{name: "Fpclassify", f32: Fpclassify[float32], f64: Fpclassify[float64],
		truth: fromGo(func(f fp.Format, x float64) float64 { return float64(trueClass(f, x)) })},
	{name: "Isnan", f32: Isnan[float32], f64: Isnan[float64], truth: classBetween(ClassNaN, ClassNaN)},
	{name: "Isinf", f32: Isinf[float32], f64: Isinf[float64], truth: classBetween(ClassInfinite, ClassInfinite)},
	{name: "Isfinite", f32: Isfinite[float32], f64: Isfinite[float64], truth: classBetween(ClassZero, ClassNormal)},
	{name: "Isnormal", f32: Isnormal[float32], f64: Isnormal[float64], truth: classBetween(ClassNormal, ClassNormal)},
	{name: "Signbit", f32: Signbit[float32], f64: Signbit[float64],
		truth: fromGo(func(_ fp.Format, x float64) float64 { return number(math.Signbit(x)) })},
}

func fromGo(function func(f fp.Format, x float64) float64) reference {
	return func(f fp.Format, args []float64) []truth { return []truth{exactly(function(f, args[0]))} }
}

func trueClass(f fp.Format, x float64) Class {
	switch {
	case math.IsNaN(x):
		return ClassNaN
	case math.IsInf(x, 0):
		return ClassInfinite
	case x == 0:
		return ClassZero
	case math.Ilogb(x) < f.MinExponent():
		return ClassSubnormal
	}
	return ClassNormal
}

func classBetween(first, last Class) reference {
	return fromGo(func(f fp.Format, x float64) float64 {
		return number(first <= trueClass(f, x) && trueClass(f, x) <= last)
	})
}

func trueScaling(_ fp.Format, args []float64) []truth {
	return []truth{mpfr.Real("scalb", args...)}
}

// trueNextafter adds to x the gap on the side of y.
func trueNextafter(f fp.Format, args []float64) []truth {
	x, y := args[0], args[1]
	switch {
	case x == y:
		return []truth{exactly(y)}
	case math.IsNaN(x) || math.IsNaN(y):
		return []truth{exactly(math.NaN())}
	case math.IsInf(x, 0):
		return []truth{exactly(math.Copysign(f.Float64(f.Max()), x))}
	}
	inside := math.Nextafter(x, y)
	gap := math.Ldexp(1, max(min(math.Ilogb(inside), f.MaxExponent()), f.MinExponent())-f.Precision()+1)
	next := x + math.Copysign(gap, y-x)
	if next == 0 {
		next = math.Copysign(0, x)
	}
	return []truth{exactly(rounded(f, next))}
}

// trueRemquo recovers the quotient from MPFR's remainder, in rationals.
func trueRemquo(f fp.Format, args []float64) []truth {
	remainder := mpfr.Real("remainder", args...)
	rest := remainder.Round(f)
	if math.IsNaN(rest) || math.IsInf(args[1], 0) {
		return []truth{remainder, exactly(0)}
	}
	n := new(big.Rat).SetFloat64(args[0])
	n.Sub(n, new(big.Rat).SetFloat64(rest)).Quo(n, new(big.Rat).SetFloat64(args[1]))
	return []truth{remainder, exactly(new(big.Int).Rem(n.Num(), big.NewInt(1<<31)).Int64())}
}
