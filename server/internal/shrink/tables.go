package shrink

import (
	"bytes"
	"encoding/binary"
	"go/version"
	"slices"
	"strings"
)

// knowsTablesOf reports whether this file describes a release's runtime. The tables are private to it, and their magic
// number does not change with all that matters here, so another release keeps them whole. To add one, compare with its
// pcHeader, moduledata and _func, and see what reads each PCDATA and FUNCDATA of internal/abi.
func knowsTablesOf(goVersion string) bool { return version.Lang(goVersion) == "go1.26" }

// tablesMagic starts runtime.pcHeader: its magic number, the size of an instruction and that of a pointer.
const tablesMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// The 64-bit words of runtime.pcHeader. All but the first are offsets from it.
const (
	headerFunctionCount = 1
	headerNames         = 4
	headerUnits         = 5
	headerPCTables      = 7
	headerFunctions     = 8
)

// The 64-bit words of runtime.moduledata that hold the bounds of all functions' funcdata.
const (
	moduleFuncdata    = 40 // gofunc
	moduleFuncdataEnd = 19 // findfunctab, which the linker puts next
)

// The 32-bit words of runtime._func. Its offsets of pcdata follow, and then those of funcdata.
const (
	funcName        = 1
	funcSP          = 4
	funcFile        = 5
	funcLine        = 6
	funcPCDataCount = 7
	funcUnit        = 8
	funcStartLine   = 9
	funcFlags       = 10 // its last byte counts the funcdata
	funcWords       = 11
)

// These serve only tracebacks, the execution tracer, and preemption by signals, which WebAssembly does not have.
//
// The one exception is that recover counts inlined calls. Without them, it also stops a panic when it is called one
// level too deep, below a deferred function that was inlined. Correct code does not call it there.
var (
	unusedPCData   = []int{0, 2, 3}    // UnsafePoint, InlTreeIndex, ArgLiveIndex
	unusedFuncdata = []int{3, 5, 6, 7} // InlTree, ArgInfo, ArgLiveInfo, WrapInfo
)

// A field is a 32-bit word in the program's memory.
type field []byte

func (f field) get() uint32      { return binary.LittleEndian.Uint32(f) }
func (f field) set(value uint32) { binary.LittleEndian.PutUint32(f, value) }

// A table is a run of entries, each of which some field gives the offset of.
type table struct {
	content []byte
	none    uint32 // the offset that stands for no entry
	starts  []uint32
	kept    []field
}

func (t *table) refer(from field, keep bool) {
	if from.get() == t.none {
		return
	}
	t.starts = append(t.starts, from.get())
	if keep {
		t.kept = append(t.kept, from)
	} else {
		from.set(t.none)
	}
}

// pack moves the entries that are kept to the front, each through rewrite, and clears the rest. Nothing outside the
// table moves.
func (t *table) pack(rewrite func(entry []byte) []byte) {
	starts := append(t.starts, uint32(len(t.content)))
	slices.Sort(starts)
	starts = slices.Compact(starts)
	slices.SortFunc(t.kept, func(a, b field) int { return int(a.get()) - int(b.get()) })
	packed := slices.Clone(t.content[:starts[0]])
	moved := map[uint32]uint32{}
	for _, from := range t.kept {
		start := from.get()
		if _, done := moved[start]; !done {
			i, _ := slices.BinarySearch(starts, start)
			moved[start] = uint32(len(packed))
			packed = append(packed, rewrite(t.content[start:starts[i+1]])...)
		}
		from.set(moved[start])
	}
	clear(t.content)
	copy(t.content, packed)
}

// stripTables clears what the runtime keeps about each function only to print it, except for its name. What unwinds,
// moves and scans a stack stays.
func stripTables(memory []byte) error {
	word := func(base, index int) int { return int(binary.LittleEndian.Uint64(memory[base+8*index:])) }
	if bytes.Count(memory, []byte(tablesMagic)) != 1 {
		return errUnknownLayout
	}
	header := bytes.Index(memory, []byte(tablesMagic))
	part := func(index int) int { return header + word(header, index) }
	// runtime.moduledata starts with the addresses of the header and of the names.
	opening := binary.LittleEndian.AppendUint64(nil, uint64(header))
	module := bytes.Index(memory, binary.LittleEndian.AppendUint64(opening, uint64(part(headerNames))))
	if module < 0 {
		return errUnknownLayout
	}
	names := table{content: memory[part(headerNames):part(headerUnits)], none: ^uint32(0)}
	pcdata := table{content: memory[part(headerPCTables):part(headerFunctions)]}
	funcdata := table{content: memory[word(module, moduleFuncdata):word(module, moduleFuncdataEnd)], none: ^uint32(0)}

	functions := memory[part(headerFunctions):]
	for i := range word(header, headerFunctionCount) {
		function := functions[field(functions[8*i+4:]).get():]
		at := func(index int) field { return function[4*index:][:4] }
		names.refer(at(funcName), true)
		pcdata.refer(at(funcSP), true)
		pcdata.refer(at(funcFile), false)
		pcdata.refer(at(funcLine), false)
		at(funcUnit).set(0)
		at(funcStartLine).set(0)
		count := int(at(funcPCDataCount).get())
		for kind := range count {
			pcdata.refer(at(funcWords+kind), !slices.Contains(unusedPCData, kind))
		}
		for kind := range int(at(funcFlags)[3]) {
			funcdata.refer(at(funcWords+count+kind), !slices.Contains(unusedFuncdata, kind))
		}
	}
	names.pack(printedName)
	pcdata.pack(slices.Clone)
	funcdata.pack(slices.Clone)
	clear(memory[part(headerUnits):part(headerPCTables)]) // the files of each unit, and their names
	return nil
}

// printedName returns an entry's first name as the runtime prints it, without its type arguments. Any further ones are
// those of inlined functions.
func printedName(entry []byte) []byte {
	name, _, _ := strings.Cut(string(entry), "\x00")
	if first, last := strings.Index(name, "["), strings.LastIndex(name, "]"); first >= 0 && last > first {
		name = name[:first+1] + name[last:] // the runtime puts "..." between the brackets
	}
	return append([]byte(name), 0)
}
