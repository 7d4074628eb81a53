package lab

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/study/division"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/view/scene"
)

// ProbePath is how one of Argand's ways to compute fared on the adapter, against the CPU.
type ProbePath struct {
	Name   string `json:"name"`
	What   string `json:"what"`
	Checks int    `json:"checks"` // each of one function, scheme or study in one format
	// Differences has a sentence for each check that failed, with its first wrong row.
	Differences []string `json:"differences"`
}

// A path is a ProbePath to be tried.
type path struct {
	name, what string
	checks     []pathCheck
}

// A pathCheck fails with an error of the device, such as gpu.ErrFault, if its results are not the CPU's.
type pathCheck func(context.Context) error

// hardRows is how many rows a function is tried on; an interpreted one gets a sixteenth.
const hardRows = 4096

func (l *Lab) paths(verdict trust.Verdict) []path {
	integer := path{name: "integer", what: "the exact quotient, schemes and operators in the formats up to f32"}
	for _, f := range fp.Formats()[:len(fp.Formats())-1] {
		integer.checks = append(integer.checks, l.checkScheme(l.runner, f, Method{Scheme: exactScheme}), l.checkScheme(l.runner, f, Method{Scheme: "smith"}))
	}
	integer.checks = append(integer.checks, l.checkScheme(l.runner, fp.F32, Method{"kahan", FTZFMA}))
	integer.checks = append(integer.checks, l.checkArrays(fp.F32, "add", "mul", "div", "cdiv", "cmul_accurate")...)
	integer.checks = append(integer.checks, l.checkArrays(fp.F16, "sqrt", "fma", "exp", "cdiv", "from_f32")...)

	wide := path{name: "f64", what: "the exact quotient, Smith's scheme, operators and functions in f64"}
	wide.checks = append(l.checkArrays(fp.F64, "add", "mul", "div", "sqrt", "fma", "cdiv", "exp", "log"),
		l.checkScheme(l.runner, fp.F64, Method{Scheme: exactScheme}), l.checkScheme(l.runner, fp.F64, Method{Scheme: "smith"}))

	precise := path{name: "precise f32", what: "every real and complex function, on arrays and row by row"}
	for _, function := range subject.All(subject.Precise) {
		if !function.Soft {
			precise.checks = append(precise.checks, l.checkArray(function, fp.F32), l.checkRows(function, fp.F32, l.runner, hardRows))
		}
	}
	fast := path{name: "fast f32", what: "every function of the fast tier, roughly, on mild arguments"}
	for _, function := range subject.All(subject.Fast) {
		fast.checks = append(fast.checks, l.checkArray(function, fp.F32))
	}
	interpreting := l.runner
	interpreting.Adapter.SizeLimit = 0
	interpreter := path{name: "interpreter", what: "functions that go to the adapter as data"}
	for _, function := range preciseFunctions("sin", "pow", "tgamma", "csqrt") {
		interpreter.checks = append(interpreter.checks, l.checkRows(function, fp.F64, interpreting, hardRows/16))
	}
	interpreter.checks = append(interpreter.checks, l.checkRows(preciseFunctions("clog")[0], fp.BF16, interpreting, hardRows/16))

	reductions := path{name: "reductions", what: "sums, dot products and products"}
	for _, f := range []fp.Format{fp.E4M3, fp.F32, fp.F64} {
		for _, reduction := range subject.Reductions() {
			reductions.checks = append(reductions.checks, l.checkReduction(reduction, f))
		}
	}
	paths := []path{integer, wide, precise, fast, interpreter, reductions, l.studies()}
	if len(verdict.Faults) == 0 {
		paths = slices.Insert(paths, 1, l.tunedPath())
	}
	return paths
}

// eager returns a runner that takes at once the shaders that the adapter is otherwise given only in long studies.
func (l *Lab) eager() run.Runner {
	eager := l.runner
	if eager.Adapter.FusedRows = 0; eager.Adapter.TunedRows != plan.Never {
		eager.Adapter.TunedRows = 0
	}
	return eager
}

func (l *Lab) tunedPath() path {
	tuning := l.runner
	tuning.Adapter.TunedRows = 0
	return path{"tuned", "the exact f32 quotient on the adapter's own floats", []pathCheck{l.checkScheme(tuning, fp.F32, Method{Scheme: exactScheme})}}
}

func (l *Lab) studies() path {
	const count = 50_000
	studies := path{name: "studies", what: "surveys and a census in separate and in fused passes, and maps"}
	for _, on := range []division.Engine{l.engine, division.On(l.eager())} {
		studies.checks = append(studies.checks,
			l.checkTally(on, "a survey", division.Samples{Format: fp.F32, High: fp.F32.Max(), Count: count}),
			l.checkTally(on, "a survey", division.Samples{Format: fp.F64, Law: division.Powers, Count: count}),
			l.checkTally(on, "a census", division.Samples{Format: fp.E4M3, Law: division.Orbits, First: 1 << 28, Count: count}))
	}
	for _, request := range []MapRequest{{}, {Normwise: true}, {Against: &Method{Scheme: exactScheme}}} {
		request.Scheme, request.Scene = "smith", scene.Scene{Format: fp.F32, Width: 128, Height: 128}
		studies.checks = append(studies.checks, l.checkMap(request))
	}
	return studies
}

func preciseFunctions(names ...string) []subject.Function {
	return slices.DeleteFunc(slices.Clone(subject.All(subject.Precise)), func(f subject.Function) bool { return !slices.Contains(names, f.Name) })
}

// checkScheme tries every quadruple of special values, and hard and random ones.
func (l *Lab) checkScheme(on run.Runner, f fp.Format, request Method) pathCheck {
	return func(ctx context.Context) error {
		m, err := l.method(f, request)
		if err != nil {
			return err
		}
		program, err := on.Prepare(ctx, division.Job(f, m.Candidate))
		if err != nil {
			return err
		}
		trial, err := program.Check().Trial(1)
		if err != nil {
			return err
		}
		trial.In = cases.Columns(slices.Concat(cases.Built(f, 1, hardRows), cases.Divisions(f, 2, hardRows)))
		got, err := program.Run(ctx, trial.In, nil)
		if err != nil {
			return err
		}
		return l.device.Fault(trial.Judge(got))
	}
}

func (l *Lab) checkArrays(f fp.Format, names ...string) (checks []pathCheck) {
	for _, function := range preciseFunctions(names...) {
		checks = append(checks, l.checkArray(function, f))
	}
	return checks
}

func (l *Lab) checkArray(function subject.Function, f fp.Format) pathCheck {
	return func(ctx context.Context) error {
		planned, err := l.device.Plan(ctx, plan.Job{Candidate: function.Candidate(), Format: f, Rows: plan.Endless})
		if err != nil {
			return err
		}
		call := arrays.Call{Plan: planned, Signature: planned.Function, Padded: true}
		for i := range function.Params {
			call.Sources[i] = arrays.InArray
		}
		shader, err := l.device.Elementwise(ctx, call)
		if err != nil {
			return err
		}
		return l.device.TryElementwise(ctx, call, shader, hardRows)
	}
}

// checkRows tries the shader that the studies run, which a driver may compile differently from that of arrays.
func (l *Lab) checkRows(function subject.Function, f fp.Format, on run.Runner, rows int) pathCheck {
	return func(ctx context.Context) error {
		program, err := on.Prepare(ctx, plan.Job{Candidate: function.Candidate(), Format: f})
		if err != nil {
			return err
		}
		return program.Try(ctx, rows)
	}
}

// checkReduction tries moderate values, values of every size, and a few special ones.
func (l *Lab) checkReduction(reduction subject.Function, f fp.Format) pathCheck {
	return func(ctx context.Context) error {
		source, specials := cases.NewSource(f, 1), cases.Specials(f)
		for i, draw := range []func(row int) uint64{
			func(int) uint64 { return source.Near(0, 1) },
			func(int) uint64 { return source.Near(0, 2*f.MaxExponent()) },
			func(row int) uint64 { return specials[row] },
		} {
			columns := column.New(len(reduction.Params)*reduction.Params[0].Kind.Scalars(), []int{10_000, 10_000, len(specials) - 1}[i])
			for _, values := range columns {
				for row := range values {
					values[row] = draw(row)
				}
			}
			request := EvalRequest{Function: reduction.Name, Format: f, Arguments: columns}
			got, want, err := onBoth(l, func(l *Lab) ([][]uint64, error) { return l.eval(ctx, request, nil) })
			if err != nil {
				return err
			}
			for part := range got {
				if !f.Same(got[part][0], want[part][0]) {
					return l.device.Fault(fmt.Errorf("%s of %d rows in %v has the part %s, and the CPU gives %s",
						reduction.Name, len(columns[0]), f, f.Text(got[part][0]), f.Text(want[part][0])))
				}
			}
		}
		return nil
	}
}

func (l *Lab) checkTally(on division.Engine, what string, samples division.Samples) pathCheck {
	return func(ctx context.Context) error {
		methods, err := l.choose(samples.Format, []string{"smith"}, IEEE)
		if err != nil {
			return err
		}
		got, want, err := onBoth(&Lab{engine: on}, func(l *Lab) ([]study.Tally, error) { return l.engine.Tally(ctx, samples, runnable(methods), nil) })
		if err != nil {
			return err
		}
		if got[0].Counters[study.UnusedCounter] = want[0].Counters[study.UnusedCounter]; got[0] != want[0] {
			return l.device.Fault(fmt.Errorf("%s of smith in %v has the counts %v by class, and the CPU gives %v",
				what, samples.Format, got[0].Counters[:study.Classes], want[0].Counters[:study.Classes]))
		}
		return nil
	}
}

func (l *Lab) checkMap(request MapRequest) pathCheck {
	return func(ctx context.Context) error {
		got, want, err := onBoth(l, func(l *Lab) (*Map, error) { return l.drawMap(ctx, request, nil) })
		if err == nil && !slices.Equal(got.Cells, want.Cells) {
			err = l.device.Fault(fmt.Errorf("the map of %s in %v, where %s, is not the CPU's, where %s", got.Title, request.Scene.Format, got.Summary, want.Summary))
		}
		return err
	}
}

// onBoth runs a study in a lab, and then on the CPU.
func onBoth[Result any](l *Lab, run func(*Lab) (Result, error)) (got, want Result, err error) {
	if got, err = run(l); err == nil {
		want, err = run(New(nil))
	}
	return got, want, err
}

// tryPaths runs the checks, several at once since most of their time is the driver's compiler, and reports each.
func tryPaths(ctx context.Context, paths []path, progress Progress) ([]ProbePath, error) {
	var checks []pathCheck
	for _, p := range paths {
		checks = append(checks, p.checks...)
	}
	outcomes, done := make([]error, len(checks)), make(chan struct{})
	go func() {
		_ = run.Each(max(runtime.GOMAXPROCS(0), 2), uint64(len(checks)), 1, func(_ int, i, _ uint64) error {
			if outcomes[i] = ctx.Err(); outcomes[i] == nil {
				outcomes[i] = checks[i](ctx)
			}
			done <- struct{}{}
			return nil // each outcome is looked at below
		})
	}()
	for finished := range uint64(len(checks)) {
		if <-done; progress != nil && ctx.Err() == nil {
			progress(finished+1, uint64(len(checks)))
		}
	}
	var tried []ProbePath
	for _, p := range paths {
		result := ProbePath{Name: p.name, What: p.what, Checks: len(p.checks), Differences: []string{}}
		for _, err := range outcomes[:len(p.checks)] {
			if err != nil && !isDeviceFailure(err) {
				return nil, err
			}
			if err != nil && !slices.Contains(result.Differences, err.Error()) {
				result.Differences = append(result.Differences, err.Error())
			}
		}
		tried, outcomes = append(tried, result), outcomes[len(p.checks):]
	}
	return tried, nil
}
