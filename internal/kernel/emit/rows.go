package emit

import (
	"fmt"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// WorkgroupSize is that of the entry points written here.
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

// Assemble returns the expression for a value of any type, taking the bits of each of its scalars from next.
func (s *Shader) Assemble(t kernel.Type, next func(kernel.Type) string) string {
	if t.IsScalar() {
		return s.Decode(t, next(t))
	}
	var members []string
	for _, member := range t.Members() {
		members = append(members, s.Assemble(member, next))
	}
	return s.TypeName(t) + "(" + strings.Join(members, ", ") + ")"
}

// Scatter returns the expressions for the bits of each scalar in a value.
func (s *Shader) Scatter(t kernel.Type, value string) []string {
	if t.IsScalar() {
		return []string{s.Encode(t, value)}
	}
	var scalars []string
	for i, member := range t.Members() {
		selector := fmt.Sprintf("[%d]", i)
		if t.IsStruct() {
			_, fields := t.Struct()
			selector = "." + FieldName(fields[i].Name)
		}
		scalars = append(scalars, s.Scatter(member, value+selector)...)
	}
	return scalars
}

const rowsEntry = `struct Params {
    rows: u32,
    zero: u32,
}

@group(0) @binding(0) var<storage, read> operands: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<u32>;
@group(0) @binding(2) var<uniform> params: Params;

@compute @workgroup_size(%d)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= params.rows {
        return;
    }
    %s = params.zero;
    let row = id.x * %du;
    let result = %s(%s);
    let out = id.x * %du;
%s}`

// Rows returns a shader whose entry point, main, applies a function to each row of one storage buffer and writes a row of
// another. A row holds the scalars of the parameters, or of the results, as Words counts them. The uniform block is the
// number of rows and a zero.
func Rows(library *kernel.Library, name string, target kernel.Target) (string, error) {
	s := NewShader(library, target.Arithmetic, Options{})
	callee, function, err := s.Add(name, target.Format)
	if err != nil {
		return "", err
	}
	read := 0
	operand := func() string {
		read++
		return fmt.Sprintf("operands[row + %du]", read-1)
	}
	var args []string
	for _, param := range function.Params {
		args = append(args, s.Assemble(param.Type, func(t kernel.Type) string {
			if t.IsWide() {
				return "vec2u(" + operand() + ", " + operand() + ")"
			}
			return operand()
		}))
	}
	var stores strings.Builder
	written, types := 0, function.Result.Scalars()
	for i, bits := range s.Scatter(function.Result, "result") {
		words := []string{bits}
		if types[i].IsWide() {
			words = []string{bits + ".x", bits + ".y"}
		}
		for _, word := range words {
			fmt.Fprintf(&stores, "    results[out + %du] = %s;\n", written, word)
			written++
		}
	}
	return s.Text(fmt.Sprintf(rowsEntry, WorkgroupSize, s.Barrier(), read, callee, strings.Join(args, ", "), written, &stores))
}
