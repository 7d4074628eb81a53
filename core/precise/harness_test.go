package precise

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/mpfr"
)

// A subject is a function under test. Every test here runs over all the subjects, so a new function needs only its
// entry in one of the lists. Arguments and results of every type are held as float64, which is exact.
type subject struct {
	name     string
	f32, f64 any
	limit    uint64    // in steps from the correctly rounded value
	rows     []row     // besides special values and random encodings, which every subject gets
	truth    reference // if it is not MPFR's function of the same name
}

var subjects = slices.Concat(elementarySubjects, exactSubjects, specialSubjects)

// A reference returns a function's true results.
type reference func(f fp.Format, args []float64) []truth

type truth interface {
	Round(f fp.Format) float64
	Ulps(f fp.Format, x float64) float64
}

// exactly is a true value that needs no rounding.
type exactly float64

func (e exactly) Round(fp.Format) float64 { return float64(e) }

func (e exactly) Ulps(_ fp.Format, x float64) float64 {
	if x == float64(e) || math.IsNaN(x) && math.IsNaN(float64(e)) {
		return 0
	}
	return math.Inf(1)
}

// fromMPFR is the reference whose results are these functions of MPFR.
func fromMPFR(names ...string) reference {
	return func(_ fp.Format, args []float64) (results []truth) {
		for _, name := range names {
			results = append(results, mpfr.Real(name, args...))
		}
		return results
	}
}

func (s subject) signature() reflect.Type { return reflect.TypeOf(s.f64) }

func isFloat(t reflect.Type) bool { return t.Kind() == reflect.Float64 }

// call runs the function as the Go compiler made it.
func (s subject) call(f fp.Format, args []float64) (results []float64) {
	function := reflect.ValueOf(s.f32)
	if f == fp.F64 {
		function = reflect.ValueOf(s.f64)
	}
	var in []reflect.Value
	for i, arg := range args {
		in = append(in, reflect.ValueOf(arg).Convert(function.Type().In(i)))
	}
	for _, out := range function.Call(in) {
		if out.Kind() == reflect.Bool {
			results = append(results, number(out.Bool()))
		} else {
			results = append(results, out.Convert(reflect.TypeFor[float64]()).Float())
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

// A trial is one call, with its true results.
type trial struct {
	why     string
	args    []float64
	want    []truth
	rounded []float64
}

func (s subject) trial(f fp.Format, why string, args ...float64) trial {
	c := trial{why: why, args: args}
	switch {
	case runtime.GOOS == "js":
		c.want = s.withoutMPFR(f, args)
	case s.truth != nil:
		c.want = s.truth(f, args)
	default:
		c.want = fromMPFR(strings.ToLower(s.name))(f, args)
	}
	for _, want := range c.want {
		c.rounded = append(c.rounded, want.Round(f))
	}
	return c
}

// withoutMPFR judges a browser's adapter by the compiled functions, which the native tests hold to MPFR: an f32 that
// has only a bound by the f64 function, and any other by itself.
func (s subject) withoutMPFR(f fp.Format, args []float64) (results []truth) {
	if s.limit == 0 {
		for _, result := range s.call(f, args) {
			results = append(results, exactly(result))
		}
		return results
	}
	for _, result := range s.call(fp.F64, args) {
		results = append(results, nearly(result))
	}
	return results
}

// nearly is a true value known only to the precision of f64, so never known to be exact.
type nearly float64

func (n nearly) Round(f fp.Format) float64 { return rounded(f, float64(n)) }

func (nearly) Ulps(fp.Format, float64) float64 { return math.NaN() }

var trialCache sync.Map

// trials returns the subject's trials in a format. The tests share them, since MPFR is their main cost.
func (s subject) trials(t *testing.T, f fp.Format) []trial {
	key := s.name + " " + f.String()
	if cached, ok := trialCache.Load(key); ok {
		return cached.([]trial)
	}
	trials := s.newTrials(t, f, samplesPerRow())
	trialCache.Store(key, trials)
	return trials
}

func (s subject) newTrials(t *testing.T, f fp.Format, perRow int) (trials []trial) {
	if runtime.GOOS != "js" {
		mpfr.Require(t)
	}
	for why, args := range s.arguments(f, perRow) {
		trials = append(trials, s.trial(f, why, args...))
	}
	return trials
}

// judge checks the results of each trial, and logs the largest error of those that are not correctly rounded.
func (s subject) judge(t *testing.T, f fp.Format, trials []trial, results func(index int) []float64) {
	t.Helper()
	const mostReports = 5
	var failures, misrounded int
	var worst float64
	var worstArgs []float64
	for index, c := range trials {
		for i, got := range results(index) {
			if fp.F64.Same(fp.Bits(got), fp.Bits(c.rounded[i])) {
				continue
			}
			misrounded++
			if fault := s.fault(f, got, c.want[i], isFloat(s.signature().Out(i))); fault != "" {
				t.Errorf("%v %s%x = %x, want %x: %s (%s)", f, s.name, c.args, got, c.rounded[i], fault, c.why)
				if failures++; failures == mostReports {
					return
				}
			} else if ulps := c.want[i].Ulps(f, got); ulps > worst && !math.IsInf(ulps, 0) {
				worst, worstArgs = ulps, c.args
			}
		}
	}
	t.Logf("%d trials, worst %.3f ulp at %x, %d not correctly rounded", len(trials), worst, worstArgs, misrounded)
}

// fault says what is wrong, if anything is, with a result that is not the correctly rounded one.
func (s subject) fault(f fp.Format, got float64, want truth, isFloat bool) string {
	nearest := want.Round(f)
	switch {
	case math.IsNaN(got) || math.IsNaN(nearest) || !isFloat && got != nearest:
		return "another value"
	case !isFloat:
		return ""
	case math.Signbit(got) != math.Signbit(nearest):
		return "the wrong sign"
	case want.Ulps(f, nearest) == 0:
		return "that value is exact"
	}
	if steps := f.Steps(f.FromFloat64(got), f.FromFloat64(nearest)); steps > s.limit {
		return fmt.Sprintf("%d steps off", steps)
	}
	return ""
}

// columns turns trials into the columns of a kernel's inputs, and makes those of its outputs.
func (s subject) columns(f fp.Format, trials []trial) (in, out [][]uint64) {
	for i := range s.signature().NumIn() {
		column := make([]uint64, len(trials))
		for index, c := range trials {
			if isFloat(s.signature().In(i)) {
				column[index] = f.FromFloat64(c.args[i])
			} else {
				column[index] = uint64(uint32(int32(c.args[i])))
			}
		}
		in = append(in, column)
	}
	for range s.signature().NumOut() {
		out = append(out, make([]uint64, len(trials)))
	}
	return in, out
}

// fromColumns reads one trial's results from a kernel's outputs.
func (s subject) fromColumns(f fp.Format, out [][]uint64) func(index int) []float64 {
	return func(index int) (results []float64) {
		for i, column := range out {
			if isFloat(s.signature().Out(i)) {
				results = append(results, f.Float64(column[index]))
			} else {
				results = append(results, float64(int32(column[index])))
			}
		}
		return results
	}
}

// sameBits checks that a kernel's f64 results are those of compiled Go. A NaN may be any NaN.
func (s subject) sameBits(t *testing.T, trials []trial, out [][]uint64) {
	t.Helper()
	for index, c := range trials {
		got, want := s.fromColumns(fp.F64, out)(index), s.call(fp.F64, c.args)
		if !slices.EqualFunc(got, want, func(x, y float64) bool { return fp.F64.Same(fp.Bits(x), fp.Bits(y)) }) {
			t.Fatalf("%s%x = %x, but compiled Go gives %x (%s)", s.name, c.args, got, want, c.why)
		}
	}
}

// eachSubject runs a subtest for each function.
func eachSubject(t *testing.T, test func(t *testing.T, s subject)) {
	for _, s := range subjects {
		t.Run(s.name, func(t *testing.T) { test(t, s) })
	}
}
