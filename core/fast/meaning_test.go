package fast_test

import (
	"math"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
)

var inf, nan = math.Inf(1), math.NaN()

func bothSigns(values ...float64) (all []float64) {
	for _, x := range values {
		all = append(all, x, -x)
	}
	return all
}

var (
	// Ties, their neighbours, the last floats with a fraction, and the ends of the normal range.
	awkward = append(bothSigns(0, 0x1p-126, 0.25, 0x1.fffffep-2, 0.5, 1, 1.5, 2, 2.5, 3, 0x1p23-0.5, 0x1p23+1, 0x1p24,
		1e10, math.MaxFloat32, inf), nan)
	anyNormal = signed(binades(-126, 127.99))

	singles    = slices.Concat(combinations(awkward), sample(anyNormal), sample(evenly(-100, 100)))
	subnormals = slices.Concat(singles, combinations(bothSigns(0x1p-149, 0x1p-127)))
	doubles    = slices.Concat(combinations(awkward, awkward), sample(anyNormal, anyNormal), sample(evenly(-99, 99), evenly(-9, 9)))
)

func one(f func(x float64) float64) func([]float64) []float64 {
	return func(args []float64) []float64 { return []float64{f(args[0])} }
}

func two(f func(x, y float64) float64) func([]float64) []float64 {
	return func(args []float64) []float64 { return []float64{f(args[0], args[1])} }
}

func predicate(f func(x float64) bool) func([]float64) []float64 {
	return one(func(x float64) float64 { return number(f(x)) })
}

func flushed(x float64) float64 {
	if math.Abs(x) < 0x1p-126 {
		return math.Copysign(0, x)
	}
	return x
}

// skippingNaN turns one of Go's comparisons into C's.
func skippingNaN(f func(x, y float64) float64) func([]float64) []float64 {
	return two(func(x, y float64) float64 {
		switch {
		case math.IsNaN(x):
			return y
		case math.IsNaN(y):
			return x
		}
		return f(x, y)
	})
}

// These results are the same on every adapter. Go's math, in f64, has C's meaning for each.
var meanings = []struct {
	name, why string
	calls     [][]float64
	want      func(args []float64) []float64
	anyZero   bool // a zero may have either sign
}{
	{name: "Isnan", why: "reads bits", calls: subnormals, want: predicate(math.IsNaN)},
	{name: "Isinf", why: "reads bits", calls: subnormals, want: predicate(func(x float64) bool { return math.IsInf(x, 0) })},
	{name: "Isfinite", why: "reads bits", calls: subnormals, want: predicate(func(x float64) bool { return math.Abs(x) < inf })},
	{name: "Signbit", why: "reads bits", calls: subnormals, want: predicate(math.Signbit)},
	{name: "Fabs", why: "clears a bit", calls: subnormals, want: one(math.Abs)},
	{name: "Floor", why: "is exact", calls: singles, want: one(math.Floor), anyZero: true},
	{name: "Ceil", why: "is exact", calls: singles, want: one(math.Ceil), anyZero: true},
	{name: "Trunc", why: "is exact", calls: singles, want: one(math.Trunc), anyZero: true},
	{name: "Round", why: "takes ties away from zero", calls: singles, want: one(math.Round)},
	{name: "Fmax", why: "skips a NaN", calls: doubles, want: skippingNaN(math.Max), anyZero: true},
	{name: "Fmin", why: "skips a NaN", calls: doubles, want: skippingNaN(math.Min), anyZero: true},
	{name: "Fmod", why: "is exact", calls: doubles, want: two(func(x, y float64) float64 { return flushed(math.Mod(x, y)) })},
	{name: "Modf", why: "keeps signs", calls: singles, want: func(args []float64) []float64 {
		whole, fraction := math.Modf(args[0])
		if math.IsInf(whole, 0) {
			fraction = math.Copysign(0, whole)
		}
		return []float64{fraction, whole}
	}},
	{name: "Frexp", why: "is exact", calls: singles, want: func(args []float64) []float64 {
		fraction, exponent := math.Frexp(args[0])
		return []float64{fraction, float64(exponent)}
	}},
	{name: "Ldexp", why: "takes any power",
		calls: slices.Concat(sample(anyNormal, integers(-260, 260)), combinations(awkward, bothSigns(0, 1, 253, math.MaxInt32))),
		want:  two(func(x, n float64) float64 { return flushed(math.Ldexp(x, int(max(-999, min(n, 999))))) })},
	{name: "Tanh", why: "saturates", want: one(math.Tanh),
		calls: slices.Concat(sample(signed(binades(3.18, 127))), combinations(bothSigns(45, 89, inf)))},
	{name: "Atan2", why: "knows the axes", want: two(math.Atan2),
		calls: slices.Concat(combinations(bothSigns(0), awkward), combinations(awkward, bothSigns(0)))},
	{name: "Pow", why: "has C's special cases", want: two(math.Pow), calls: slices.Concat(
		combinations(append(bothSigns(0, 1, inf), nan), awkward),
		combinations(awkward, append(bothSigns(0, inf), nan)),
		combinations([]float64{-0.5, -2, -1e10}, bothSigns(0.5, 2.5, 0x1p23-0.5)))},
}

func TestCsMeaning(t *testing.T) {
	onBoth(t, func(t *testing.T, run runner) {
		for _, m := range meanings {
			same := func(got, want float64) bool {
				return m.anyZero && got == want || fp.F32.Same(fp.Bits(float32(got)), fp.Bits(float32(want)))
			}
			for row, got := range run(t, m.name, m.calls) {
				if want := m.want(m.calls[row]); !slices.EqualFunc(got, want, same) {
					t.Errorf("%s %s, but %[1]s%[3]x = %x, want %x", m.name, m.why, m.calls[row], got, want)
					break
				}
			}
		}
	})
}
