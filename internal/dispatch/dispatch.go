// Package dispatch runs any kernel function on a GPU, over columns that are in the host's memory. It is to a GPU what
// package column is to the CPU.
package dispatch

import (
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/spot"
)

// minGroups in a dispatch keep all of a software adapter's threads busy.
const minGroups = 4

// Program is a function compiled for a device.
type Program struct {
	Inputs, Outputs []kernel.Type // the scalars of the parameters and of the results

	device      *gpu.Guard
	pipeline    gpu.Pipeline
	interpreted *emit.Program // the function, where the pipeline is an interpreter
	batch       int           // the most rows in a dispatch
}

// Compile prepares a library's function, and tries it on a few rows. One that would take the adapter too long to compile is interpreted there.
func Compile(ctx context.Context, device gpu.Device, library *kernel.Library, name string, target kernel.Target) (*Program, error) {
	return CompileWithin(ctx, device, library, name, target, emit.BudgetOf(device.Info().Software).Size)
}

// CompileWithin is Compile with the size above which a function is interpreted.
func CompileWithin(ctx context.Context, device gpu.Device, library *kernel.Library, name string, target kernel.Target, sizeLimit float64) (*Program, error) {
	type key struct {
		library   *kernel.Library
		name      string
		target    kernel.Target
		sizeLimit float64
	}
	guard := gpu.Guarded(device)
	return gpu.Vetted(guard, key{library, name, target, sizeLimit}, func() (*Program, error) {
		p, err := compile(ctx, guard, library, name, target, sizeLimit)
		if err != nil {
			return nil, err
		}
		return p, p.Try(ctx, spot.Kernel(library, name, target), spot.Few)
	})
}

// Try runs so many telling rows, and fails with gpu.ErrFault unless the results keep the subject's promise.
func (p *Program) Try(ctx context.Context, subject spot.Subject, rows int) error {
	trial, err := subject.Trial(rows)
	if err != nil {
		return err
	}
	got := column.New(len(p.Outputs), rows)
	if err := p.Run(ctx, trial.In, got); err != nil {
		return err
	}
	return p.device.Fault(trial.Judge(got))
}

func compile(ctx context.Context, device *gpu.Guard, library *kernel.Library, name string, target kernel.Target, sizeLimit float64) (*Program, error) {
	source, call, err := emit.Rows(library, name, target, sizeLimit)
	if err != nil {
		return nil, err
	}
	p := &Program{Inputs: call.Inputs, Outputs: call.Outputs, device: device, interpreted: call.Program}
	if p.pipeline, err = device.Compile(ctx, source, "main"); err != nil {
		return nil, err
	}
	info := device.Info()
	rowBytes := 4 * max(emit.Words(p.Inputs), emit.Words(p.Outputs))
	groups := min(emit.BudgetOf(info.Software).Lanes(call.Work)/emit.WorkgroupSize+minGroups, info.Limits.Workgroups)
	p.batch = min(groups*emit.WorkgroupSize, info.Limits.BufferSize/rowBytes)
	if p.interpreted != nil {
		p.batch = min(p.batch, p.interpreted.MaxLanes(info.Limits.BufferSize))
	}
	return p, nil
}

// Run compiles a function and runs it once.
func Run(ctx context.Context, device gpu.Device, library *kernel.Library, name string, target kernel.Target, in, out [][]uint64) error {
	program, err := Compile(ctx, device, library, name, target)
	if err != nil {
		return err
	}
	return program.Run(ctx, in, out)
}

// Run computes the function for each row. There is a column for each of the program's inputs and outputs, all of one
// length, and they hold bits.
func (p *Program) Run(ctx context.Context, in, out [][]uint64) error {
	var memory []gpu.Buffer
	if p.interpreted != nil {
		// Its registers last for one dispatch, and dispatches run in turn, so the batches in flight share them.
		program, err := p.device.Upload(p.interpreted.BufferSize(min(len(out[0]), p.batch)), gpu.Bytes(p.interpreted.Words))
		if err != nil {
			return err
		}
		defer program.Release()
		memory = append(memory, program)
	}
	launch := func(rows int, operands, results gpu.Buffer) error {
		groups := gpu.Grid{X: (rows + emit.WorkgroupSize - 1) / emit.WorkgroupSize}
		return p.device.Dispatch(p.pipeline, groups, gpu.Bytes([]uint32{uint32(rows), 0}), append([]gpu.Buffer{operands, results}, memory...)...)
	}
	return Stream{p.device, p.Inputs, p.Outputs, p.batch, launch}.Run(ctx, in, out)
}
