//go:build !js

package bench

import (
	"math"
	"math/cmplx"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
)

// baselines holds what a Go program would call in place of each function, or the nearest thing to it. They all work in
// float64, so f32 arguments are widened for them.
var baselines = map[string]struct {
	name     string
	function any
}{
	"acos":       {"math.Acos", math.Acos},
	"acosh":      {"math.Acosh", math.Acosh},
	"asin":       {"math.Asin", math.Asin},
	"asinh":      {"math.Asinh", math.Asinh},
	"atan":       {"math.Atan", math.Atan},
	"atan2":      {"math.Atan2", math.Atan2},
	"atanh":      {"math.Atanh", math.Atanh},
	"cbrt":       {"math.Cbrt", math.Cbrt},
	"ceil":       {"math.Ceil", math.Ceil},
	"copysign":   {"math.Copysign", math.Copysign},
	"cos":        {"math.Cos", math.Cos},
	"cosh":       {"math.Cosh", math.Cosh},
	"cospi":      {"math.Cos(πx)", func(x float64) float64 { return math.Cos(math.Pi * x) }},
	"erf":        {"math.Erf", math.Erf},
	"erfc":       {"math.Erfc", math.Erfc},
	"erfcinv":    {"math.Erfcinv", math.Erfcinv},
	"erfinv":     {"math.Erfinv", math.Erfinv},
	"exp":        {"math.Exp", math.Exp},
	"exp10":      {"math.Pow(10, x)", func(x float64) float64 { return math.Pow(10, x) }},
	"exp2":       {"math.Exp2", math.Exp2},
	"expm1":      {"math.Expm1", math.Expm1},
	"fabs":       {"math.Abs", math.Abs},
	"fdim":       {"math.Dim", math.Dim},
	"floor":      {"math.Floor", math.Floor},
	"fma":        {"math.FMA", math.FMA},
	"fmax":       {"math.Max", math.Max},
	"fmin":       {"math.Min", math.Min},
	"fmod":       {"math.Mod", math.Mod},
	"fpclassify": {"math.Ilogb", math.Ilogb},
	"frexp":      {"math.Frexp", math.Frexp},
	"hypot":      {"math.Hypot", math.Hypot},
	"ilogb":      {"math.Ilogb", math.Ilogb},
	"isfinite":   {"a comparison", func(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }},
	"isinf":      {"math.IsInf", func(x float64) bool { return math.IsInf(x, 0) }},
	"isnan":      {"math.IsNaN", math.IsNaN},
	"isnormal":   {"two comparisons", func(x float64) bool { return math.Abs(x) >= 0x1p-1022 && math.Abs(x) <= math.MaxFloat64 }},
	"ldexp":      {"math.Ldexp", math.Ldexp},
	"lgamma":     {"math.Lgamma", math.Lgamma},
	"log":        {"math.Log", math.Log},
	"log10":      {"math.Log10", math.Log10},
	"log1p":      {"math.Log1p", math.Log1p},
	"log2":       {"math.Log2", math.Log2},
	"logb":       {"math.Logb", math.Logb},
	"modf":       {"math.Modf", fractionFirst},
	"nearbyint":  {"math.RoundToEven", math.RoundToEven},
	"nextafter":  {"math.Nextafter", math.Nextafter},
	"phi":        {"math.Erfc(−x/√2)/2", func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }},
	"pow":        {"math.Pow", math.Pow},
	"probit":     {"−√2·math.Erfcinv(2x)", func(x float64) float64 { return -math.Sqrt2 * math.Erfcinv(2*x) }},
	"rcbrt":      {"1/math.Cbrt", func(x float64) float64 { return 1 / math.Cbrt(x) }},
	"remainder":  {"math.Remainder", math.Remainder},
	"remquo":     {"math.Remainder", func(x, y float64) (float64, int) { return math.Remainder(x, y), int(math.RoundToEven(x / y)) }},
	"round":      {"math.Round", math.Round},
	"rsqrt":      {"1/math.Sqrt", func(x float64) float64 { return 1 / math.Sqrt(x) }},
	"scalb":      {"math.Ldexp", func(x, n float64) float64 { return math.Ldexp(x, int(n)) }},
	"scalbn":     {"math.Ldexp", math.Ldexp},
	"signbit":    {"math.Signbit", math.Signbit},
	"sin":        {"math.Sin", math.Sin},
	"sincos":     {"math.Sincos", math.Sincos},
	"sinh":       {"math.Sinh", math.Sinh},
	"sinpi":      {"math.Sin(πx)", func(x float64) float64 { return math.Sin(math.Pi * x) }},
	"sqrt":       {"math.Sqrt", math.Sqrt},
	"tan":        {"math.Tan", math.Tan},
	"tanh":       {"math.Tanh", math.Tanh},
	"tanpi":      {"math.Tan(πx)", func(x float64) float64 { return math.Tan(math.Pi * x) }},
	"tgamma":     {"math.Gamma", math.Gamma},
	"trunc":      {"math.Trunc", math.Trunc},

	"cabs":          {"cmplx.Abs", cmplx.Abs},
	"cacos":         {"cmplx.Acos", cmplx.Acos},
	"cacosh":        {"cmplx.Acosh", cmplx.Acosh},
	"cadd":          {"Go's +", func(z, w complex128) complex128 { return z + w }},
	"cadd_real":     {"Go's +", func(z complex128, x float64) complex128 { return z + complex(x, 0) }},
	"carg":          {"cmplx.Phase", cmplx.Phase},
	"casin":         {"cmplx.Asin", cmplx.Asin},
	"casinh":        {"cmplx.Asinh", cmplx.Asinh},
	"catan":         {"cmplx.Atan", cmplx.Atan},
	"catanh":        {"cmplx.Atanh", cmplx.Atanh},
	"ccos":          {"cmplx.Cos", cmplx.Cos},
	"ccosh":         {"cmplx.Cosh", cmplx.Cosh},
	"cdiv":          {"Go's /", func(z, w complex128) complex128 { return z / w }},
	"cdiv_real":     {"Go's /", func(z complex128, x float64) complex128 { return z / complex(x, 0) }},
	"cexp":          {"cmplx.Exp", cmplx.Exp},
	"clog":          {"cmplx.Log", cmplx.Log},
	"clog10":        {"cmplx.Log10", cmplx.Log10},
	"cmul":          {"Go's *", func(z, w complex128) complex128 { return z * w }},
	"cmul_accurate": {"Go's *", func(z, w complex128) complex128 { return z * w }},
	"cmul_real":     {"Go's *", func(z complex128, x float64) complex128 { return z * complex(x, 0) }},
	"cmuladd":       {"Go's * and +", func(z, w, v complex128) complex128 { return z*w + v }},
	"cmuladd_real":  {"Go's * and +", func(z complex128, x float64, v complex128) complex128 { return z*complex(x, 0) + v }},
	"cneg":          {"Go's -", func(z complex128) complex128 { return -z }},
	"cnorm":         {"x² + y²", func(x, y float64) float64 { return x*x + y*y }},
	"conj":          {"cmplx.Conj", cmplx.Conj},
	"cpolar":        {"cmplx.Rect", cmplx.Rect},
	"cpow":          {"cmplx.Pow", cmplx.Pow},
	"cpow_real":     {"cmplx.Pow", func(z complex128, x float64) complex128 { return cmplx.Pow(z, complex(x, 0)) }},
	"cproj":         {"cmplx.IsInf", project},
	"crecip":        {"Go's /", func(z complex128) complex128 { return 1 / z }},
	"csin":          {"cmplx.Sin", cmplx.Sin},
	"csinh":         {"cmplx.Sinh", cmplx.Sinh},
	"csqrt":         {"cmplx.Sqrt", cmplx.Sqrt},
	"csub":          {"Go's -", func(z, w complex128) complex128 { return z - w }},
	"csub_real":     {"Go's -", func(z complex128, x float64) complex128 { return z - complex(x, 0) }},
	"ctan":          {"cmplx.Tan", cmplx.Tan},
	"ctanh":         {"cmplx.Tanh", cmplx.Tanh},
	"real_cdiv":     {"Go's /", func(x float64, z complex128) complex128 { return complex(x, 0) / z }},
	"real_csub":     {"Go's -", func(x float64, z complex128) complex128 { return complex(x, 0) - z }},
}

// baselineOf returns the runner of a function's baseline. One that has none is timed beside a copy, as on a GPU.
func baselineOf(function subject.Function, f fp.Format) []runner {
	switch baseline, found := baselines[function.Name]; {
	case !found:
		return []runner{{name: "copy", loop: func(arrays [][]byte) {
			operands := 0
			for _, param := range function.Params {
				operands += param.Kind.Scalars()
			}
			for i, results := range arrays[operands:] {
				copy(results, arrays[i%operands])
			}
		}}}
	case f == fp.F64:
		return []runner{{name: baseline.name, loop: baselineLoop[float64, float64](baseline.function)}}
	default:
		return []runner{{name: baseline.name, loop: baselineLoop[float32, float64](baseline.function)}}
	}
}

func project(z complex128) complex128 {
	if cmplx.IsInf(z) {
		return complex(math.Inf(1), math.Copysign(0, imag(z)))
	}
	return z
}

func fractionFirst(x float64) (fraction, whole float64) {
	whole, fraction = math.Modf(x)
	return fraction, whole
}
