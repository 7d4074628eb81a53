package precise

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// A race is one of our f64 functions beside that of Go's math, on arguments drawn evenly from an interval.
type race struct {
	name       string
	ours, math any // func(x) float64 or func(x, y) float64
	low, high  float64
}

// The functions that the compiler turns into one instruction for math (Sqrt, Floor, FMA, Abs) are left out.
var races = []race{
	{"Exp", Exp[float64], math.Exp, -20, 20},
	{"Exp2", Exp2[float64], math.Exp2, -20, 20},
	{"Expm1", Expm1[float64], math.Expm1, -5, 5},
	{"Log", Log[float64], math.Log, 0, 100},
	{"Log2", Log2[float64], math.Log2, 0, 100},
	{"Log10", Log10[float64], math.Log10, 0, 100},
	{"Log1p", Log1p[float64], math.Log1p, -1, 5},
	{"Pow", Pow[float64], math.Pow, 0, 10},
	{"Sin", Sin[float64], math.Sin, -10, 10},
	{"Cos", Cos[float64], math.Cos, -10, 10},
	{"Tan", Tan[float64], math.Tan, -10, 10},
	{"Asin", Asin[float64], math.Asin, -1, 1},
	{"Acos", Acos[float64], math.Acos, -1, 1},
	{"Atan", Atan[float64], math.Atan, -5, 5},
	{"Atan2", Atan2[float64], math.Atan2, -5, 5},
	{"Sinh", Sinh[float64], math.Sinh, -5, 5},
	{"Cosh", Cosh[float64], math.Cosh, -5, 5},
	{"Tanh", Tanh[float64], math.Tanh, -5, 5},
	{"Asinh", Asinh[float64], math.Asinh, -5, 5},
	{"Acosh", Acosh[float64], math.Acosh, 1, 10},
	{"Atanh", Atanh[float64], math.Atanh, -1, 1},
	{"Hypot", Hypot[float64], math.Hypot, -100, 100},
	{"Cbrt", Cbrt[float64], math.Cbrt, -100, 100},
	{"Fmod", Fmod[float64], math.Mod, -100, 100},
	{"Remainder", Remainder[float64], math.Remainder, -100, 100},
}

var sink float64

// pass times one call of the function for each argument.
func pass(function any, args []float64) time.Duration {
	var sum float64
	start := time.Now()
	switch function := function.(type) {
	case func(float64) float64:
		for _, x := range args[1:] {
			sum += function(x)
		}
	case func(float64, float64) float64:
		for i, x := range args[1:] {
			sum += function(x, args[i])
		}
	}
	sink = sum
	return time.Since(start)
}

// BenchmarkBesideMath alternates each function with math's, and reports the best pass of both and their ratio, where
// above 1 is faster than math. The last line is the geometric mean of the ratios.
func BenchmarkBesideMath(b *testing.B) {
	const calls = 1 << 16 // too many for a branch predictor to learn
	ratios := map[string]float64{}
	for _, r := range races {
		b.Run(r.name, func(b *testing.B) {
			random, args := rand.New(rand.NewPCG(1, 2)), make([]float64, calls+1)
			for i := range args {
				args[i] = r.low + (r.high-r.low)*random.Float64()
			}
			ours, theirs := time.Hour, time.Hour
			for b.Loop() {
				ours, theirs = min(ours, pass(r.ours, args)), min(theirs, pass(r.math, args))
			}
			ratios[r.name] = float64(theirs) / float64(ours)
			b.ReportMetric(float64(ours)/calls, "ns/op")
			b.ReportMetric(float64(theirs)/calls, "math-ns/op")
			b.ReportMetric(ratios[r.name], "×math")
		})
	}
	b.Run("GeometricMean", func(b *testing.B) {
		var logs float64
		for _, ratio := range ratios {
			logs += math.Log(ratio)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(math.Exp(logs/float64(len(ratios))), "×math")
	})
}
