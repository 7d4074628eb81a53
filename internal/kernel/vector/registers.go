package vector

import (
	"fmt"
	"slices"
	"strings"
)

const registerCount = 16

// A writer gives values their registers as it prints them. When it has none left, it takes that of the value which is
// needed last.
type writer struct {
	*graph
	sizes []int
	lines []string

	uses     map[*value][]int // the places of the instructions that have still to read each value
	stageEnd int              // the place of the next stage's first instruction
	holds    [registerCount]*value
	pinned   int            // a fold's state has this many registers, from the first
	homes    map[*value]int // the slots on the stack of those that have been stored
	slots    []*value       // what was last stored in each
	reading  []*value       // the operands of the instruction in hand, whose slots it may have still to read
}

func (w *writer) say(mnemonic string, operands ...string) {
	w.lines = append(w.lines, "\t"+strings.TrimSpace(mnemonic+" "+strings.Join(operands, ", ")))
}

func (w *writer) label(name string) { w.lines = append(w.lines, "", name+":") }

func (w *writer) registerName(register int, half bool) string {
	return fmt.Sprint(map[bool]string{false: "Y", true: "X"}[half || w.isSingle], register)
}

func (w *writer) registerOf(v *value) int { return slices.Index(w.holds[:], v) }

// usesLeft returns how often this stage has still to read a value.
func (w *writer) usesLeft(v *value) int {
	count, _ := slices.BinarySearch(w.uses[v], w.stageEnd)
	return count
}

// address returns where a value is in memory, after storing it if need be, plus an offset.
func (w *writer) address(v *value, offset int) string {
	if v.isConstant() {
		return w.file.constant(v.bits)
	}
	if _, isStored := w.homes[v]; !isStored {
		slot := slices.IndexFunc(w.slots, func(old *value) bool { return len(w.uses[old]) == 0 && !slices.Contains(w.reading, old) })
		if slot < 0 {
			slot, w.slots = len(w.slots), append(w.slots, nil)
		}
		w.homes[v], w.slots[slot] = slot, v
		w.say("VMOVUPS", w.registerName(w.registerOf(v), false), w.address(v, 0))
	}
	return fmt.Sprintf("%d(%s)", vectorBytes*w.homes[v]+offset, record)
}

// take returns a register that is free, or makes one so that holds none of the values to keep.
func (w *writer) take(keep ...*value) int {
	farthest := none
	for register := w.pinned; register < registerCount; register++ {
		v := w.holds[register]
		if slices.Contains(keep, v) {
			continue
		}
		if v == nil || w.usesLeft(v) == 0 {
			w.holds[register] = nil
			return register
		}
		if farthest == none || w.uses[v][0] > w.uses[w.holds[farthest]][0] {
			farthest = register
		}
	}
	w.address(w.holds[farthest], 0)
	w.holds[farthest] = nil
	return farthest
}

// inRegister returns the name of a value's register, after loading it if need be.
func (w *writer) inRegister(v *value, keep ...*value) string {
	if w.registerOf(v) == none {
		register := w.take(keep...)
		w.say("VMOVUPS", w.address(v, 0), w.registerName(register, false))
		w.holds[register] = v
	}
	return w.registerName(w.registerOf(v), v.half)
}

// anywhere is inRegister for an operand that may be in memory.
func (w *writer) anywhere(v *value, keep ...*value) string {
	if w.registerOf(v) == none && (v.isConstant() || w.usesLeft(v) == 1) {
		return w.address(v, 0)
	}
	return w.inRegister(v, keep...)
}

// result returns the register for an instruction's value, once its operands have been named.
func (w *writer) result(v *value) string {
	w.read(v)
	register := w.take()
	w.holds[register] = v
	return w.registerName(register, v.half)
}

func (w *writer) read(v *value) {
	for _, arg := range v.args {
		w.uses[arg] = w.uses[arg][1:]
	}
}

func (w *writer) instruction(v *value) {
	w.reading = v.args
	switch {
	case v.mnemonic == argument:
		w.say(w.scalarMove(), w.inFrame(ArgumentNames[v.operand], 0, v.operand), w.result(v))
	case v.mnemonic == rows && w.isSingle:
		w.say("VMOVD", w.inRegister(v.args[0]), "AX")
		w.say("LEAQ", w.file.table(*v.table), "CX")
		w.say("VMOVSD", fmt.Sprintf("%d(CX)(AX*1)", v.immediate), w.result(v))
	case v.mnemonic == load || v.mnemonic == loadApart:
		w.load(v)
	case v.mnemonic == rows:
		w.rows(v)
	case strings.HasPrefix(v.mnemonic, "VF"):
		w.fusedInstruction(v)
	default:
		w.plainInstruction(v)
	}
	if w.reading = nil; len(w.uses[v]) > w.usesLeft(v) {
		w.address(v, 0)
	}
}

func (w *writer) plainInstruction(v *value) {
	args := slices.Clone(v.args)
	if commutes(v.mnemonic) && w.registerOf(args[0]) == none {
		slices.Reverse(args)
	}
	var operands []string
	for i, arg := range args {
		// Only the second operand may be in memory.
		if i == 1 {
			operands = append(operands, w.anywhere(arg, args...))
		} else {
			operands = append(operands, w.inRegister(arg, args...))
		}
	}
	if v.immediate != none {
		operands = append(operands, fmt.Sprintf("$%#x", v.immediate))
	}
	slices.Reverse(operands)
	w.say(v.mnemonic, append(operands, w.result(v))...)
}

// fusedInstruction overwrites one of its operands: one that is needed no more, or else a copy of the addend.
func (w *writer) fusedInstruction(v *value) {
	x, y, addend := v.args[0], v.args[1], v.args[2]
	ends := func(arg *value) bool {
		return w.registerOf(arg) >= w.pinned && (w.usesLeft(arg) == 0 || w.uses[arg][w.usesLeft(arg)-1] == w.uses[arg][0])
	}
	if ends(y) || !ends(x) && w.registerOf(x) == none {
		x, y = y, x
	}
	digits, overwritten, second, third := "231", addend, x, y
	if ends(x) && !ends(addend) {
		digits, overwritten, second, third = "213", x, y, addend
	}
	secondName, thirdName := w.inRegister(second, v.args...), w.anywhere(third, v.args...)
	register := w.registerOf(overwritten)
	if !ends(overwritten) {
		source := w.anywhere(overwritten, v.args...)
		register = w.take(v.args...)
		w.say("VMOVUPS", source, w.registerName(register, false))
	}
	w.read(v)
	w.holds[register] = v
	w.say(w.float(v.mnemonic+digits), thirdName, secondName, w.registerName(register, false))
}

func (w *writer) load(v *value) {
	at := func(offset int) string {
		return element(operandPointers[v.operand], w.sizes[v.operand], v.immediate+offset)
	}
	name := w.result(v)
	if v.mnemonic == load {
		w.say("VMOVUPS", at(0), name)
		return
	}
	w.say("VMOVUPS", at(0), w.registerName(w.registerOf(v), true))
	w.say("VINSERTF128", "$1", at(vectorBytes), name, name)
}

// rows reads the offsets back from the stack, which leaves the vector units free.
func (w *writer) rows(v *value) {
	w.say("MOVL", w.address(v.args[0], 8*v.operand), "AX")
	w.say("MOVL", w.address(v.args[0], 8*v.operand+16), "CX")
	w.say("LEAQ", w.file.table(*v.table), tableStart)
	name := w.result(v)
	w.say("VMOVUPS", fmt.Sprintf("%d(%s)(AX*1)", v.immediate, tableStart), w.registerName(w.registerOf(v), true))
	w.say("VINSERTF128", "$1", fmt.Sprintf("%d(%s)(CX*1)", v.immediate, tableStart), name, name)
}
