// Package dispatch runs any kernel function on a GPU, over columns that are in the host's memory. It is to a GPU what
// package column is to the CPU.
package dispatch

import (
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
)

// minGroups in a dispatch keep all of a software adapter's threads busy.
const minGroups = 4

// Program is a function compiled for a device.
type Program struct {
	Inputs, Outputs []kernel.Type // the scalars of the parameters and of the results

	device      gpu.Device
	pipeline    gpu.Pipeline
	interpreted *emit.Program // the function, where the pipeline is an interpreter
	batch       int           // the most rows in a dispatch
}

// Compile prepares a library's function. One that would take the adapter too long to compile is interpreted there.
func Compile(ctx context.Context, device gpu.Device, library *kernel.Library, name string, target kernel.Target) (*Program, error) {
	return CompileWithin(ctx, device, library, name, target, emit.BudgetOf(device.Info().Software).Size)
}

// CompileWithin is Compile with the size above which a function is interpreted.
func CompileWithin(ctx context.Context, device gpu.Device, library *kernel.Library, name string, target kernel.Target, sizeLimit float64) (*Program, error) {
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
		program, err := Load(p.device, p.interpreted, min(len(out[0]), p.batch))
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

// Load returns the buffer that an interpreter shader needs: the program, with room for the registers of so many lanes.
func Load(device gpu.Device, program *emit.Program, lanes int) (gpu.Buffer, error) {
	buffer, err := device.NewBuffer(program.BufferSize(lanes))
	if err != nil {
		return nil, err
	}
	if err := device.Write(buffer, 0, gpu.Bytes(program.Words)); err != nil {
		buffer.Release()
		return nil, err
	}
	return buffer, nil
}
