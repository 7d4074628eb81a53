// Package probe finds out what an adapter's own f32 arithmetic does. Every operand comes from a buffer, so the
// compiler can fold nothing.
package probe

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/trust"
)

// Trust returns the verdict on a device.
func Trust(ctx context.Context, device gpu.Device) (trust.Verdict, error) {
	return trust.Check(ctx, device.Info(), func(ctx context.Context, source string, in, out []uint32) error {
		return run(ctx, device, source, 1, gpu.Bytes(in), gpu.Bytes(out))
	})
}

// operands are the a, b and c of an expression.
type operands [3]float32

const expressionShader = `@group(0) @binding(0) var<storage, read> operands: array<array<f32, 3>>;
@group(0) @binding(1) var<storage, read_write> results: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&results) {
        let a = operands[id.x][0];
        let b = operands[id.x][1];
        let c = operands[id.x][2];
        results[id.x] = %s;
    }
}`

// evaluate gives an expression a shader of its own, since a compiler treats a product that two expressions share differently.
func evaluate(ctx context.Context, device gpu.Device, expression string, rows ...operands) ([]float32, error) {
	in, results := unsafe.Slice(&rows[0][0], len(rows)*len(rows[0])), make([]float32, len(rows))
	err := run(ctx, device, fmt.Sprintf(expressionShader, expression), (len(rows)+63)/64, gpu.Bytes(in), gpu.Bytes(results))
	return results, err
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
