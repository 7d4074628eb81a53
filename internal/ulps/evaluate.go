package ulps

import (
	"context"
	"math"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/dispatch"
	"github.com/argand/argand/internal/functions"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/kernel/library"
	"github.com/argand/argand/internal/spot"
)

// An evaluator fills a column of encodings for each scalar result, from one for each scalar argument. Several goroutines
// may call it at once.
type evaluator func(ctx context.Context, in, out [][]uint64) error

// Target returns how the subject runs on a device, which is as it does on that device's arrays. Nil is the CPU.
func (s *Subject) Target(ctx context.Context, device *gpu.Guard) (kernel.Target, error) {
	if device == nil {
		return kernel.Target{Format: s.OnGPU(s.Format).Format}, nil
	}
	return device.Target(ctx, s.Function, s.Format)
}

func (s *Subject) evaluator(ctx context.Context, device *gpu.Guard, target kernel.Target) (evaluate evaluator, err error) {
	if device == nil {
		evaluate, err = onCPU(s.Function, target.Format)
	} else {
		var program *dispatch.Program
		program, err = dispatch.Compile(ctx, device, library.Builtin(), s.Kernel, target)
		if err == nil && target.Hardware { // Compile knows no bound
			err = program.Try(ctx, spot.Function(s.Function, target.Format, target), spot.Few)
		}
		evaluate = program.Run
	}
	if target.Format != s.Format {
		evaluate = s.throughF32(evaluate)
	}
	return evaluate, err
}

// onCPU returns the function as compiled Go where there is such, and else on the column runner, which has the same bits.
func onCPU(function functions.Function, format fp.Format) (evaluator, error) {
	if evaluate := compiled()[function.Kernel][format]; evaluate != nil {
		return evaluate, nil
	}
	program, err := column.Compile(library.Builtin(), function.Kernel, kernel.Target{Format: format})
	if err != nil {
		return nil, err
	}
	runners := sync.Pool{New: func() any { return program.NewRunner() }}
	return func(_ context.Context, in, out [][]uint64) error {
		runner := runners.Get().(*column.Runner)
		defer runners.Put(runner)
		runner.Run(in, out)
		return nil
	}, nil
}

// throughF32 runs a function of the fast tier in a narrower format.
func (s *Subject) throughF32(evaluate evaluator) evaluator {
	return func(ctx context.Context, in, out [][]uint64) error {
		wide := column.New(len(in), len(in[0]))
		for i, format := range s.Inputs {
			for row, x := range in[i] {
				if wide[i][row] = x; format != 0 {
					wide[i][row] = fp.F32.Convert(format, x)
				}
			}
		}
		err := evaluate(ctx, wide, out)
		for _, results := range out[:s.floats] {
			for row, x := range results {
				results[row] = s.Format.Convert(fp.F32, x)
			}
		}
		return err
	}
}

// valueOf returns the value of an encoding, where the zero format stands for int32.
func valueOf(format fp.Format, x uint64) float64 {
	switch format {
	case 0:
		return float64(int32(x))
	case fp.F32:
		return float64(math.Float32frombits(uint32(x)))
	}
	return format.Float64(x)
}
