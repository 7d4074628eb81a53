// Package run carries out the plans of package plan, on the CPU's cores or on a WebGPU device. Every study computes its
// candidates through a [Runner], and shares out the rest of its work with [Share].
//
// Values travel in columns: one []uint64 of bits for each scalar of a function's parameters, or of its results.
package run

import (
	"context"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/compiled"
	"github.com/argand/argand/internal/subject/library"
)

// A Runner computes in one place. The zero value is the CPU.
type Runner struct {
	Device  *gpu.Guard
	Adapter plan.Adapter // the device's own, unless a probe or a benchmark wants other choices
}

// On returns the runner of a device, or of the CPU for nil.
func On(device gpu.Device) Runner {
	if device == nil {
		return Runner{}
	}
	guard := gpu.Guarded(device)
	return Runner{guard, guard.Adapter}
}

// Plan returns how the runner would do a job.
func (r Runner) Plan(ctx context.Context, job plan.Job) (plan.Plan, error) {
	job.InVectors = lanes.HasVectors && compiled.Vectors(job.Kernel, fp.F32) != nil
	if r.Device == nil {
		return plan.OnCPU(job), nil
	}
	return r.Adapter.Choose(job, func() (trust.Verdict, error) { return r.Device.Verdict(ctx) })
}

// A Program is a plan that is ready to run. Goroutines may share it.
type Program struct {
	plan.Plan
	Outputs int // the number of columns of results

	fill   filler
	shader *shader // nil on the CPU
}

// A filler computes the columns out from the columns in, which all have one length.
type filler func(ctx context.Context, in, out [][]uint64) error

var madeForCPU plan.Cache

// Prepare returns the program of a job. On an adapter, a new one has first been tried on a few rows.
func (r Runner) Prepare(ctx context.Context, job plan.Job) (*Program, error) {
	cache := &madeForCPU
	if r.Device != nil {
		cache = &r.Device.Vetted
	}
	cached := plan.Cached[*Program]
	if job.Library != library.Builtin() {
		cached = plan.CachedInPassing
	}
	return cached(cache, r.Adapter.Key(job), func() (p *Program, err error) {
		p = new(Program)
		if p.Plan, err = r.Plan(ctx, job); err != nil {
			return nil, err
		}
		if p.OnAdapter() {
			return p, p.compileShader(ctx, r)
		}
		return p, p.compileForCPU()
	})
}

// Run prepares a job and runs it on some rows.
func (r Runner) Run(ctx context.Context, job plan.Job, in [][]uint64, progress Progress) ([][]uint64, error) {
	job.Rows = max(job.Rows, uint64(rowsIn(in)))
	program, err := r.Prepare(ctx, job)
	if err != nil {
		return nil, err
	}
	return program.Run(ctx, in, progress)
}

// rowsIn counts one row for a function without parameters.
func rowsIn(columns [][]uint64) int {
	if len(columns) == 0 {
		return 1
	}
	return len(columns[0])
}

// Run returns the results of any number of rows. It uses all cores, reports progress and can be cancelled.
func (p *Program) Run(ctx context.Context, in [][]uint64, progress Progress) ([][]uint64, error) {
	rows := uint64(rowsIn(in))
	out := column.New(p.Outputs, int(rows))
	fill := func(first, count uint64) error { return p.Fill(ctx, Cut(in, first, count), Cut(out, first, count)) }
	if p.shader != nil {
		return out, Paced(ctx, rows, plan.FirstSlice(p.Work()), plan.Endless, progress, fill)
	}
	return out, Share(ctx, Workers(rows), rows, progress, func(_ int, first, count uint64) error { return fill(first, count) })
}

// Fill computes the columns out from the columns in, at once. On the CPU it takes one core.
func (p *Program) Fill(ctx context.Context, in, out [][]uint64) error {
	if p.Working == p.Format {
		return p.fill(ctx, in, out)
	}
	wide := column.New(len(in), len(out[0]))
	convert(wide, in, p.Function.Params, p.Working, p.Format)
	err := p.fill(ctx, wide, out)
	convert(out, out, p.Function.Results, p.Format, p.Working)
	return err
}

// convert copies the columns of some values, and changes the format of those that hold floats.
func convert(dst, src [][]uint64, values []subject.Value, to, from fp.Format) {
	for i, t := range ColumnTypes(values, from) {
		copy(dst[i], src[i])
		if t.Format != 0 {
			for row, x := range dst[i] {
				dst[i][row] = to.Convert(from, x)
			}
		}
	}
}

// ColumnTypes returns, for each column of some arguments or results, the type of the value that it belongs to.
func ColumnTypes(values []subject.Value, f fp.Format) (types []arrays.Type) {
	for _, value := range values {
		types = append(types, slices.Repeat([]arrays.Type{arrays.TypeOf(value, f)}, value.Kind.Scalars())...)
	}
	return types
}

// Cut returns some rows of the columns.
func Cut(columns [][]uint64, first, count uint64) [][]uint64 {
	parts := make([][]uint64, len(columns))
	for i, column := range columns {
		parts[i] = column[first:][:count]
	}
	return parts
}
