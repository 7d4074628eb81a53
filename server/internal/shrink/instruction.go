package shrink

import "slices"

// The opcodes that this package tells apart, from the WebAssembly specification.
const (
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opLastStore    = 0x3e
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opLastNumeric  = 0xc4
	opPrefix       = 0xfc

	// These follow opPrefix. The ones before them convert floats.
	opMemoryCopy = 10
	opMemoryFill = 11

	noResult = 0x40 // the type of a block
)

// An instruction is its encoding.
type instruction []byte

func withNumber(op byte, n int) instruction { return appendNumber(instruction{op}, n) }

// number returns the first immediate.
func (in instruction) number() int { return (&reader{rest: in[1:]}).number() }

// instruction reads any that Go's linker writes.
func (r *reader) instruction() instruction {
	start := r.rest
	numbers := 0
	switch op := r.take(1)[0]; {
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet,
		op > opLastStore && op <= opMemoryGrow:
		numbers = 1
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		numbers = 2
	case op == opBrTable:
		numbers = r.number() + 1
	case op == opI32Const, op == opI64Const:
		r.signed()
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opPrefix:
		numbers = map[int]int{opMemoryCopy: 2, opMemoryFill: 1}[r.number()]
	case op > opLastNumeric:
		r.fail()
	}
	for range numbers {
		r.number()
	}
	return start[:len(start)-len(r.rest)]
}

// begins reports whether code starts with instructions of these opcodes.
func begins(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, func(in instruction, op byte) bool { return in[0] == op })
}

// nesting returns by how much an instruction changes the number of open blocks.
func (in instruction) nesting() int {
	switch in[0] {
	case opBlock, opLoop, opIf:
		return 1
	case opEnd:
		return -1
	}
	return 0
}
