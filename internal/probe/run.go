// Package probe finds out what an adapter's own f32 arithmetic does. Every operand comes from a buffer, so the
// compiler can fold nothing.
package probe

import (
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/trust"
)

// Trust returns the verdict on a device.
func Trust(ctx context.Context, device gpu.Device) (trust.Verdict, error) {
	return trust.Check(ctx, device.Info(), func(ctx context.Context, source string, in, out []uint32) error {
		return run(ctx, device, source, 1, gpu.Bytes(in), gpu.Bytes(out))
	})
}

// run dispatches the entry point main of a shader that reads one buffer and writes another.
func run(ctx context.Context, device gpu.Device, source string, groups int, in, out []byte) error {
	pipeline, err := device.Compile(ctx, source, "main")
	if err != nil {
		return err
	}
	operands, err := device.NewBuffer(len(in))
	if err != nil {
		return err
	}
	defer operands.Release()
	results, err := device.NewBuffer(len(out))
	if err != nil {
		return err
	}
	defer results.Release()
	if err := device.Write(operands, 0, in); err != nil {
		return err
	}
	if err := device.Dispatch(pipeline, gpu.Grid{X: groups}, nil, operands, results); err != nil {
		return err
	}
	return device.Read(ctx, results, 0, out)
}
