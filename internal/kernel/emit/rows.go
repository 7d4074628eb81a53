package emit

import (
	"fmt"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// WorkgroupSize is that of the shaders of Rows.
const WorkgroupSize = 64

// Words returns how many 32-bit words these scalars take in a row: two for a wide one, and one for any other.
func Words(scalars []kernel.Type) int {
	words := len(scalars)
	for _, t := range scalars {
		if t.IsWide() {
			words++
		}
	}
	return words
}

const rowsEntry = `struct Params {
    rows: u32,
    zero: u32,
}

@group(0) @binding(0) var<storage, read> operands: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<u32>;
@group(0) @binding(2) var<uniform> params: Params;

const WORKGROUP_SIZE = %du;

fn work(lane: u32) {
    if lane >= params.rows {
        return;
    }
    %s = params.zero;
    let row = lane * %du;
    %s
    let out = lane * %du;
%s}`

// Rows returns a shader whose function work applies a function to a row of one storage buffer and writes a row of
// another. A row holds the scalars of the parameters, or of the results, as Words counts them. The uniform block is the
// number of rows and a zero.
func Rows(library *kernel.Library, name string, target kernel.Target, sizeLimit float64) (string, *Invocation, error) {
	s := NewShader(library, target.Arithmetic, Options{})
	read := 0
	operand := func() string {
		read++
		return fmt.Sprintf("operands[row + %du]", read-1)
	}
	call, err := s.Invoke(name, target.Format, sizeLimit, func(t kernel.Type) string {
		if t.IsWide() {
			return "vec2u(" + operand() + ", " + operand() + ")"
		}
		return operand()
	})
	if err != nil {
		return "", nil, err
	}
	var stores strings.Builder
	written := 0
	for i, bits := range call.Results {
		words := []string{bits}
		if call.Outputs[i].IsWide() {
			words = []string{bits + ".x", bits + ".y"}
		}
		for _, word := range words {
			fmt.Fprintf(&stores, "    results[out + %du] = %s;\n", written, word)
			written++
		}
	}
	source, err := s.Text(fmt.Sprintf(rowsEntry, WorkgroupSize, s.Barrier(), read, call.Statements, written, &stores))
	return source, call, err
}
