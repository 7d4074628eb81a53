package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/flat"
	"github.com/argand/argand/wgsl/shaders"
)

// Shader compilers inline every call, and take superlinear time over the result. A function of hundreds of soft f64
// operations is therefore handed over as data, to a shader that holds each operation once. That shader is the same for
// most functions of a format, so it is compiled once.

var interpreterWGSL = shaders.Source("interpreter")

// Program is a function as data for the interpreter.
type Program struct {
	Words        []uint32 // the start of the interpreter's storage buffer
	instructions int
	registers    int
}

// CutShortAt is the offset in bytes, in the interpreter's buffer, of a word that is 1 once any run has failed to end.
const CutShortAt = 16

// BufferSize returns the size in bytes of the interpreter's buffer, for this many lanes in a dispatch.
func (p *Program) BufferSize(lanes int) int { return 4*len(p.Words) + 8*p.registers*lanes }

// MaxLanes returns the most lanes that fit in a buffer of this size.
func (p *Program) MaxLanes(bufferSize int) int {
	return (bufferSize - p.BufferSize(0)) / (8 * p.registers)
}

// interpret declares the interpreter, and returns the function as its program.
func (s *Shader) interpret(function *kernel.Function, format fp.Format) *Program {
	flattened := flat.Flatten(function)
	operations := &operationSet{Shader: s, opcodes: map[kernel.Signature]int{}}
	for _, signature := range usualSignatures(kernel.FloatType(format)) {
		operations.opcode(signature)
	}

	// Idle instructions come last, so that a run which reaches its end had trips to spare for every loop before them.
	for range 4 {
		flattened.Instructions = append(flattened.Instructions, flat.Instruction{Kind: flat.Move})
	}
	spare, data := flattened.Registers, slices.Concat(flattened.Constants, flattened.Tables)
	program := &Program{instructions: len(flattened.Instructions), registers: spare + 1}
	add := func(words ...int) {
		for _, word := range words {
			program.Words = append(program.Words, uint32(word))
		}
	}
	firstConstant := 3 + 3*program.instructions
	add(program.instructions, firstConstant, firstConstant+len(data), program.registers, 0, 0)
	for _, in := range flattened.Instructions {
		opcode := int(in.Kind)
		switch in.Kind {
		case flat.Operate:
			opcode = operations.opcode(in.Signature)
		case flat.Jump, flat.JumpUnless:
			in.Dest = spare
		case flat.Lookup:
			in.Target += len(flattened.Constants)
		}
		add(opcode, in.Target, in.Args[0], in.Args[1], in.Args[2], in.Dest)
	}
	for _, bits := range data {
		program.Words = append(program.Words, uint32(bits), uint32(bits>>32))
	}

	var cases []string
	for i, result := range operations.results {
		cases = append(cases, fmt.Sprintf("            case %du: { result = %s; }", int(flat.Operate)+i, result))
	}
	s.declarations = append(s.declarations, strings.TrimSpace(strings.NewReplacer(
		"MOVE", "0u", "JUMP", "1u", "UNLESS", "2u", "LOAD", "3u", "STORE", "4u", "LOOKUP", "5u",
		"OPERATIONS", strings.Join(cases, "\n"),
	).Replace(interpreterWGSL)))
	return program
}

// operationSet numbers operations by their WGSL, which several signatures can share. They follow the other flat.Kinds.
type operationSet struct {
	*Shader
	opcodes map[kernel.Signature]int
	results []string
}

func (o *operationSet) opcode(signature kernel.Signature) int {
	if opcode, found := o.opcodes[signature]; found {
		return opcode
	}
	operation := kernel.NewNode(signature.Op, signature.Result)
	operation.Rounding = signature.Rounding
	function := &kernel.Function{Name: "the function", Body: kernel.NewNode(kernel.Block, "", kernel.NewNode(kernel.Return, "", operation))}
	p := o.newPrinter()
	for i, name := range []string{"x", "y", "z"} {
		if t := signature.Operands[i]; t != "" {
			p.locals[name] = o.Decode(t, fromRegister(t, name))
			operation.Args = append(operation.Args, kernel.NewLocal(name, t))
		}
	}
	returned := o.pipeline.Apply(function).Body.Args[0].Args[0]
	result := toRegister(signature.Result, o.Encode(signature.Result, p.Expression(returned).Text))
	if !slices.Contains(o.results, result) {
		o.results = append(o.results, result)
	}
	o.opcodes[signature] = int(flat.Operate) + slices.Index(o.results, result)
	return o.opcodes[signature]
}

func fromRegister(t kernel.Type, register string) string {
	if t.IsWide() {
		return register
	}
	return register + ".x"
}

func toRegister(t kernel.Type, bits string) string {
	if t.IsWide() {
		return bits
	}
	return "vec2u(" + bits + ", 0u)"
}

// usualSignatures are what any interpreter for a format holds, whether its program needs them or not.
func usualSignatures(float kernel.Type) []kernel.Signature {
	all := kernel.Signatures(float, kernel.U64, kernel.U32, kernel.I32, kernel.Bool)
	return slices.DeleteFunc(all, func(s kernel.Signature) bool {
		isLogic := s.Operands[1] == kernel.Bool && !s.Op.IsComparison() // a program has jumps in its place
		return s.Op.Facts().Rare || isLogic
	})
}
