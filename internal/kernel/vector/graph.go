package vector

import (
	"fmt"
	"slices"
)

const vectorBytes = 32

// A value is one vector: a constant, or the result of an instruction.
type value struct {
	id        int    // values are made in the order of the source, and run in it
	mnemonic  string // or one of the kinds below
	args      []*value
	immediate int  // or none
	half      bool // it fills only an XMM register

	bits    uint64 // of a constant, repeated in each 64 bits
	operand int    // a load reads this one of the routine's operands, at the byte offset immediate
	table   *table
}

const none = -1

// The kinds of value that are not one instruction.
const (
	constant  = "constant"
	state     = "state"      // of a fold, in the register immediate
	argument  = "argument"   // of a routine for one element: the one at the place operand
	load      = "load"       // adjacent bytes of an operand
	loadApart = "load apart" // 16 bytes of an operand, and the 16 that start 32 further on
	rows      = "rows"       // 16 bytes of a table at each of the offsets in two lanes of args[0]: operand, and two further on
)

// A graph is a function's common path as instructions. It makes no value twice, and its methods simplify as they go,
// by identities that hold for every operand but a NaN.
//
// A boolean is the top bit of a lane, which is all that a blend reads.
type graph struct {
	width int // of a lane, in bits
	byKey map[string]*value
	file  *File

	isSingle bool // only the first lane counts, and all registers are XMM
	// shuffled says that the second and third quarters of the lanes have changed places. That saves moving numbers between the
	// halves of a vector, and can be so if every slice is complex.
	shuffled bool
}

func (g *graph) lanes() int { return 8 * vectorBytes / g.width }

func (g *graph) intern(v value) *value {
	key := fmt.Sprint(v.mnemonic, v.immediate, v.half, v.bits, v.operand)
	if v.table != nil {
		key += v.table.name
	}
	for _, arg := range v.args {
		key += fmt.Sprint(" ", arg.id)
	}
	if g.byKey[key] == nil {
		v.id = len(g.byKey)
		g.byKey[key] = &v
	}
	return g.byKey[key]
}

// op returns an instruction's result. Its operands are in Intel's order.
func (g *graph) op(mnemonic string, args ...*value) *value { return g.opWith(mnemonic, none, args...) }

func (g *graph) opWith(mnemonic string, immediate int, args ...*value) *value {
	if commutes(mnemonic) && (args[0].isConstant() || !args[1].isConstant() && args[1].id < args[0].id) {
		args = []*value{args[1], args[0]}
	}
	return g.intern(value{mnemonic: mnemonic, args: args, immediate: immediate, half: args[0].half})
}

// resized is op for an instruction whose result is a half vector if its operand is whole, and the reverse.
func (g *graph) resized(mnemonic string, x *value) *value {
	return g.intern(value{mnemonic: mnemonic, args: []*value{x}, immediate: none, half: !x.half})
}

func commutes(mnemonic string) bool {
	return slices.Contains([]string{"VADDPS", "VADDPD", "VMULPS", "VMULPD", "VPAND", "VPOR", "VPXOR", "VPADDD", "VPADDQ", "VPMULLD",
		"VPCMPEQD", "VPCMPEQQ", "VPMINSD", "VPMINUD", "VPMAXSD", "VPMAXUD"}, mnemonic)
}

// float completes the mnemonic of an instruction on floats.
func (g *graph) float(stem string) string { return stem + map[int]string{32: "PS", 64: "PD"}[g.width] }

// splat returns the constant with these bits in each lane.
func (g *graph) splat(bits uint64) *value {
	if g.width == 32 {
		bits = bits<<32 | bits&(1<<32-1)
	}
	return g.intern(value{mnemonic: constant, bits: bits})
}

func (g *graph) ones() *value    { return g.splat(1<<64 - 1) }
func (g *graph) zeros() *value   { return g.splat(0) }
func (g *graph) topBit() *value  { return g.splat(1 << (g.width - 1)) }
func (g *graph) lowBits() *value { return g.splat(1<<(g.width-1) - 1) }

func (v *value) isConstant() bool { return v.mnemonic == constant }

// undone returns x if v is the instruction on x and this constant, and otherwise nil.
func undone(v *value, mnemonic string, constant *value) *value {
	if v.mnemonic == mnemonic && v.args[1] == constant {
		return v.args[0]
	}
	return nil
}

// isFull reports whether each lane is sure to be all ones or all zeros.
func (g *graph) isFull(v *value) bool {
	switch v.mnemonic {
	case g.float("VCMP"), "VPCMPEQQ", "VPCMPGTQ", "VPMOVSXDQ":
		return true
	case "VPCMPEQD", "VPCMPGTD":
		return g.width == 32
	case "VPAND", "VPANDN", "VPOR", "VPXOR":
		return g.isFull(v.args[0]) && g.isFull(v.args[1])
	}
	return v == g.ones() || v == g.zeros()
}

// lacksTopBit reports whether the top bit of each lane is sure to be clear.
func (g *graph) lacksTopBit(v *value) bool {
	switch v.mnemonic {
	case constant:
		return v.bits>>63 == 0
	case "VPAND":
		return g.lacksTopBit(v.args[0]) || g.lacksTopBit(v.args[1])
	case g.float("VBLENDV"), g.float("VMIN"), g.float("VMAX"):
		return g.lacksTopBit(v.args[0]) && g.lacksTopBit(v.args[1])
	}
	return v.mnemonic == map[int]string{32: "VPSRLD", 64: "VPSRLQ"}[g.width] && v.immediate > 0
}

func (g *graph) xor(x, y *value) *value {
	switch {
	case x.isConstant() && y.isConstant():
		return g.splat(x.bits ^ y.bits)
	case y == g.zeros():
		return x
	case y.isConstant() && x.mnemonic == "VPXOR" && x.args[1].isConstant():
		return g.xor(x.args[0], g.xor(x.args[1], y))
	}
	return g.op("VPXOR", x, y)
}

func (g *graph) not(x *value) *value      { return g.xor(x, g.ones()) }
func (g *graph) inverted(x *value) *value { return undone(x, "VPXOR", g.ones()) }
func (g *graph) negate(x *value) *value   { return g.xor(x, g.topBit()) }
func (g *graph) negated(x *value) *value  { return undone(x, "VPXOR", g.topBit()) }

func (g *graph) and(x, y *value) *value {
	if x.isConstant() {
		x, y = y, x
	}
	notX, notY := g.inverted(x), g.inverted(y)
	switch {
	case x.isConstant():
		return g.splat(x.bits & y.bits)
	case y == g.ones() || x == y || y == g.lowBits() && g.lacksTopBit(x):
		return x
	case y == g.zeros() || x.mnemonic == "VPOR" && slices.Contains(x.args, y):
		return y
	case notY != nil && x.mnemonic == "VPANDN" && x.args[0] == notY:
		return x
	case y == g.lowBits() && g.negated(x) != nil:
		return g.and(g.negated(x), y)
	case y.isConstant() && x.mnemonic == "VPAND" && x.args[1].isConstant():
		return g.and(x.args[0], g.and(x.args[1], y))
	case y.isConstant() && x.mnemonic == "VPXOR" && x.args[1].isConstant() && x.args[1].bits&y.bits == 0:
		return g.and(x.args[0], y)
	case x.mnemonic == "VPMOVSXDQ" && y.mnemonic == "VPMOVSXDQ":
		return g.resized("VPMOVSXDQ", g.op("VPAND", x.args[0], y.args[0]))
	case notX != nil && notY != nil:
		return g.not(g.op("VPOR", notX, notY))
	case notX != nil:
		return g.op("VPANDN", notX, y)
	case notY != nil:
		return g.op("VPANDN", notY, x)
	}
	return g.op("VPAND", x, y)
}

func (g *graph) or(x, y *value) *value {
	if x.isConstant() {
		x, y = y, x
	}
	if x.isConstant() || x == y || y == g.zeros() || y == g.ones() || g.inverted(x) != nil || g.inverted(y) != nil {
		return g.not(g.and(g.not(x), g.not(y)))
	}
	return g.op("VPOR", x, y)
}

func (g *graph) abs(x *value) *value { return g.and(x, g.lowBits()) }

// choose returns yes in the lanes where the condition holds, and no in the others.
func (g *graph) choose(condition, yes, no *value) *value {
	isLess := func(x, y *value) bool {
		return condition.mnemonic == g.float("VCMP") && condition.immediate == less && slices.Equal(condition.args, []*value{x, y})
	}
	switch {
	case yes == no || condition == g.ones():
		return yes
	case condition == g.zeros():
		return no
	case g.inverted(condition) != nil:
		return g.choose(g.inverted(condition), no, yes)
	case isLess(yes, no):
		return g.op(g.float("VMIN"), yes, no)
	case isLess(no, yes):
		return g.op(g.float("VMAX"), yes, no)
	case yes == g.negate(no):
		return g.xor(no, g.and(condition, g.topBit()))
	case no == g.zeros() && g.isFull(condition):
		return g.and(condition, yes)
	case yes == g.zeros() && g.isFull(condition):
		return g.and(g.not(condition), no)
	}
	return g.op(g.float("VBLENDV"), no, yes, condition)
}

// The predicates of VCMP.
const (
	equal     = 0x00
	unordered = 0x03
	notEqual  = 0x04
	less      = 0x11
	lessEqual = 0x12
)

// compare takes f32 values as they were before they were widened, which saves the widening.
func (g *graph) compare(predicate int, x, y *value) *value {
	if x.mnemonic == "VCVTPS2PD" && y.mnemonic == "VCVTPS2PD" {
		return g.resized("VPMOVSXDQ", g.opWith("VCMPPS", predicate, x.args[0], y.args[0]))
	}
	return g.opWith(g.float("VCMP"), predicate, x, y)
}

func (g *graph) add(x, y *value) *value {
	switch {
	case g.negated(y) != nil:
		return g.op(g.float("VSUB"), x, g.negated(y))
	case g.negated(x) != nil:
		return g.op(g.float("VSUB"), y, g.negated(x))
	}
	return g.op(g.float("VADD"), x, y)
}

func (g *graph) subtract(x, y *value) *value {
	switch {
	case y == g.zeros():
		return x
	case g.negated(y) != nil:
		return g.add(x, g.negated(y))
	}
	return g.op(g.float("VSUB"), x, y)
}

// unsigned returns x without a negation, and whether it had one.
func (g *graph) unsigned(x *value) (*value, bool) {
	if plain := g.negated(x); plain != nil {
		return plain, true
	}
	return x, false
}

// multiply moves negations out to the product, where a sum can take them in.
func (g *graph) multiply(x, y *value) *value {
	if x.isConstant() {
		x, y = y, x
	}
	one := g.floatOf(1)
	switch {
	case y == one:
		return x
	case y == g.negate(one):
		return g.negate(x)
	case undone(y, "VPXOR", one) != nil && undone(y.args[0], "VPAND", g.topBit()) != nil: // ±1
		return g.xor(x, y.args[0])
	case g.negated(x) != nil && y.isConstant():
		return g.multiply(g.negated(x), g.negate(y))
	case g.negated(x) != nil:
		return g.negate(g.multiply(g.negated(x), y))
	case g.negated(y) != nil:
		return g.negate(g.multiply(x, g.negated(y)))
	}
	return g.op(g.float("VMUL"), x, y)
}

// fused returns x·y + z. The mnemonic lacks its digits, which depend on the registers.
func (g *graph) fused(x, y, z *value) *value {
	x, minusX := g.unsigned(x)
	y, minusY := g.unsigned(y)
	z, minusZ := g.unsigned(z)
	return g.op(map[bool]string{false: "VFM", true: "VFNM"}[minusX != minusY]+map[bool]string{false: "ADD", true: "SUB"}[minusZ], x, y, z)
}
