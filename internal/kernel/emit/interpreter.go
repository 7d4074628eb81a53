package emit

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/flat"
)

// Shader compilers inline every call, and take superlinear time over the result. A function of hundreds of soft f64
// operations is therefore handed over as data, to a shader that holds each operation once. That shader is the same for
// most functions of a format, so it is compiled once.

//go:embed interpreter.wgsl
var interpreterWGSL string

// transfers are the first opcodes; the operations follow.
var transfers = []kernel.Op{flat.Move, flat.Jump, flat.JumpUnless, flat.Load, flat.Store, flat.Lookup}

// Program is a function as data for the interpreter.
type Program struct {
	Words        []uint32 // the start of the interpreter's storage buffer
	instructions int
	registers    int
}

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

	spare, data := flattened.Registers, slices.Concat(flattened.Constants, flattened.Tables)
	program := &Program{instructions: len(flattened.Instructions), registers: spare + 1}
	add := func(words ...int) {
		for _, word := range words {
			program.Words = append(program.Words, uint32(word))
		}
	}
	firstConstant := 2 + 3*program.instructions
	add(program.instructions, firstConstant, firstConstant+len(data), program.registers)
	for _, in := range flattened.Instructions {
		opcode := slices.Index(transfers, in.Op)
		switch {
		case opcode < 0:
			opcode = operations.opcode(in.Signature)
		case in.Op == flat.Jump || in.Op == flat.JumpUnless:
			in.Dest = spare
		case in.Op == flat.Lookup:
			in.Target += len(flattened.Constants)
		}
		add(opcode, in.Target, in.Args[0], in.Args[1], in.Args[2], in.Dest)
	}
	for _, bits := range data {
		program.Words = append(program.Words, uint32(bits), uint32(bits>>32))
	}

	var cases []string
	for i, result := range operations.results {
		cases = append(cases, fmt.Sprintf("            case %du: { result = %s; }", len(transfers)+i, result))
	}
	s.declarations = append(s.declarations, strings.TrimSpace(strings.NewReplacer(
		"MOVE", "0u", "JUMP", "1u", "UNLESS", "2u", "LOAD", "3u", "STORE", "4u", "LOOKUP", "5u",
		"OPERATIONS", strings.Join(cases, "\n"),
	).Replace(interpreterWGSL)))
	return program
}

// operationSet numbers operations by their WGSL, which several signatures can share.
type operationSet struct {
	*Shader
	opcodes map[kernel.Signature]int
	results []string
}

func (o *operationSet) opcode(signature kernel.Signature) int {
	if opcode, found := o.opcodes[signature]; found {
		return opcode
	}
	p, operation := newPrinter(o.Shader, &kernel.Function{Name: "the function"}), kernel.NewNode(signature.Op, signature.Result)
	for i, name := range []string{"x", "y", "z"} {
		if t := signature.Operands[i]; t != "" {
			p.locals[name] = o.Decode(t, fromRegister(t, name))
			operation.Args = append(operation.Args, kernel.NewLocal(name, t))
		}
	}
	result := toRegister(signature.Result, o.Encode(signature.Result, p.expression(operation).text))
	if !slices.Contains(o.results, result) {
		o.results = append(o.results, result)
	}
	o.opcodes[signature] = len(transfers) + slices.Index(o.results, result)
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
func usualSignatures(float kernel.Type) (signatures []kernel.Signature) {
	add := func(result kernel.Type, operands [3]kernel.Type, ops ...kernel.Op) {
		for _, op := range ops {
			signatures = append(signatures, kernel.Signature{Op: op, Result: result, Operands: operands})
		}
	}
	type of = [3]kernel.Type
	integers := []kernel.Type{kernel.I32, kernel.U32, kernel.U64}
	for _, t := range append(integers, float) {
		add(t, of{t, t}, kernel.Add, kernel.Sub, kernel.Mul, kernel.Min, kernel.Max)
		add(t, of{t}, kernel.Negate)
		add(kernel.Bool, of{t, t}, kernel.Equal, kernel.NotEqual, kernel.Less, kernel.LessEqual, kernel.Greater, kernel.GreaterEqual)
	}
	for _, t := range integers {
		add(t, of{t, t}, kernel.And, kernel.Or, kernel.Xor, kernel.AndNot)
		add(t, of{t}, kernel.Invert)
		add(t, of{t, kernel.U32}, kernel.ShiftLeft, kernel.ShiftRight)
		add(t, of{t, kernel.I32}, kernel.ShiftLeft, kernel.ShiftRight)
		for _, from := range integers {
			add(t, of{from}, kernel.Convert)
		}
	}
	for _, t := range integers[1:] {
		add(t, of{t, t}, kernel.MulHigh)
		add(kernel.I32, of{t}, kernel.LeadingZeros)
	}
	add(kernel.I32, of{kernel.I32, kernel.I32}, kernel.Div)
	add(kernel.U32, of{kernel.U32, kernel.U32}, kernel.Div)
	add(kernel.Bool, of{kernel.Bool}, kernel.Not)
	add(kernel.Bool, of{kernel.Bool, kernel.Bool}, kernel.Equal, kernel.NotEqual)
	add(kernel.Bool, of{float}, kernel.SignBit, kernel.IsNaN, kernel.IsInf, kernel.IsFinite, kernel.IsNormal, kernel.IsZero)
	add(float, of{float}, kernel.Abs, kernel.Sqrt, kernel.RoundToEven, kernel.Keep)
	add(float, of{float, float}, kernel.Div, kernel.CopySign)
	add(float, of{float, float, float}, kernel.FMA)
	add(float, of{float, kernel.I32}, kernel.Scale)
	add(float, of{kernel.I32}, kernel.Convert)
	add(float, of{kernel.U64}, kernel.FromBits)
	add(kernel.I32, of{float}, kernel.Convert, kernel.Exponent)
	add(kernel.U64, of{float}, kernel.Bits)
	return signatures
}
