package fast_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	. "github.com/argand/argand/core/fast"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/gputest"
)

var functions = map[string]any{
	"Acos": Acos, "Asin": Asin, "Atan": Atan, "Atan2": Atan2, "Ceil": Ceil, "Cos": Cos, "Cosh": Cosh, "Exp": Exp,
	"Exp2": Exp2, "Fabs": Fabs, "Floor": Floor, "Fmax": Fmax, "Fmin": Fmin, "Fmod": Fmod, "Frexp": Frexp,
	"Isfinite": Isfinite, "Isinf": Isinf, "Isnan": Isnan, "Ldexp": Ldexp, "Log": Log, "Log10": Log10, "Log2": Log2,
	"Modf": Modf, "Pow": Pow, "Round": Round, "Rsqrt": Rsqrt, "Signbit": Signbit, "Sin": Sin, "Sincos": Sincos,
	"Sinh": Sinh, "Sqrt": Sqrt, "Tan": Tan, "Tanh": Tanh, "Trunc": Trunc,
}

// A runner returns a function's results for each list of arguments. Values of every type are held as float64.
type runner func(t *testing.T, name string, calls [][]float64) [][]float64

// onBoth runs a test on the compiled functions, and on the adapter's own floats.
func onBoth(t *testing.T, test func(t *testing.T, run runner)) {
	t.Run("CPU", func(t *testing.T) { test(t, onCPU) })
	t.Run("WebGPU", func(t *testing.T) { test(t, onAdapter) })
}

func onCPU(_ *testing.T, name string, calls [][]float64) [][]float64 {
	function, results := reflect.ValueOf(functions[name]), make([][]float64, len(calls))
	for row, args := range calls {
		var in []reflect.Value
		for i, arg := range args {
			in = append(in, reflect.ValueOf(arg).Convert(function.Type().In(i)))
		}
		for _, out := range function.Call(in) {
			if out.Kind() == reflect.Bool {
				results[row] = append(results[row], number(out.Bool()))
			} else {
				results[row] = append(results[row], out.Convert(reflect.TypeFor[float64]()).Float())
			}
		}
	}
	return results
}

func onAdapter(t *testing.T, name string, calls [][]float64) [][]float64 {
	signature := reflect.TypeOf(functions[name])
	in, out := make([][]uint64, signature.NumIn()), make([][]uint64, signature.NumOut())
	for _, args := range calls {
		for i, arg := range args {
			if signature.In(i).Kind() == reflect.Float32 {
				in[i] = append(in[i], fp.Bits(float32(arg)))
			} else {
				in[i] = append(in[i], uint64(uint32(int32(arg))))
			}
		}
	}
	for i := range out {
		out[i] = make([]uint64, len(calls))
	}
	target := kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true, UnfusedFMA: true}}
	if err := gputest.Run(t.Context(), gputest.Open(t), library.Builtin(), "fast."+name, target, in, out); err != nil {
		t.Fatal(err)
	}
	results := make([][]float64, len(calls))
	for i, column := range out {
		for row, bits := range column {
			if signature.Out(i).Kind() == reflect.Float32 {
				results[row] = append(results[row], fp.F32.Float64(bits))
			} else {
				results[row] = append(results[row], float64(int32(bits)))
			}
		}
	}
	return results
}

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// A draw picks one argument.
type draw func(random *rand.Rand) float64

func evenly(low, high float64) draw {
	return func(random *rand.Rand) float64 { return low + (high-low)*random.Float64() }
}

// binades draws a positive number whose binary logarithm is in this interval.
func binades(low, high float64) draw {
	return func(random *rand.Rand) float64 { return math.Exp2(evenly(low, high)(random)) }
}

func signed(d draw) draw {
	return func(random *rand.Rand) float64 { return d(random) * float64(1-2*random.IntN(2)) }
}

func integers(low, high int) draw {
	return func(random *rand.Rand) float64 { return float64(low + random.IntN(high-low+1)) }
}

// sample returns lists of arguments, one from each draw, rounded to f32.
func sample(draws ...draw) [][]float64 {
	random, calls := rand.New(rand.NewPCG(7, 7)), make([][]float64, 2000)
	for row := range calls {
		for _, next := range draws {
			calls[row] = append(calls[row], float64(float32(next(random))))
		}
	}
	return calls
}

// combinations returns every list of arguments that takes one from each set.
func combinations(sets ...[]float64) [][]float64 {
	calls := [][]float64{nil}
	for _, set := range sets {
		var longer [][]float64
		for _, call := range calls {
			for _, value := range set {
				longer = append(longer, append(call[:len(call):len(call)], value))
			}
		}
		calls = longer
	}
	return calls
}
