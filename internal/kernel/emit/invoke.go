package emit

import (
	"fmt"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// interpretedStep is the cost of an interpreted instruction where both sides of every branch run.
const interpretedStep = 3000

// Invocation is the part of an entry point that calls a kernel function.
type Invocation struct {
	Inputs, Outputs []kernel.Type // the scalars of the parameters and of the results
	Statements      string
	Results         []string // after the statements, the bits of each output: a u32, or a vec2u if it is wide
	// Program is nil unless the function is interpreted. Then it needs one more storage buffer, bound last.
	Program *Program
	Work    float64 // about how many instructions a call runs, at most
}

// Invoke adds a function, specialised for a format, and returns its call. The expression for the bits of each input comes
// from operand. A function larger than sizeLimit is interpreted; a shader can hold one of those, and its entry point must
// have declared lane, the invocation's number within the dispatch.
func (s *Shader) Invoke(name string, format fp.Format, sizeLimit float64, operand func(kernel.Type) string) (*Invocation, error) {
	function, err := s.pipeline.Entry(name, format)
	if err != nil {
		return nil, err
	}
	call := &Invocation{Inputs: function.Inputs(), Outputs: function.Result.Scalars(), Work: function.Cost.Work}
	if function.Cost.Size <= sizeLimit {
		var args []string
		for _, param := range function.Params {
			args = append(args, s.assemble(param.Type, operand))
		}
		call.Statements = fmt.Sprintf("let result = %s(%s);", s.Function(s.pipeline.Apply(function)), strings.Join(args, ", "))
		call.Results = s.Scatter(function.Result, "result")
		return call, s.pipeline.Err
	}

	call.Program = s.interpret(function, format)
	call.Work = max(call.Work, interpretedStep*float64(call.Program.instructions))
	call.Statements = "let registers = registers_of(lane);\n    "
	for i, t := range call.Inputs {
		call.Statements += fmt.Sprintf("memory[registers + %du] = %s;\n    ", i, toRegister(t, operand(t)))
	}
	// A program that was cut short gives all ones, which is a NaN, and not whatever it had reached.
	call.Statements += "let spoiled = vec2u(select(0xffffffffu, 0u, run_program(registers)));"
	for i, t := range call.Outputs {
		call.Results = append(call.Results, fromRegister(t, fmt.Sprintf("(memory[registers + %du] | spoiled)", len(call.Inputs)+i)))
	}
	return call, s.pipeline.Err
}

// assemble returns the expression for a value of any type, taking the bits of each of its scalars from next.
func (s *Shader) assemble(t kernel.Type, next func(kernel.Type) string) string {
	if t.IsScalar() {
		return s.Decode(t, next(t))
	}
	var members []string
	for _, member := range t.Members() {
		members = append(members, s.assemble(member, next))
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
			selector = "." + s.FieldName(fields[i].Name)
		}
		scalars = append(scalars, s.Scatter(member, value+selector)...)
	}
	return scalars
}
