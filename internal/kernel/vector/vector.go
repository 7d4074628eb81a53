// Package vector prints a kernel function as Go assembly for AVX2 and FMA, which applies it to whole slices.
//
// Every call is inlined, and both sides of every branch are computed and then blended, apart from the rare ones. A path
// is rare if it calls a function whose name ends in Rare, or holds a loop or an operation that AVX2 lacks,
// such as fp.Scale. The routine leaves out those paths, and reports the elements that would have taken one, for the caller to
// give to the scalar function. Both come from one source, with the same roundings, so they give the same bits. Only the
// sign and payload of a NaN may differ.
//
// A function that is all in f32 runs in eight lanes, and any other in four. In four lanes an f32 can be converted,
// compared and selected, but not computed with.
package vector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/numeric/lanes"
)

// Block is the number of elements on which a routine reports at once, as the code that calls it expects.
const Block = lanes.Block

// A Routine is an assembly function to be printed. In Go it is declared as
//
//	func name(dst, x, y, z unsafe.Pointer, n int) (done int, left uint64)
//
// where n is a positive multiple of its lanes. It stops after the first Block that has a rare element, and returns how
// far it got. Bit i of left is set if element i of that block is rare, and its place in dst is then unchanged. dst may
// be one of the operands.
type Routine struct {
	Name     string
	Function *kernel.Function // specialised for IEEE arithmetic
	// Operands has, for each of x, y and z that is used, how many scalars an element has: 1, or 2 for a complex number.
	Operands []int
	// Folds says that the function's first parameters are a state, and its results the next state. Each lane has its
	// own, which dst holds before and after, as a vector for each scalar. Such a function may have no rare path.
	Folds bool
	// Single makes it a routine for one element, in one format, and leaves Operands unused. That is declared as
	//
	//	func name(a, b, … T) (re, im T, isCommon bool)
	Single bool
	// StageLength, if set, is about how many instructions run in each loop over a block, where measuring has found better
	// than the usual number.
	StageLength int
}

// A File collects routines, and the constants that they share.
type File struct {
	// Instructions names the functions that promise just what one operation gives, and take many more only because a GPU
	// may lack it. Here, kernel.Remainder of (n, q, d) is n − q·d, rounded once, and kernel.Select takes its condition first.
	Instructions map[string]kernel.Op

	text      strings.Builder
	constants []uint64
	tables    []table
}

// A table is a symbol of its own, as its 64-bit words.
type table struct {
	name  string
	words []uint64
}

// Add prints a routine, and returns how many lanes it has.
func (f *File) Add(routine Routine) (laneCount int, err error) {
	defer kernel.Recover(&err)
	// Whether the common path is all in f32 shows only once it has been followed.
	for _, width := range []int{32, 64} {
		g := &graph{width: width, byKey: map[string]*value{}, file: f, isSingle: routine.Single}
		if body, fits := g.build(routine); fits {
			f.print(routine, g, body)
			return g.lanes(), nil
		}
	}
	panic("every type fits in 64 bits")
}

// Assembly returns the routines and their data, to follow a file's heading.
func (f *File) Assembly() string {
	var text strings.Builder
	text.WriteString("#include \"textflag.h\"\n\n// SPLAT fills a vector of the pool with copies of 64 bits.\n#define SPLAT(at, bits) ")
	text.WriteString("DATA k<>+at(SB)/8, $bits; DATA k<>+at+8(SB)/8, $bits; DATA k<>+at+16(SB)/8, $bits; DATA k<>+at+24(SB)/8, $bits\n")
	text.WriteString(f.text.String() + "\n")
	for i, bits := range f.constants {
		fmt.Fprintf(&text, "SPLAT(%d, %#016x)\n", vectorBytes*i, bits)
	}
	fmt.Fprintf(&text, "GLOBL k<>(SB), RODATA|NOPTR, $%d\n", vectorBytes*max(len(f.constants), 1))
	for _, t := range f.tables {
		text.WriteString("\n")
		for i, word := range t.words {
			if word != 0 {
				fmt.Fprintf(&text, "DATA %s<>+%d(SB)/8, $%#016x\n", t.name, 8*i, word)
			}
		}
		fmt.Fprintf(&text, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", t.name, 8*len(t.words))
	}
	return text.String()
}

// constant returns the address of a vector that repeats these bits.
func (f *File) constant(bits uint64) string {
	if !slices.Contains(f.constants, bits) {
		f.constants = append(f.constants, bits)
	}
	return fmt.Sprintf("k<>+%d(SB)", vectorBytes*slices.Index(f.constants, bits))
}

// table returns the address of a table.
func (f *File) table(t table) string {
	if !slices.ContainsFunc(f.tables, func(other table) bool { return other.name == t.name }) {
		f.tables = append(f.tables, t)
	}
	return t.name + "<>(SB)"
}
