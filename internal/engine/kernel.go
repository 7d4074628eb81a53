package engine

import (
	"context"
	"runtime"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/dispatch"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/kernel/emit"
)

// A Kernel is any function of the kernel language, ready to run over columns.
type Kernel struct {
	onCPU    *column.Program
	onDevice *dispatch.Program
}

// NewKernel prepares a function for the device. It takes the CPU instead if the device is nil, or would have to interpret
// a function that does not need its floats: the CPU interprets sooner.
func NewKernel(ctx context.Context, device *gpu.Guard, library *kernel.Library, name string, target kernel.Target) (k Kernel, err error) {
	function, err := library.Specialize(name, target)
	if err != nil {
		return k, err
	}
	if device != nil && (target.Hardware || function.Cost.Size <= emit.BudgetOf(device.Info().Software).Size) {
		k.onDevice, err = dispatch.Compile(ctx, device, library, name, target)
	} else {
		k.onCPU, err = column.Compile(library, name, target)
	}
	return k, err
}

// OnDevice reports whether the kernel runs on the device that it was made for.
func (k Kernel) OnDevice() bool { return k.onDevice != nil }

// Run returns a column for each scalar of the results, from one for each scalar of the parameters.
func (k Kernel) Run(ctx context.Context, in [][]uint64, progress Progress) ([][]uint64, error) {
	rows := uint64(len(in[0]))
	if k.OnDevice() {
		const firstSlice = 1 << 12
		out := column.New(len(k.onDevice.Outputs), int(rows))
		return out, Paced(ctx, rows, firstSlice, maxRows, progress, func(first, count uint64) error {
			return k.onDevice.Run(ctx, cut(in, first, count), cut(out, first, count))
		})
	}
	out := column.New(len(k.onCPU.Outputs), int(rows))
	runners := make([]*column.Runner, min(uint64(runtime.GOMAXPROCS(0)), rows/chunkSize+1))
	for i := range runners {
		runners[i] = k.onCPU.NewRunner()
	}
	crew := crew{chunks: make([]chunk, len(runners))}
	return out, crew.share(ctx, rows, progress, func(worker int, first uint64, count int) {
		runners[worker].Run(cut(in, first, uint64(count)), cut(out, first, uint64(count)))
	})
}

func cut(columns [][]uint64, first, count uint64) [][]uint64 {
	parts := make([][]uint64, len(columns))
	for i, column := range columns {
		parts[i] = column[first:][:count]
	}
	return parts
}
