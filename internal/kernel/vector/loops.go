package vector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The general registers. Places in the slices count 4 for each element, so that an address can scale them to any
// element's size. AX and CX are for the moment.
const (
	destination = "DI"
	place       = "R13"
	blockStart  = "R9"
	blockEnd    = "R10"
	end         = "R11"
	leftOver    = "R12"
	record      = "BX" // the slots of the vector in hand
	tableStart  = "R14"
)

var operandPointers = []string{"SI", "DX", "R8"}

// recordSize stands for the size of a vector's slots, until the last stage has settled that.
const recordSize = "$RECORD"

func element(pointer string, size, offset int) string {
	return fmt.Sprintf("%d(%s)(%s*%d)", offset, pointer, place, size/4)
}

func (f *File) print(routine Routine, g *graph, b body) {
	// The lanes that are not rare do as well, where that saves inverting them.
	mask, isInverted := b.rare, g.inverted(b.rare) != nil
	if isInverted {
		mask = g.inverted(b.rare)
	}
	if mask.mnemonic == "VPMOVSXDQ" {
		mask = mask.args[0]
	}
	needed := append(slices.Clone(b.results), mask)
	instructions := inOrder(needed)
	if routine.Single {
		instructions = byUrgency(instructions)
	}
	w := &writer{graph: g, sizes: b.sizes, uses: map[*value][]int{}, homes: map[*value]int{}}
	for i, v := range append(slices.Clone(instructions), &value{args: needed}) {
		for _, arg := range v.args {
			w.uses[arg] = append(w.uses[arg], i)
		}
	}

	records, arguments, where := 1, 56, fmt.Sprint("in ", g.lanes(), " lanes")
	switch {
	case routine.Single:
		arguments, where = w.one(instructions, b, mask, isInverted), "for one element"
	case routine.Folds:
		w.enter(len(b.sizes))
		w.fold(instructions, b.results)
	default:
		w.enter(len(b.sizes))
		w.blocks(staged(instructions, needed, cmp.Or(routine.StageLength, stageLength)), b, mask, isInverted)
		records = Block / g.lanes()
	}

	size := vectorBytes * len(w.slots)
	text := strings.ReplaceAll(strings.Join(w.lines, "\n"), recordSize, fmt.Sprint("$", size))
	frame := size*records + vectorBytes
	if size == 0 {
		lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasSuffix(line, ", "+record) })
		text, frame = strings.Join(lines, "\n"), 0
	}
	fmt.Fprintf(&f.text, "\n// %s is %s, %s.\nTEXT ·%[1]s(SB), 0, $%[4]d-%d\n%s\n", routine.Name, routine.Function.Name, where, frame, arguments, text)
}

func (w *writer) enter(operands int) {
	w.say("MOVQ", "dst+0(FP)", destination)
	for i, name := range []string{"x+8", "y+16", "z+24"}[:operands] {
		w.say("MOVQ", name+"(FP)", operandPointers[i])
	}
	w.say("MOVQ", "n+32(FP)", end)
	w.say("SHLQ", "$2", end)
	w.say("XORL", leftOver, leftOver)
	w.say("XORL", place, place)
}

func (w *writer) leave() {
	w.say("SHRQ", "$2", place)
	w.say("MOVQ", place, "done+40(FP)")
	w.say("MOVQ", leftOver, "left+48(FP)")
	w.say("VZEROUPPER")
	w.say("RET")
}

// firstRecord finds the first address in the frame that is a multiple of a vector's size.
func (w *writer) firstRecord() {
	w.say("LEAQ", fmt.Sprintf("%d(SP)", vectorBytes-1), record)
	w.say("ANDQ", fmt.Sprint("$-", vectorBytes), record)
}

func (w *writer) repeat(label, limit string) {
	w.say("ADDQ", fmt.Sprint("$", 4*w.lanes()), place)
	w.say("CMPQ", place, limit)
	w.say("JLT", label)
}

func (w *writer) blocks(stages [][]*value, b body, mask *value, isInverted bool) {
	w.label("block")
	w.say("MOVQ", place, blockStart)
	w.say("LEAQ", fmt.Sprintf("%d(%s)", 4*Block, place), blockEnd)
	w.say("CMPQ", blockEnd, end)
	w.say("CMOVQGT", end, blockEnd)
	hasRare := b.rare != w.zeros()
	for i, stage := range stages {
		name, isLast := fmt.Sprint("stage", i+1), i == len(stages)-1
		if w.stageEnd += len(stage); isLast {
			w.stageEnd++
		}
		clear(w.holds[:])
		w.say("MOVQ", blockStart, place)
		w.firstRecord()
		w.label(name)
		w.prefetch(b, i, len(stages))
		for _, v := range stage {
			w.instruction(v)
		}
		if isLast {
			w.store(b, mask, hasRare, isInverted)
		}
		w.say("ADDQ", recordSize, record)
		w.repeat(name, blockEnd)
	}
	w.say("TESTQ", leftOver, leftOver)
	w.say("JNE", "stop")
	w.say("CMPQ", place, end)
	w.say("JLT", "block")
	w.label("stop")
	w.leave()
	if hasRare {
		w.keepRare(b)
	}
}

// prefetchDistance is in bytes. A prefetch past the end of a slice is harmless.
const prefetchDistance = 2048

// prefetch gives each slice to one of the stages. A processor's own prefetching falls behind while no stage is reading.
func (w *writer) prefetch(b body, stage, stages int) {
	pointers := append([]string{destination}, operandPointers...)
	for i, size := range append([]int{b.size}, b.sizes...) {
		if i%stages == stage {
			w.say("PREFETCHT0", element(pointers[i], size, prefetchDistance))
		}
	}
}

func (w *writer) store(b body, mask *value, hasRare, isInverted bool) {
	for _, result := range b.results {
		w.inRegister(result, b.results...)
	}
	if hasRare {
		w.say(map[bool]string{true: "VMOVMSKPS", false: w.float("VMOVMSK")}[mask.half], w.inRegister(mask, b.results...), "AX")
		w.say("XORL", fmt.Sprint("$", map[bool]int{true: 1<<w.lanes() - 1}[isInverted]), "AX")
		w.say("JNE", "rare")
		w.label("store")
	}
	for i, result := range b.results {
		w.say("VMOVUPS", w.inRegister(result), w.resultAddress(b, i))
	}
}

func (w *writer) pieceBytes(b body) int { return b.size * w.lanes() / len(b.results) }

func (w *writer) resultAddress(b body, piece int) string {
	return element(destination, b.size, piece*w.pieceBytes(b))
}

// keepRare notes the rare lanes, whose bits are in AX, and gives them what dst holds already: perhaps their operands.
func (w *writer) keepRare(b body) {
	var spare []int
	for register, v := range w.holds {
		if !slices.Contains(b.results, v) {
			spare = append(spare, register)
		}
	}
	half := b.results[0].half
	lanes, blend := w.registerName(spare[0], half), w.registerName(spare[1], half)
	w.label("rare")
	if quarter := w.lanes() / 4; w.shuffled {
		// CX becomes the bits in which the two middle quarters differ, in the place of each.
		w.say("MOVL", "AX", "CX")
		w.say("SHRL", fmt.Sprint("$", quarter), "CX")
		w.say("XORL", "AX", "CX")
		w.say("ANDL", fmt.Sprint("$", (1<<quarter-1)<<quarter), "CX")
		w.say("IMUL3L", fmt.Sprint("$", 1+1<<quarter), "CX", "CX")
		w.say("XORL", "CX", "AX")
	}
	w.say("VMOVD", "AX", w.registerName(spare[0], true))
	w.say("VPBROADCASTD", w.registerName(spare[0], true), lanes)
	for i, result := range b.results {
		// Each 32 bits of the result need their element's bit at the top.
		first := i * w.pieceBytes(b)
		shifts := table{name: fmt.Sprintf("toTop%dFrom%d", b.size, first), words: make([]uint64, 4)}
		for word := range 8 {
			shifts.words[word/2] |= uint64(31-(first+4*word)/b.size) << (word % 2 * 32)
		}
		w.say("VPSLLVD", w.file.table(shifts), lanes, blend)
		w.say("VBLENDVPS", blend, w.resultAddress(b, i), w.inRegister(result), w.inRegister(result))
	}
	w.say("MOVQ", place, "CX")
	w.say("SHRQ", "$2", "CX")
	w.say("SHLQ", "CX", "AX")
	w.say("ORQ", "AX", leftOver)
	w.say("JMP", "store")
}

// fold keeps the state in the first registers.
func (w *writer) fold(instructions, next []*value) {
	w.pinned, w.stageEnd = len(next), len(instructions)+1
	inMemory := func(i int) string { return fmt.Sprintf("%d(%s)", vectorBytes*i, destination) }
	for i := range next {
		w.holds[i] = w.intern(value{mnemonic: state, immediate: i})
		w.say("VMOVUPS", inMemory(i), w.registerName(i, false))
	}
	w.firstRecord()
	w.label("next")
	for _, v := range instructions {
		w.instruction(v)
	}
	for i, v := range next {
		if v.mnemonic == state && v.immediate < i {
			w.address(v, 0) // it is about to be overwritten
		}
	}
	for i, v := range next {
		if register := w.registerOf(v); register > i {
			w.say("VMOVUPS", w.registerName(register, false), w.registerName(i, false))
		} else if register < i {
			w.say("VMOVUPS", w.address(v, 0), w.registerName(i, false))
		}
	}
	w.repeat("next", end)
	for i := range next {
		w.say("VMOVUPS", w.registerName(i, false), inMemory(i))
	}
	w.leave()
}
