package lab

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/view/scene"
)

// A job is one small study. It returns what must be the same wherever it ran.
type job func(ctx context.Context, l *Lab) (any, error)

func encoded(f fp.Format, values ...float64) (column []uint64) {
	for _, x := range values {
		column = append(column, f.FromFloat64(x))
	}
	return column
}

func evalJob(function, tier string, f fp.Format, columns int) job {
	return func(ctx context.Context, l *Lab) (any, error) {
		return l.Eval(ctx, EvalRequest{Function: function, Tier: tier, Format: f, Arguments: slices.Repeat([][]uint64{encoded(f, 1, 4, 16)}, columns)}, nil)
	}
}

func divideJob(f fp.Format, method Method) job {
	return func(ctx context.Context, l *Lab) (any, error) {
		return l.Divide(ctx, DivideRequest{f, method, Operands{encoded(f, 1), encoded(f, 2), encoded(f, 3), encoded(f, 4)}}, nil)
	}
}

func scores(report *Report, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return report.Schemes, nil
}

func ulpsJob(request UlpsRequest) job {
	return func(ctx context.Context, l *Lab) (any, error) {
		report, err := l.Ulps(ctx, request, nil)
		if err != nil {
			return nil, err
		}
		return report.Parts, nil
	}
}

var (
	// movableJobs have the same results on the CPU.
	movableJobs = map[string]job{
		"divide":      divideJob(fp.F64, Method{}),
		"eval":        evalJob("cdiv", "", fp.F32, 4),
		"precise":     evalJob("sqrt", "", fp.F32, 1),
		"interpreted": evalJob("sin", "", fp.F64, 1),
		"dot":         evalJob("cdot", "", fp.F32, 4),
		"product":     evalJob("product", "", fp.F64, 1),
		"survey": func(ctx context.Context, l *Lab) (any, error) {
			return scores(l.Survey(ctx, SurveyRequest{Format: fp.F16, Schemes: []string{"naive"}, Samples: 1000}, nil))
		},
		"census": func(ctx context.Context, l *Lab) (any, error) {
			return scores(l.Census(ctx, CensusRequest{Format: fp.E4M3, Schemes: []string{"naive"}, Shard: Shard{300_000, 1 << 20}}, nil))
		},
		"map": func(ctx context.Context, l *Lab) (any, error) {
			return l.Map(ctx, MapRequest{Scene: scene.Scene{Format: fp.F16, Width: 16, Height: 16}, Method: Method{Scheme: "naive"}}, nil)
		},
		"audit": func(ctx context.Context, l *Lab) (any, error) {
			reports, err := l.Audit(ctx, AuditRequest{Formats: []fp.Format{fp.F16}, Schemes: []string{"naive", "exact"}}, strings.NewReader("1,2,3,4\n"), nil)
			if err != nil {
				return nil, err
			}
			return reports[0].Schemes, nil
		},
		"ulps": ulpsJob(UlpsRequest{Function: "sqrt", Format: fp.F16, Samples: 200}),
	}
	ownFloatJobs = map[string]job{
		"hardware": divideJob(fp.F32, Method{"naive", Hardware}),
		"fast":     evalJob("sqrt", "fast", fp.F32, 1),
		"sweep":    ulpsJob(UlpsRequest{Function: "sqrt", Format: fp.F32, Exhaustive: true, Low: "2", High: "2"}),
	}
)

// MovableJobs lets a test outside this package add the job of a package that imports this one.
var MovableJobs = movableJobs

func eachJob(t *testing.T, test func(t *testing.T, run job), sets ...map[string]job) {
	for _, jobs := range sets {
		for name, run := range jobs {
			t.Run(name, func(t *testing.T) { test(t, run) })
		}
	}
}

func wantFault(t *testing.T, device gpu.Device, run job, how ...any) {
	t.Helper()
	if _, err := run(t.Context(), New(device)); !errors.Is(err, gpu.ErrFault) || !strings.Contains(err.Error(), device.Info().Name) {
		t.Errorf("%v: got %v, want a fault that names the adapter", how, err)
	}
}

func TestNoDispatchGoesMissingUnseen(t *testing.T) {
	eachJob(t, func(t *testing.T, run job) {
		counting := &gputest.Dropping{Device: gputest.Open(t), Nth: -1}
		must(run(t.Context(), New(counting)))
		if counting.Dispatches.Load() == 0 {
			t.Fatal("the job does not use the device")
		}
		for nth := range counting.Dispatches.Load() + 1 {
			wantFault(t, &gputest.Dropping{Device: gputest.Open(t), Nth: nth, Partly: nth%2 == 1}, run, "dispatch", nth)
		}
	}, movableJobs, ownFloatJobs)
}

func TestAFlippedBitIsSeen(t *testing.T) {
	eachJob(t, func(t *testing.T, run job) {
		wantFault(t, &gputest.Flipping{Device: gputest.Open(t), Bit: 94}, run)
	}, movableJobs, ownFloatJobs)
	// Where bits are promised, the last one counts.
	for _, name := range []string{"divide", "eval", "precise", "interpreted", "survey", "map"} {
		wantFault(t, &gputest.Flipping{Device: gputest.Open(t)}, movableJobs[name], name)
	}
}

func TestAMeasurementOnTheAdaptersFloatsIsChecked(t *testing.T) {
	sampled := ulpsJob(UlpsRequest{Function: "sqrt", Format: fp.F32, Samples: 200})
	wantFault(t, &gputest.Flipping{Device: gputest.Open(t), Bit: 12}, sampled, "a small error")
	for right, wrong := range map[string]string{
		"tallies[group][member] = sum;": "_ = tallies[group][member];",
		"other < WORKGROUP_SIZE":        "other < 1u",
		"var got = evaluate(x);":        "var got = evaluate(x); got[0] = 0u;",
	} {
		wantFault(t, &gputest.Miscompiling{Device: gputest.Open(t), Change: strings.NewReplacer(right, wrong).Replace}, ownFloatJobs["sweep"], wrong)
	}
}

func TestEachPassOfAStudyIsChecked(t *testing.T) {
	for _, test := range []struct{ job, right, wrong string }{
		{"survey", "params.origin.x + row", "params.origin.x + row / 2u"},
		{"survey", "counters[marks[2]]++;", ""},
		{"survey", "~record.row", "~0u"},
		{"census", "operands[lane] = draw(lane)", "operands[lane] = draw(0u)"},
		{"map", "pixel % params.width", "0u"},
		{"map", "word |= ", "word = "},
		{"dot", "t == 2u + params.conjugate", "false"},
		{"dot", "params.conjugate", "0u"},
		{"product", "element == first {", "element <= first + 1u {"},
	} {
		wantFault(t, &gputest.Miscompiling{Device: gputest.Open(t), Change: strings.NewReplacer(test.right, test.wrong).Replace}, movableJobs[test.job], test)
	}
}

// unmasked is a driver that takes the hardware to mask a shift's count, where it gives 0 instead.
func unmasked(source string) string {
	return gputest.Unforgiving(strings.NewReplacer("(n & 31u)", "n", "(~n & 31u)", "~n").Replace(source))
}

func TestWideShiftsThatGiveZero(t *testing.T) {
	for _, name := range []string{"divide", "interpreted", "dot", "product", "map", "census"} {
		got, err := movableJobs[name](t.Context(), New(&gputest.Miscompiling{Device: gputest.Open(t), Change: gputest.Unforgiving}))
		if want := must(movableJobs[name](t.Context(), New(nil))); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
		}
	}
	wantFault(t, &gputest.Miscompiling{Device: gputest.Open(t), Change: unmasked}, movableJobs["divide"])
}

func TestWorkMovesToTheCPUAndSaysSo(t *testing.T) {
	eachJob(t, func(t *testing.T, run job) {
		want := must(run(t.Context(), New(nil)))
		for _, device := range []gpu.Device{
			&gputest.Dropping{Device: gputest.Open(t), Nth: 2},
			&gputest.Miscompiling{Device: gputest.Open(t), Change: strings.ToUpper},
		} {
			l, told := New(device), 0
			l.FallBack(func(error) bool { told++; return true })
			for range 2 {
				if got, err := run(t.Context(), l); err != nil || !reflect.DeepEqual(got, want) || told != 1 || l.Device().Adapter != nil {
					t.Errorf("on %T, told %d times and now on %s: got %v, %v; want %v", device, told, l.Device().Name, got, err, want)
				}
			}
		}
	}, movableJobs)
}

func TestTheCPUNeverStandsInForTheAdaptersOwnFloats(t *testing.T) {
	l := New(&gputest.Dropping{Device: gputest.Open(t)})
	l.FallBack(func(error) bool { return true })
	if _, err := ownFloatJobs["hardware"](t.Context(), l); !errors.Is(err, gpu.ErrFault) || l.Device().Adapter == nil {
		t.Errorf("got %v, on %s", err, l.Device().Name)
	}
}

func TestTheProbeNamesThePathsThatDiffer(t *testing.T) {
	device := &gputest.Miscompiling{Device: gputest.Open(t), Change: unmasked}
	paths := New(device).paths(trust.Verdict{})
	paths = slices.DeleteFunc(paths, func(p path) bool { return p.name != "f64" && p.name != "integer" })
	for i := range paths {
		paths[i].checks = paths[i].checks[:1]
	}
	report := &ProbeReport{Paths: must(tryPaths(t.Context(), paths, nil))}
	if text := report.rightness(); !strings.Contains(text, "differs from the CPU in: f64.") || !strings.Contains(report.Markdown(), "add in f64 of (") {
		t.Errorf("%s\n%s", text, report.Markdown())
	}

	report = must(New(&gputest.Dropping{Device: gputest.Open(t)}).Probe(t.Context(), nil))
	if report.Right || !strings.Contains(report.Markdown(), "finished 0 of") {
		t.Errorf("with every dispatch dropped:\n%s", report.Markdown())
	}
}
