package gpu_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/testing/gputest"
)

func gaussians(seed uint64, length int) []core.Complex[float32] {
	random := rand.New(rand.NewPCG(seed, 0))
	return tabulate(length, func(int) core.Complex[float32] {
		return core.New(float32(random.NormFloat64()), float32(random.NormFloat64()))
	})
}

func TestAFormulaIsOneDispatchWithTheCPUsBits(t *testing.T) {
	device := limited(t, 1<<20, 1<<15)
	d, e := gaussians(1, 150), gaussians(2, 50)
	want := tabulate(len(d), func(i int) core.Complex[float32] { return d[i].Div(e[i%len(e)].Mul(d[i]).AddReal(0.1)) })
	symbols, channel := arrayOf(t, device, d), gpu.Repeat(arrayOf(t, device, e))
	wantElements(t, apply(t, "d/(e*d + t)", symbols, channel, 0.1), want)

	dispatches := 0
	device.afterDispatch = func(gpu.Grid) { dispatches++ }
	if apply(t, "d/(e*d + t)", symbols, channel, 2); dispatches != 1 {
		t.Errorf("another scalar took %d dispatches", dispatches)
	}
	check(t, symbols.Set(t.Context(), "f(t, e, d) = d/(e*d + t)", 0.1, channel, symbols))
	wantElements(t, symbols, want)
}

func TestOperandsGiveAFormulaItsKinds(t *testing.T) {
	device := gputest.Open(t)
	x, z := arrayOf(t, device, []float32{4, -9}), arrayOf(t, device, []complex64{4, -9})
	wantElements(t, apply(t, "x < 0 ? -x : .5*x", x), []float32{2, 9})
	wantElements(t, apply(t, "0.5*sqrt(x)", z), []complex64{1, 1.5i})
	wantElements(t, apply(t, "x*y", x, 2i), []complex64{8i, -18i})
	wantElements(t, apply(t, "fast.0.5*x*y + 1", x, z), []complex64{9, 41.5})
	check(t, z.Set(t.Context(), "1 + 2i"))
	wantElements(t, z, []complex64{1 + 2i, 1 + 2i})
}

// weightedSum returns a formula of so many variables, in which no two can change places unnoticed.
func weightedSum(variables int) string {
	return strings.Join(tabulate(variables, func(i int) string { return fmt.Sprintf("%d*x%02d", i+1, i) }), " + ")
}

func TestManyOperandsWithinTheLimitOnBuffers(t *testing.T) {
	device := limited(t, 1<<20, 1<<15)
	device.info.Limits.StorageBuffers = 8
	all := tabulate(7, func(i int) any { return arrayOf(t, device, []float32{float32(i), 1}) })
	var want [2]float32
	operands := tabulate(16, func(i int) any {
		if i%4 == 3 {
			want[0], want[1] = want[0]+float32(i*(i+1)), want[1]+float32(i*(i+1))
			return i
		}
		want[0], want[1] = want[0]+float32(i%6*(i+1)), want[1]+float32(i+1)
		return all[i%6]
	})
	wantElements(t, apply(t, weightedSum(16), operands...), want[:])
	wantError(t, errorOf(gpu.Apply(t.Context(), weightedSum(7), all...)), gpu.ErrInvalid, "takes 8 arrays", "buffers for 7")
}

// Two of these elements share a lane, and so share the trips that lavapipe allows it.
func TestLongFormulasAreRightOrRefused(t *testing.T) {
	device, ctx := gputest.Open(t), t.Context()
	values := tabulate(5, func(i int) core.Narrow[core.E4M3] { return core.NarrowFromBits(core.E4M3(0x31+i), 0x2a) })
	z, stepwise := arrayOf(t, device, values), arrayOf(t, device, values)
	text, right := "z", 0
	for calls := 1; calls <= formula.MaxCalls; calls++ {
		text = "pow(" + text + ", z)"
		check(t, stepwise.Set(ctx, "cpow", stepwise, z))
		if calls&(calls-1) != 0 {
			continue
		}
		result, err := gpu.Apply(ctx, text, z)
		if err != nil && device.Info().Software {
			wantError(t, err, gpu.ErrFault, "65535 trips")
			continue
		}
		check(t, err)
		wantElements(t, result, download[core.Narrow[core.E4M3]](t, stepwise))
		result.Release()
		right++
	}
	if right < 2 {
		t.Errorf("only %d of the formulas ran", right)
	}
}

// checkRepeats subtracts small whole numbers, which every format does exactly.
func checkRepeats[E gpu.Element](t *testing.T, element func(n int) E) {
	t.Helper()
	device := limited(t, 4096, 2)
	random := rand.New(rand.NewPCG(3, 0))
	// The last two lie in several chunks in every format, and end within a word.
	for _, period := range []int{1, 7, 4097, 9003} {
		short, long := tabulate(period, func(int) int { return random.IntN(4) }), tabulate(period*(3+5000/period), func(int) int { return 4 + random.IntN(4) })
		h := arrayOf(t, device, tabulate(len(short), func(i int) E { return element(short[i]) }))
		x := arrayOf(t, device, tabulate(len(long), func(i int) E { return element(long[i]) }))
		check(t, x.Set(t.Context(), "f(x, h) = x - h", x, gpu.Repeat(h)))
		wantElements(t, x, tabulate(len(long), func(i int) E { return element(long[i] - short[i%period]) }))
		if x.Type().Kind == gpu.Real {
			wantElements(t, apply(t, "less", gpu.Repeat(h), x), tabulate(len(long), func(i int) bool { return 2*short[i%period] < long[i] }))
		}
	}
}

func TestAShortArrayRepeats(t *testing.T) {
	e4m3 := func(n int) core.E4M3 { return core.E4M3(fp.E4M3.FromFloat64(float64(n))) }
	checkRepeats(t, e4m3)
	checkRepeats(t, func(n int) core.Narrow[core.E4M3] { return core.NarrowFromBits(e4m3(n), e4m3(2*n)) })
	checkRepeats(t, func(n int) core.BF16 { return core.BF16(fp.BF16.FromFloat64(float64(n))) })
	checkRepeats(t, func(n int) float32 { return float32(n) })
	checkRepeats(t, func(n int) complex128 { return complex(float64(n), float64(2*n)) })
}

func TestRepeatsOfDifferentLengthsFillAResult(t *testing.T) {
	device := gputest.Open(t)
	result, two, three := arrayOf(t, device, make([]float32, 6)), arrayOf(t, device, []float32{10, 20}), arrayOf(t, device, []float32{1, 2, 3})
	check(t, result.Set(t.Context(), "a + b*c + d", gpu.Repeat(two), gpu.Repeat(three), gpu.Repeat(three), gpu.Repeat(result)))
	wantElements(t, result, []float32{11, 24, 19, 21, 14, 29})
}

func TestMisusedFormulasAndRepeats(t *testing.T) {
	device, ctx := gputest.Open(t), t.Context()
	x, longer, z := arrayOf(t, device, []float32{1, 2}), arrayOf(t, device, []float32{1, 2, 3}), arrayOf(t, device, []complex64{1, 2})
	applying := func(text string, operands ...any) error { return errorOf(gpu.Apply(ctx, text, operands...)) }
	for want, err := range map[string]error{
		"character 4: a number":               applying("x +", x),
		"must be 2, for w, z, not 1":          applying("z/w", z),
		"x is complex":                        applying("x < 0 ? 1 : 2", z),
		"the operand n is integer":            applying("n + x", arrayOf(t, device, []int32{1, 2}), x),
		"the operand y has the type string":   applying("x + y", x, "1"),
		"the result is real, and must be":     x.Set(ctx, "i*x", x),
		"the fast tier has no erf":            applying("fast.erf(x)", x),
		"operand y has 3; to repeat":          applying("x + y", x, longer),
		"3 elements, which is no multiple of": applying("add", longer, gpu.Repeat(x)),
		"no multiple of the 0":                applying("add", x, gpu.Repeat(arrayOf(t, device, []float32{}))),
		"none gives the length":               applying("neg", gpu.Repeat(x)),
		"second operand is nil":               applying("add", x, gpu.Repeat(nil)),
	} {
		wantError(t, err, gpu.ErrInvalid, want)
	}
}
