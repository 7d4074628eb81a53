package run

import (
	"runtime"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// Whatever variant the CPU takes, it must have the column runner's bits, down to the sign of a NaN.
func TestEveryVariantHasTheColumnRunnersBits(t *testing.T) {
	variants := map[plan.Variant]int{}
	for _, function := range slices.Concat(subject.All(subject.Precise), subject.All(subject.Fast)) {
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			job := plan.Job{Candidate: function.Candidate(), Format: f}
			if function.Check(f) != nil || plan.OnCPU(job).Variant == plan.Columns {
				continue
			}
			variants[requireColumnRunnersBits(t, job)]++
		}
	}
	least := 250
	if runtime.GOOS == "js" {
		least = 170 // the page holds only the schemes and the precise tier's real functions
	}
	if variants[plan.Compiled]+variants[plan.Blocks] < least || lanes.HasVectors && variants[plan.Blocks] < 90 {
		t.Errorf("the variants were %v", variants)
	}
}

func TestFormulasHaveTheColumnRunnersBits(t *testing.T) {
	for text, scheme := range map[string]subject.Candidate{
		"z/(z*z + x)": subject.Quotient(), "x/z - exp(z)/(z + x)": subject.Builtin("divide.Smith"), "-(x - x)*re(z)": {}, "copysign(1, x/x)*conj(z*x)": {},
	} {
		parsed, err := formula.Parse(text, formula.Options{Real: []string{"x"}})
		if err != nil {
			t.Fatal(err)
		}
		candidate, err := parsed.Under(formula.Way{Scheme: scheme}, kernel.Arithmetic{})
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			if variant := requireColumnRunnersBits(t, plan.Job{Candidate: candidate, Format: f}); variant != plan.Blocks && runtime.GOOS != "js" {
				t.Errorf("%s in %v takes the variant %d", text, f, variant)
			}
		}
	}
}

func requireColumnRunnersBits(t *testing.T, job plan.Job) plan.Variant {
	program, err := Runner{}.Prepare(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	trial, err := program.Check().Trial(Chunk + 90)
	if err != nil {
		t.Fatal(err)
	}
	columns, err := column.Compile(program.Library, program.Kernel, program.Target())
	if err != nil {
		t.Fatal(err)
	}
	got, want := column.New(program.Outputs, Chunk+90), column.New(program.Outputs, Chunk+90)
	columns.NewRunner().Run(trial.In, want)
	if err := program.Fill(t.Context(), trial.In, got); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("%s in %v differs from its kernel (%v)", job.Kernel, job.Format, err)
	}
	return program.Variant
}
