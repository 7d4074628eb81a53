package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

// evalSample returns a request with random rows. Plain rows are positive and near 1, where built-ins can be relied on.
func evalSample(function subject.Function, format fp.Format, rows int, plain bool) EvalRequest {
	request := EvalRequest{Function: function.Name, Tier: string(function.Tier), Format: format}
	for i, t := range run.ColumnTypes(function.Params, format) {
		column := make([]uint64, rows)
		source := cases.NewSource(cmp.Or(t.Format, format), uint64(i))
		for row := range column {
			switch {
			case t.Kind == subject.Integer:
				column[row] = uint64(uint32(int32(row%9 - 4)))
			case plain:
				column[row] = t.Format.FromFloat64(0.5 + float64((row*(7+4*i)+i)%29)/64)
			case row%2 == 0:
				column[row] = source.Near(0, 3)
			default:
				column[row] = source.Value()
			}
		}
		request.Arguments = append(request.Arguments, column)
	}
	return request
}

// checkEval holds the GPU to the CPU's bits or, on the adapter's own floats, to what both their bounds allow.
func checkEval(t *testing.T, gpu *Lab, function subject.Function, format fp.Format) {
	t.Helper()
	native := !function.IsReduction() && gputest.PlanFor(trust.Verdict{}, function, format).Arithmetic.Hardware
	loose := native && (function.Tier == subject.Fast || function.Bound.Steps == subject.NoSteps)
	request := evalSample(function, format, 37, loose)
	want := must(New(nil).Eval(t.Context(), request, nil))
	got, err := gpu.Eval(t.Context(), request, nil)
	if err != nil {
		t.Fatalf("%s %s in %v: %v", function.Tier, function.Name, format, err)
	}
	for i, column := range run.ColumnTypes(function.Results, format) {
		for row, x := range want[i] {
			f, y := column.Format, got[i][row]
			agrees := x == y
			switch {
			case agrees || f == 0:
			case loose:
				agrees = f.Steps(x, y) <= 1 || max(f.Float64(x)-f.Float64(y), f.Float64(y)-f.Float64(x)) < 0x1p-7
			case native && function.Bound.Steps > 0:
				agrees = f.Same(x, y) || f.Steps(x, y) <= uint64(2*function.Bound.Steps)
			default:
				agrees = f.Same(x, y)
			}
			if !agrees {
				t.Errorf("%s %s in %v of %#x: column %d is %#x, and on the CPU %#x",
					function.Tier, function.Name, format, run.Cut(request.Arguments, uint64(row), 1), i+1, y, x)
				return
			}
		}
	}
}

// TestEvalIsTheSameOnCPUAndGPU takes cheap functions of each form, so that each layout of elements meets a shader.
// Of every function in every format, it takes one in fifty by turns.
func TestEvalIsTheSameOnCPUAndGPU(t *testing.T) {
	gpu, index := onGPU(t), 0
	for _, tier := range []subject.Tier{subject.Precise, subject.Fast} {
		for _, function := range subject.All(tier) {
			for _, format := range function.Formats {
				if index++; testenv.IsInTurn(index, 50) {
					t.Run(fmt.Sprintf("%s.%s/%v", tier, function.Name, format), func(t *testing.T) { checkEval(t, gpu, function, format) })
				}
			}
		}
	}
	for tier, names := range map[string]string{
		"precise": `nan:e5m2 less:f64 isnan:f16 cequal:f64 from_i32:e4m3 to_f32:e5m2 cfrom_f32:bf16 frexp:e4m3 modf:f64 ldexp:f16
			cmplx:f32 cimag:bf16 cmuladd_real:e4m3 cdiv_naive:e5m2 log:f32 dot:f16 cproduct:bf16`,
		"fast": "sincos:f16 cexp:f32 frexp:e5m2",
	} {
		for entry := range strings.FieldsSeq(names) {
			name, format, _ := strings.Cut(entry, ":")
			checkEval(t, gpu, must(subject.LookupForEval(name, tier)), must(fp.ParseFormat(format)))
		}
	}
}

func TestEveryFunctionRunsOnTheCPU(t *testing.T) {
	for i, function := range slices.Concat(subject.All(subject.Precise), subject.All(subject.Fast), subject.Reductions()) {
		format, rows := function.Formats[i%len(function.Formats)], 3
		results, err := New(nil).Eval(t.Context(), evalSample(function, format, rows, true), nil)
		if function.IsReduction() || len(function.Params) == 0 {
			rows = 1
		}
		if err != nil || len(results) != len(run.ColumnTypes(function.Results, fp.F32)) || len(results[0]) != rows {
			t.Errorf("%s %s in %v gave %v, %v", function.Tier, function.Name, format, results, err)
		}
	}
}

func TestEvalGoesInSlices(t *testing.T) {
	const rows = 20_001
	request := EvalRequest{Function: "from_i32", Format: fp.F32, Arguments: [][]uint64{make([]uint64, rows)}}
	want := make([]uint64, rows)
	for i := range want {
		request.Arguments[0][i], want[i] = uint64(i), fp.Bits(float32(i))
	}
	for _, l := range []*Lab{New(nil), onGPU(t)} {
		var reached uint64
		got := must(l.Eval(t.Context(), request, func(done, _ uint64) { reached = done }))
		if !slices.Equal(got[0], want) || reached != rows {
			t.Errorf("%s: wrong results, or progress stopped at %d", l.Device().Name, reached)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := l.Eval(ctx, request, func(_, _ uint64) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: a cancelled run gave the error %v", l.Device().Name, err)
		}
	}
}

func TestEvalRefusesBadRequests(t *testing.T) {
	for want, request := range map[string]EvalRequest{
		`no function "sine"`:      {Function: "sine", Format: fp.F32},
		`no tier "quick"`:         {Function: "sin", Tier: "quick", Format: fp.F32},
		"fast tier has no sum":    {Function: "sum", Tier: "fast", Format: fp.F32},
		"no format was given":     {Function: "sin"},
		"does not run in f64":     {Function: "sin", Tier: "fast", Format: fp.F64},
		"must be 2, not 1":        {Function: "csqrt", Format: fp.F32, Arguments: [][]uint64{{0}}},
		"column 2 has 2 values":   {Function: "add", Format: fp.F32, Arguments: [][]uint64{{0}, {0, 0}}},
		"index 1: 0x100 has more": {Function: "sum", Format: fp.E4M3, Arguments: [][]uint64{{0, 256}}},
	} {
		if _, err := New(nil).Eval(t.Context(), request, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}
