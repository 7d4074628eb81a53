package precise_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/internal/study/timing"
)

// A race is one of our f64 functions beside that of Go's math, on arguments drawn evenly from an interval.
type race struct {
	name       string
	ours, math func(args []float64)
	low, high  float64
}

// The functions that the compiler turns into one instruction for math (Sqrt, Floor, FMA, Abs) are left out.
var races = []race{
	{"Exp", func(x []float64) { each(x, precise.Exp[float64]) }, func(x []float64) { each(x, math.Exp) }, -20, 20},
	{"Exp2", func(x []float64) { each(x, precise.Exp2[float64]) }, func(x []float64) { each(x, math.Exp2) }, -20, 20},
	{"Expm1", func(x []float64) { each(x, precise.Expm1[float64]) }, func(x []float64) { each(x, math.Expm1) }, -5, 5},
	{"Log", func(x []float64) { each(x, precise.Log[float64]) }, func(x []float64) { each(x, math.Log) }, 0, 100},
	{"Log2", func(x []float64) { each(x, precise.Log2[float64]) }, func(x []float64) { each(x, math.Log2) }, 0, 100},
	{"Log10", func(x []float64) { each(x, precise.Log10[float64]) }, func(x []float64) { each(x, math.Log10) }, 0, 100},
	{"Log1p", func(x []float64) { each(x, precise.Log1p[float64]) }, func(x []float64) { each(x, math.Log1p) }, -1, 5},
	{"Pow", func(x []float64) { pairs(x, precise.Pow[float64]) }, func(x []float64) { pairs(x, math.Pow) }, 0, 10},
	{"Sin", func(x []float64) { each(x, precise.Sin[float64]) }, func(x []float64) { each(x, math.Sin) }, -10, 10},
	{"Cos", func(x []float64) { each(x, precise.Cos[float64]) }, func(x []float64) { each(x, math.Cos) }, -10, 10},
	{"Sincos", func(x []float64) { both(x, precise.Sincos[float64]) }, func(x []float64) { both(x, math.Sincos) }, -10, 10},
	{"Tan", func(x []float64) { each(x, precise.Tan[float64]) }, func(x []float64) { each(x, math.Tan) }, -10, 10},
	{"Asin", func(x []float64) { each(x, precise.Asin[float64]) }, func(x []float64) { each(x, math.Asin) }, -1, 1},
	{"Acos", func(x []float64) { each(x, precise.Acos[float64]) }, func(x []float64) { each(x, math.Acos) }, -1, 1},
	{"Atan", func(x []float64) { each(x, precise.Atan[float64]) }, func(x []float64) { each(x, math.Atan) }, -5, 5},
	{"Atan2", func(x []float64) { pairs(x, precise.Atan2[float64]) }, func(x []float64) { pairs(x, math.Atan2) }, -5, 5},
	{"Sinh", func(x []float64) { each(x, precise.Sinh[float64]) }, func(x []float64) { each(x, math.Sinh) }, -5, 5},
	{"Cosh", func(x []float64) { each(x, precise.Cosh[float64]) }, func(x []float64) { each(x, math.Cosh) }, -5, 5},
	{"Tanh", func(x []float64) { each(x, precise.Tanh[float64]) }, func(x []float64) { each(x, math.Tanh) }, -5, 5},
	{"Asinh", func(x []float64) { each(x, precise.Asinh[float64]) }, func(x []float64) { each(x, math.Asinh) }, -5, 5},
	{"Acosh", func(x []float64) { each(x, precise.Acosh[float64]) }, func(x []float64) { each(x, math.Acosh) }, 1, 10},
	{"Atanh", func(x []float64) { each(x, precise.Atanh[float64]) }, func(x []float64) { each(x, math.Atanh) }, -1, 1},
	{"Hypot", func(x []float64) { pairs(x, precise.Hypot[float64]) }, func(x []float64) { pairs(x, math.Hypot) }, -100, 100},
	{"Cbrt", func(x []float64) { each(x, precise.Cbrt[float64]) }, func(x []float64) { each(x, math.Cbrt) }, -100, 100},
	{"Fmod", func(x []float64) { pairs(x, precise.Fmod[float64]) }, func(x []float64) { pairs(x, math.Mod) }, -100, 100},
	{"Remainder", func(x []float64) { pairs(x, precise.Remainder[float64]) }, func(x []float64) { pairs(x, math.Remainder) }, -100, 100},
	{"Erf", func(x []float64) { each(x, precise.Erf[float64]) }, func(x []float64) { each(x, math.Erf) }, -4, 4},
	{"Erfc", func(x []float64) { each(x, precise.Erfc[float64]) }, func(x []float64) { each(x, math.Erfc) }, -4, 10},
	{"Erfinv", func(x []float64) { each(x, precise.Erfinv[float64]) }, func(x []float64) { each(x, math.Erfinv) }, -1, 1},
	{"Erfcinv", func(x []float64) { each(x, precise.Erfcinv[float64]) }, func(x []float64) { each(x, math.Erfcinv) }, 0, 2},
	{"Tgamma", func(x []float64) { each(x, precise.Tgamma[float64]) }, func(x []float64) { each(x, math.Gamma) }, -10, 40},
	{"Lgamma", func(x []float64) { both(x, precise.Lgamma[float64]) }, func(x []float64) { both(x, math.Lgamma) }, 0, 20},
}

var sink float64

// These loops are inlined into a race, so that the function is called as a user's loop would call it.
func each(args []float64, function func(x float64) float64) {
	for _, x := range args[1:] {
		sink = function(x)
	}
}

func pairs(args []float64, function func(x, y float64) float64) {
	for i, x := range args[1:] {
		sink = function(x, args[i])
	}
}

func both[Second any](args []float64, function func(x float64) (float64, Second)) {
	for _, x := range args[1:] {
		sink, _ = function(x)
	}
}

// BenchmarkBesideMath alternates each function with math's, and reports the medians of both and of their ratio, where
// above 1 is faster than math. The last line is the geometric mean of the ratios. Run it with -benchtime 1x.
func BenchmarkBesideMath(b *testing.B) {
	const calls = 1 << 16 // too many for a branch predictor to learn
	var ratios []float64
	for _, r := range races {
		b.Run(r.name, func(b *testing.B) {
			random, args := rand.New(rand.NewPCG(1, 2)), make([]float64, calls+1)
			for i := range args {
				args[i] = r.low + (r.high-r.low)*random.Float64()
			}
			contender := func(run func([]float64)) timing.Contender {
				return timing.Contender{Name: r.name, Items: calls, Run: func() error {
					run(args)
					return nil
				}}
			}
			var results []timing.Result
			for b.Loop() {
				var err error
				if results, err = timing.Compare(b.Context(), timing.Plan{Turn: time.Millisecond}, contender(r.ours), contender(r.math)); err != nil {
					b.Fatal(err)
				}
			}
			ratio := results[0].Over(results[1])
			ratios = append(ratios, ratio.Median)
			b.ReportMetric(1e9/results[0].Rate().Median, "ns/op")
			b.ReportMetric(1e9/results[1].Rate().Median, "math-ns/op")
			b.ReportMetric(ratio.Median, "×math")
			b.ReportMetric(100*ratio.Spread(), "±%")
		})
	}
	if len(ratios) == len(races) {
		b.Run("GeometricMean", func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(timing.GeometricMean(ratios), "×math")
		})
	}
}
