package precise

import "math"

// The rows that the functions of a family share.
var (
	smallArguments = []row{
		over("subnormal", signed(subnormal)),
		over("small, down to where the function is linear", signed(binades(0x1p-70, 1))),
	}
	logRows = []row{
		over("subnormal", subnormal),
		over("the binades around 1", binades(0.25, 4)),
		over("near 1, where the result is small", around(1)),
		over("the ends of the reduced range", around(math.Sqrt2, math.Sqrt2/2)),
		over("the ends of the table's cells near 1", near(mapped(integers(-20, 20), func(n float64) float64 { return 1 + n/512 }), 3)),
		over("powers of ten", mapped(integers(0, 22), func(n float64) float64 { return math.Pow10(int(n)) })),
	}
	circularRows = append([]row{
		over("the first turns", evenly(-7, 7)),
		over("the ends of the reduced range", around(math.Pi/4, 3*math.Pi/4)),
		over("either side of the change of reduction", signed(binades(1, 0x1p40))),
		over("near multiples of π/2", near(times(integers(1, 50_000), math.Pi/2), 2)),
		over("the floats closest to a multiple of π/2, in each reduction", signed(byWidth(
			oneOf(0x1.2d97c8p+2, 0x1.f9cbe2p+7, 0x1.9a48dep+15, 0x1.47d0fep+34, 0x1.f37c8ap+95),
			oneOf(0x1.6c6cbc45dc8dep+5, 0x1.b951f1572eba5p+23, 0x1.6ac5b262ca1ffp+849)))),
	}, smallArguments...)
	halfTurnRows = append([]row{
		over("the first turns", evenly(-2, 2)),
		over("at and near multiples of a quarter", near(times(integers(-4000, 4000), 0.25), 4)),
		over("up to where every float is even", signed(binades(1, 0x1p56))),
		over("results near underflow", signed(byWidth(binades(0, 0x1p-95), binades(0, 0x1p-960)))),
	}, smallArguments...)
	arcsineRows = append([]row{
		over("the whole domain", evenly(-1, 1)),
		over("the change of method, and the ends", signed(around(0.5, 1))),
	}, smallArguments...)
	hyperbolicRows = append([]row{
		over("where e^−x counts", evenly(-3, 3)),
		over("the table's first steps, where most cancels", evenly(-0.05, 0.05)),
		over("the first change of k, where most cancels", signed(around(math.Ln2/2))),
		over("the whole range", signed(byWidth(evenly(0, 90), evenly(0, 711)))),
		over("overflow", signed(byWidth(around(89.41599), around(710.4758600739439)))),
	}, smallArguments...)
	rootRows = []row{
		over("subnormal", signed(subnormal)),
		over("one period of the reduction", binades(1, 8)),
		over("exact cubes and squares", mapped(integers(1, 15), func(n float64) float64 { return math.Pow(n, 6) })),
	}
)

// exponentialRows returns the rows of the exponential whose base has this binary logarithm.
func exponentialRows(log2Base float64) []row {
	return append([]row{
		over("the first binades", times(evenly(-3, 3), 1/log2Base)),
		over("the table's first steps", evenly(-0.05, 0.05)),
		over("the ends of the reduced range", times(around(-1.5, -0.5, 0.5, 1.5), 1/log2Base)),
		over("the whole range", times(byWidth(evenly(-152, 130), evenly(-1077, 1026)), 1/log2Base)),
		over("subnormal results", times(byWidth(evenly(-151, -125), evenly(-1076, -1021)), 1/log2Base)),
		over("overflow and total underflow", near(times(byWidth(oneOf(128, -150), oneOf(1024, -1075)), 1/log2Base), 100)),
		over("integers", integers(-160, 160)),
	}, smallArguments...)
}

// exponentGiving draws the y for which the first argument's power has this binary logarithm.
func exponentGiving(log2 draw) draw {
	return func(s *sampler) float64 { return log2(s) / math.Log2(s.earlier[0]) }
}

var anyResult = byWidth(evenly(-152, 130), evenly(-1077, 1026))

var elementarySubjects = []subject{
	{name: "Exp", f32: Exp[float32], f64: Exp[float64], limit: 1, rows: exponentialRows(math.Log2E)},
	{name: "Exp2", f32: Exp2[float32], f64: Exp2[float64], limit: 1, rows: exponentialRows(1)},
	{name: "Exp10", f32: Exp10[float32], f64: Exp10[float64], limit: 1, rows: exponentialRows(math.Ln10 / math.Ln2)},
	{name: "Expm1", f32: Expm1[float32], f64: Expm1[float64], limit: 1, rows: append(exponentialRows(math.Log2E),
		over("where the 1 stops counting", evenly(-90, 90)))},
	{name: "Log", f32: Log[float32], f64: Log[float64], limit: 1, rows: logRows},
	{name: "Log2", f32: Log2[float32], f64: Log2[float64], limit: 1, rows: logRows},
	{name: "Log10", f32: Log10[float32], f64: Log10[float64], limit: 1, rows: logRows},
	{name: "Log1p", f32: Log1p[float32], f64: Log1p[float64], limit: 1, rows: append([]row{
		over("the first binades", evenly(-1, 3)),
		over("the pole, and the ends of the reduced range", around(-1, math.Sqrt2/2-1, math.Sqrt2-1)),
		over("either side of the change to a series", signed(binades(0x1p-33, 0x1p-24))),
		over("where the 1 stops counting", binades(1, 0x1p70)),
	}, smallArguments...)},
	{name: "Pow", f32: Pow[float32], f64: Pow[float64], limit: 1, rows: []row{
		over("ordinary", evenly(0, 10), evenly(-10, 10)),
		over("any base, any result", binades(0, math.Inf(1)), exponentGiving(anyResult)),
		over("a subnormal base", subnormal, evenly(-1.1, 1.1)),
		over("a base near 1, any result", around(1), exponentGiving(anyResult)),
		over("the logarithm's worst error, most magnified", around(math.Sqrt2, math.Sqrt2/2),
			exponentGiving(signed(byWidth(evenly(110, 128), evenly(950, 1024))))),
		over("the table's cells near 1, most magnified", evenly(0.98, 1.02),
			exponentGiving(signed(byWidth(evenly(110, 128), evenly(950, 1024))))),
		over("a negative base", evenly(-4, 0), integers(-60, 60)),
		over("exact powers", integers(-12, 12), integers(-3, 15)),
		over("the parity of large exponents", near(value(-1), 3), signed(binades(0x1p20, 0x1p70))),
	}},
	{name: "Sin", f32: Sin[float32], f64: Sin[float64], limit: 1, rows: circularRows},
	{name: "Cos", f32: Cos[float32], f64: Cos[float64], limit: 1, rows: circularRows},
	{name: "Sincos", f32: Sincos[float32], f64: Sincos[float64], limit: 1, rows: circularRows, truth: fromMPFR("sin", "cos")},
	{name: "Tan", f32: Tan[float32], f64: Tan[float64], limit: 1, rows: circularRows},
	{name: "Sinpi", f32: Sinpi[float32], f64: Sinpi[float64], limit: 1, rows: halfTurnRows},
	{name: "Cospi", f32: Cospi[float32], f64: Cospi[float64], limit: 1, rows: halfTurnRows},
	{name: "Tanpi", f32: Tanpi[float32], f64: Tanpi[float64], limit: 1, rows: halfTurnRows},
	{name: "Asin", f32: Asin[float32], f64: Asin[float64], limit: 1, rows: arcsineRows},
	{name: "Acos", f32: Acos[float32], f64: Acos[float64], limit: 1, rows: arcsineRows},
	{name: "Atan", f32: Atan[float32], f64: Atan[float64], limit: 1, rows: append([]row{
		over("every octant", evenly(-4, 4)),
		over("the changes of method", signed(around(math.Sqrt2-1, 1, math.Sqrt2+1))),
		over("the table, and either end of it", signed(binades(0x1p-7, 0x1p7))),
		over("up to where the result is π/2", signed(binades(1, 0x1p70))),
	}, smallArguments...)},
	{name: "Atan2", f32: Atan2[float32], f64: Atan2[float64], limit: 1, rows: []row{
		over("every octant", evenly(-4, 4), evenly(-4, 4)),
		over("the changes of method, at any size", anyBits, firstTimes(signed(around(math.Sqrt2-1, 1, math.Sqrt2+1)))),
		over("the table, and either end of it", evenly(-4, 4), firstTimes(signed(binades(0x1p-7, 0x1p7)))),
		over("either side of the rescaling", signed(binades(0x1p-40, 0x1p40)), signed(binades(0x1p-40, 0x1p40))),
		over("subnormal", signed(subnormal), signed(subnormal)),
		over("subnormal results", signed(subnormal), signed(binades(0x1p-30, 4))),
	}},
	{name: "Sinh", f32: Sinh[float32], f64: Sinh[float64], limit: 1, rows: hyperbolicRows},
	{name: "Cosh", f32: Cosh[float32], f64: Cosh[float64], limit: 1, rows: hyperbolicRows},
	{name: "Tanh", f32: Tanh[float32], f64: Tanh[float64], limit: 1, rows: append([]row{
		over("the steep part", evenly(-1, 1)),
		over("up to where the result is 1", evenly(-22, 22)),
	}, smallArguments...)},
	{name: "Asinh", f32: Asinh[float32], f64: Asinh[float64], limit: 1, rows: append([]row{
		over("the first binades", evenly(-3, 3)),
		over("where the 1 stops counting", signed(binades(1, 0x1p35))),
	}, smallArguments...)},
	{name: "Acosh", f32: Acosh[float32], f64: Acosh[float64], limit: 1, rows: []row{
		over("the branch point", around(1)),
		over("the first binades", evenly(1, 3)),
		over("where the 1 stops counting", binades(1, 0x1p35)),
	}},
	{name: "Atanh", f32: Atanh[float32], f64: Atanh[float64], limit: 1, rows: arcsineRows},
	{name: "Hypot", f32: Hypot[float32], f64: Hypot[float64], limit: 1, rows: []row{
		over("ordinary", evenly(-4, 4), evenly(-4, 4)),
		over("both count, at any size", anyBits, firstTimes(binades(0x1p-30, 1))),
		over("subnormal", signed(subnormal), signed(subnormal)),
		over("Pythagorean triples, among others", integers(0, 30), integers(0, 30)),
		over("overflow", byWidth(binades(0x1p127, math.MaxFloat32), binades(0x1p1023, math.MaxFloat64)), firstTimes(evenly(0, 1))),
	}},
	{name: "Rsqrt", f32: Rsqrt[float32], f64: Rsqrt[float64], limit: 1, rows: rootRows},
	{name: "Cbrt", f32: Cbrt[float32], f64: Cbrt[float64], limit: 1, rows: rootRows},
	{name: "Rcbrt", f32: Rcbrt[float32], f64: Rcbrt[float64], limit: 1, rows: rootRows},
}
