package plan

import (
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/subject"
)

func named(t *testing.T, name string, tier subject.Tier) subject.Candidate {
	function, err := subject.Lookup(name, tier)
	if err != nil {
		t.Fatal(err)
	}
	return function.Candidate()
}

func under(arithmetic kernel.Arithmetic, c subject.Candidate) subject.Candidate {
	c.Arithmetic = arithmetic
	return c
}

var (
	ieee     = kernel.Arithmetic{}
	flushing = kernel.Arithmetic{Flush: true}
	own      = kernel.Arithmetic{Hardware: true}
	unfused  = kernel.Arithmetic{Hardware: true, UnfusedFMA: true}
)

// outsideBrowsers is the variant of a function that the page leaves to the column runner, to keep its download short.
func outsideBrowsers(v Variant) Variant {
	if runtime.GOOS == "js" {
		return Columns
	}
	return v
}

func TestTheCPUTakesItsFastestCode(t *testing.T) {
	smith := subject.Builtin("divide.Smith")
	typed := subject.Candidate{Kernel: "formula.Value", Recipe: &subject.Recipe{Kernel: "formula.Value"}}
	for why, test := range map[string]struct {
		candidate subject.Candidate
		format    fp.Format
		want      Variant
	}{
		"the quotient has vector code":         {subject.Quotient(), fp.F32, Blocks},
		"and code that no arithmetic changes":  {under(flushing, subject.Quotient()), fp.F16, Quotient},
		"a scheme is compiled Go":              {smith, fp.F64, Compiled},
		"which cannot flush":                   {under(flushing, smith), fp.F64, Columns},
		"and has no narrow formats":            {smith, fp.BF16, Columns},
		"a function is compiled Go too":        {named(t, "erf", subject.Precise), fp.F32, Compiled},
		"unless it has vector code":            {named(t, "exp", subject.Precise), fp.F64, Blocks},
		"a formula runs its functions in turn": {typed, fp.F32, Blocks},
		"but only under IEEE arithmetic":       {under(flushing, typed), fp.F32, Columns},
		"and not for the values on the way":    {subject.Candidate{Kernel: "formula.Nodes", Recipe: typed.Recipe}, fp.F32, Columns},
		"the fast tier works in f32":           {named(t, "sin", subject.Fast), fp.F16, outsideBrowsers(Compiled)},
		"only the catalogue has been compiled": {subject.Builtin("textbook.Sqrt"), fp.F32, Columns},
	} {
		inVectors := strings.Contains(why, "vector code")
		if got := OnCPU(Job{Candidate: test.candidate, Format: test.format, InVectors: inVectors}); got.Variant != test.want || got.OnAdapter() {
			t.Errorf("%s: got the variant %d, want %d", why, got.Variant, test.want)
		}
	}
}

func TestAnAdapterGetsWhatItCanBeTrustedWith(t *testing.T) {
	gpu, software := For(false), For(true)
	fused, sound, faulty := &trust.Verdict{FusedFMA: true}, &trust.Verdict{}, &trust.Verdict{FusedFMA: true, Faults: []string{"sums are truncated"}}
	sin, smith := named(t, "sin", subject.Precise), subject.Builtin("divide.Smith")
	long := Job{Candidate: subject.Quotient(), Format: fp.F32, Rows: Endless}
	large := Job{Candidate: subject.Builtin("cmath.Pow"), Format: fp.F64, IfLarge: UseCPU}
	for why, test := range map[string]struct {
		adapter    Adapter
		verdict    *trust.Verdict // nil if it must not be asked for
		job        Job
		variant    Variant
		arithmetic kernel.Arithmetic
	}{
		"a sound GPU tunes the quotient":           {gpu, fused, long, Tuned, own},
		"without an fma too":                       {gpu, sound, long, Tuned, unfused},
		"a faulty one does not":                    {gpu, faulty, long, Shader, ieee},
		"nor does software":                        {software, nil, long, Shader, ieee},
		"nor a short job":                          {gpu, nil, Job{Candidate: subject.Quotient(), Format: fp.F32, Rows: gpu.TunedRows - 1}, Shader, ieee},
		"nor another format":                       {gpu, nil, Job{Candidate: subject.Quotient(), Format: fp.F64, Rows: Endless}, Shader, ieee},
		"f32 functions take sound floats":          {software, fused, Job{Candidate: sin, Format: fp.F32}, Shader, own},
		"and no others":                            {gpu, faulty, Job{Candidate: sin, Format: fp.F32}, Shader, ieee},
		"f64 is integer code":                      {gpu, nil, Job{Candidate: sin, Format: fp.F64}, Shader, ieee},
		"the fast tier takes any floats":           {gpu, nil, Job{Candidate: named(t, "sin", subject.Fast), Format: fp.F16}, Shader, own},
		"a scheme keeps its arithmetic":            {gpu, nil, Job{Candidate: under(flushing, smith), Format: fp.F32}, Shader, flushing},
		"a large picture goes to the CPU":          {software, nil, large, outsideBrowsers(Compiled), ieee},
		"a small one does not":                     {software, nil, Job{Candidate: smith, Format: fp.F32, IfLarge: UseCPU}, Shader, ieee},
		"unless its loops might be cut short":      {software, nil, Job{Candidate: smith, Format: fp.F32, IfLarge: UseCPU, LongLoops: true}, Compiled, ieee},
		"which a GPU's are not":                    {gpu, nil, Job{Candidate: smith, Format: fp.F32, IfLarge: UseCPU, LongLoops: true}, Shader, ieee},
		"the adapter's floats stay where they are": {software, nil, Job{Candidate: under(own, smith), Format: fp.F32, IfLarge: UseCPU, LongLoops: true}, Shader, own},
	} {
		got, err := test.adapter.Choose(test.job, func() (trust.Verdict, error) {
			if test.verdict == nil {
				return trust.Verdict{}, errors.New("the verdict was asked for")
			}
			return *test.verdict, nil
		})
		if err != nil || got.Variant != test.variant || got.Arithmetic != test.arithmetic || (got.Kernel != test.job.Kernel) != (got.Variant == Tuned) {
			t.Errorf("%s: got the variant %d of %s under %+v, %v", why, got.Variant, got.Kernel, got.Arithmetic, err)
		}
	}
	if got, _ := software.Choose(Job{Candidate: smith, Format: fp.F64, IfLarge: Compile}, nil); !math.IsInf(got.SizeLimit, 1) {
		t.Errorf("a study's scheme would be interpreted above %v", got.SizeLimit)
	}
}

func TestJobsShareAKeyJustIfTheyShareAPlan(t *testing.T) {
	gpu := For(false)
	key := func(rows uint64) any { return gpu.Key(Job{Candidate: subject.Quotient(), Format: fp.F32, Rows: rows}) }
	if key(1) != key(gpu.TunedRows-1) || key(gpu.TunedRows) != key(Endless) || key(1) == key(Endless) {
		t.Error("the keys do not divide at TunedRows")
	}
}
