package plan

import (
	"fmt"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/wgsl/shaders"
)

// RowsWorkgroup is WORKGROUP_SIZE in rows.wgsl.
const RowsWorkgroup = 128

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

const applyWGSL = `fn apply(row: u32, lane: u32) {
    %s = params.zero;
    let at = row * %du;
    %s
    let out = row * %du;
%s}
`

// RowsShader returns rows.wgsl for the plan's kernel.
func (p Plan) RowsShader() (string, *emit.Invocation, error) {
	shader := emit.NewShader(p.Library, p.Arithmetic, emit.Options{})
	read := 0
	operand := func() string {
		read++
		return fmt.Sprintf("operands[at + %du]", read-1)
	}
	call, err := shader.Invoke(p.Kernel, p.Working, p.SizeLimit, func(t kernel.Type) string {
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
	source, err := shader.Text(fmt.Sprintf(applyWGSL, shader.Barrier(), read, call.Statements, written, &stores) + shaders.Source("rows"))
	return source, call, err
}
