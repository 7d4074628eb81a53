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
	rows := len(out[0])
	batch, inWords, outWords := min(rows, p.batch), emit.Words(p.Inputs), emit.Words(p.Outputs)
	operands, err := p.device.NewBuffer(4 * max(batch*inWords, 1))
	if err != nil {
		return err
	}
	defer operands.Release()
	results, err := p.device.NewBuffer(4 * max(batch*outWords, 1))
	if err != nil {
		return err
	}
	defer results.Release()
	buffers := []gpu.Buffer{operands, results}
	if p.interpreted != nil {
		program, err := p.device.NewBuffer(p.interpreted.BufferSize(batch))
		if err != nil {
			return err
		}
		defer program.Release()
		if err := p.device.Write(program, 0, gpu.Bytes(p.interpreted.Words)); err != nil {
			return err
		}
		buffers = append(buffers, program)
	}

	words := make([]uint32, batch*max(inWords, outWords))
	for start := 0; start < rows; start += batch {
		count := min(batch, rows-start)
		if err := p.device.Write(operands, 0, gpu.Bytes(pack(words[:0], p.Inputs, in, start, count))); err != nil {
			return err
		}
		groups := gpu.Grid{X: (count + emit.WorkgroupSize - 1) / emit.WorkgroupSize}
		if err := p.device.Dispatch(p.pipeline, groups, gpu.Bytes([]uint32{uint32(count), 0}), buffers...); err != nil {
			return err
		}
		if err := p.device.Read(ctx, results, 0, gpu.Bytes(words[:count*outWords])); err != nil {
			return err
		}
		unpack(words, p.Outputs, out, start, count)
	}
	return nil
}

func pack(words []uint32, types []kernel.Type, columns [][]uint64, start, count int) []uint32 {
	for row := start; row < start+count; row++ {
		for i, t := range types {
			words = append(words, uint32(columns[i][row]))
			if t.IsWide() {
				words = append(words, uint32(columns[i][row]>>32))
			}
		}
	}
	return words
}

func unpack(words []uint32, types []kernel.Type, columns [][]uint64, start, count int) {
	for row := start; row < start+count; row++ {
		for i, t := range types {
			columns[i][row], words = uint64(words[0]), words[1:]
			if t.IsWide() {
				columns[i][row], words = columns[i][row]|uint64(words[0])<<32, words[1:]
			}
		}
	}
}
