package run

import (
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/subject"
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
			program, err := Runner{}.Prepare(t.Context(), job)
			if err != nil {
				t.Fatal(err)
			}
			variants[program.Variant]++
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
				t.Errorf("%s in %v differs from its kernel (%v)", function.Kernel, f, err)
			}
		}
	}
	if variants[plan.Compiled] < 250 || variants[plan.Quotient] == 0 {
		t.Errorf("the variants were %v", variants)
	}
}
