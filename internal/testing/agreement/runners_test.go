package agreement

import (
	"fmt"
	"math"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/testing/gputest"
)

// A job is a function and its operands, with the column runner's results, to which every other runner is held.
type job struct {
	library *kernel.Library
	name    string
	target  kernel.Target
	outputs []kernel.Type
	in      [][]uint64
	want    [][]uint64
	// describe says how to reproduce a row.
	describe func(row []uint64) string
}

func newJob(t *testing.T, library *kernel.Library, name string, target kernel.Target, in [][]uint64) *job {
	t.Helper()
	program, err := column.Compile(library, name, target)
	if err != nil {
		t.Fatal(err)
	}
	j := &job{library: library, name: name, target: target, outputs: program.Outputs, in: in}
	j.describe = func(row []uint64) string { return fmt.Sprintf("%#x", row) }
	j.want = j.newResults()
	program.NewRunner().Run(in, j.want)
	return j
}

func (j *job) newResults() [][]uint64 {
	results := make([][]uint64, len(j.outputs))
	for i := range results {
		results[i] = make([]uint64, len(j.in[0]))
	}
	return results
}

func (j *job) row(i int) []uint64 {
	row := make([]uint64, len(j.in))
	for k := range row {
		row[k] = j.in[k][i]
	}
	return row
}

func (j *job) check(t *testing.T, runner string, got [][]uint64) {
	t.Helper()
	for k, output := range j.outputs {
		format := output.Format()
		for i, want := range j.want[k] {
			if got[k][i] != want && (format == 0 || !format.Same(got[k][i], want)) {
				t.Fatalf("result %d is %#x from %s and %#x from the column runner; see: %s", k, got[k][i], runner, want, j.describe(j.row(i)))
			}
		}
	}
}

func (j *job) checkEachRow(t *testing.T, runner string, run func(row []uint64) []uint64) {
	t.Helper()
	got := j.newResults()
	for i := range j.in[0] {
		for k, result := range run(j.row(i)) {
			got[k][i] = result
		}
	}
	j.check(t, runner, got)
}

func (j *job) checkTracer(t *testing.T) {
	t.Helper()
	tracer, err := trace.New(j.library, j.name, j.target)
	if err != nil {
		t.Fatal(err)
	}
	j.checkEachRow(t, "the tracer", func(row []uint64) []uint64 { return tracer.Run(row...).Results })
}

const (
	compiled    = math.MaxFloat64
	interpreted = 0
)

func (j *job) checkWebGPU(t *testing.T, sizeLimit float64) {
	t.Helper()
	j.checkOn(t, gputest.Open(t), sizeLimit)
}

func (j *job) checkOn(t *testing.T, device gpu.Device, sizeLimit float64) {
	t.Helper()
	runner := run.On(device)
	runner.Adapter.SizeLimit = sizeLimit
	program, err := runner.Prepare(t.Context(), gputest.Job(j.library, j.name, j.target))
	if err != nil {
		t.Fatal(err)
	}
	got := j.newResults()
	if err := program.Fill(t.Context(), j.in, got); err != nil {
		t.Fatal(err)
	}
	j.check(t, device.Info().String(), got)
}
