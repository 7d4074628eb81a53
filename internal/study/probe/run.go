// Package probe finds out what an adapter's own f32 arithmetic does. Every operand comes from a buffer, so the
// compiler can fold nothing.
package probe

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/argand/argand/gpu"
)

// operands are the a, b and c of an expression.
type operands [3]float32

const expressionShader = `@group(0) @binding(0) var<storage, read> operands: array<array<f32, 3>>;
@group(0) @binding(1) var<storage, read_write> results: array<f32>;

const WORKGROUP_SIZE = 64u;

fn work(lane: u32) {
    if lane < arrayLength(&results) {
        let a = operands[lane][0];
        let b = operands[lane][1];
        let c = operands[lane][2];
        results[lane] = %s;
    }
}`

// evaluate gives an expression a shader of its own, since a compiler treats a product that two expressions share differently.
func evaluate(ctx context.Context, device gpu.Device, expression string, rows ...operands) ([]float32, error) {
	in, results := unsafe.Slice(&rows[0][0], len(rows)*len(rows[0])), make([]float32, len(rows))
	err := gpu.Guarded(device).Run(ctx, fmt.Sprintf(expressionShader, expression), (len(rows)+63)/64, gpu.Bytes(in), gpu.Bytes(results))
	return results, err
}
