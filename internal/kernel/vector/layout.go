package vector

import (
	"slices"

	"github.com/argand/argand/internal/kernel"
)

// A body is what a routine does to one vector of elements.
type body struct {
	sizes   []int    // the bytes in an element of each operand
	results []*value // the vectors to be stored side by side, or a fold's next state
	size    int      // the bytes in an element of the result
	rare    *value   // the lanes that are left to scalar code

	arguments int // how many a routine for one element has
}

func bytesOf(t kernel.Type) int { return t.Format().Width() / 8 }

// build follows a routine's function from its loads to its stores, unless that needs wider lanes.
func (g *graph) build(routine Routine) (b body, fits bool) {
	defer func() {
		if problem := recover(); problem == (rarePath{}) {
			(&follower{function: routine.Function}).refuse("%s has no path that vectors can take", routine.Function.Name)
		} else if problem != nil && problem != (tooWide{}) {
			panic(problem)
		}
	}()
	f := &follower{graph: g, function: routine.Function, path: g.ones(), rare: g.zeros()}
	inputs, outputs := routine.Function.Inputs(), routine.Function.Result.Scalars()
	if g.width == 32 && slices.Contains(inputs, kernel.F64) {
		return b, false
	}
	g.shuffled = !slices.Contains(routine.Operands, 1) && (routine.Folds || len(outputs) == 2) && 8*bytesOf(inputs[len(inputs)-1]) == g.width
	var args []scalar
	if routine.Folds {
		for i, t := range outputs {
			args = append(args, scalar{value: g.intern(value{mnemonic: state, immediate: i}), Type: t})
		}
	}
	if routine.Single {
		for i, t := range inputs {
			args = append(args, scalar{value: g.intern(value{mnemonic: argument, operand: i}), Type: t})
		}
		b.arguments = len(args)
	}
	for operand, parts := range routine.Operands {
		t := inputs[len(args)]
		b.sizes = append(b.sizes, parts*bytesOf(t))
		for _, part := range g.loaded(operand, parts, bytesOf(t)) {
			args = append(args, scalar{value: part, Type: t})
		}
	}
	for _, result := range f.call(routine.Function, args) {
		b.results = append(b.results, result.value)
	}
	if b.rare = f.rare; !routine.Folds && !routine.Single {
		b.size, b.results = len(outputs)*bytesOf(outputs[0]), g.stored(b.results, bytesOf(outputs[0]))
	} else if routine.Folds && b.rare != g.zeros() {
		f.refuse("a fold can have no rare path; keep a flag in its state")
	}
	return b, true
}

// The selectors of VSHUFPS for the even and the odd floats of two vectors, and of VPERM2F128 for their halves.
const (
	evenFloats, oddFloats = 0x88, 0xdd
	lowerOfEach           = 0x20
	upperOfEach           = 0x31
)

// loaded returns an operand's parts, each with the elements in order unless they are shuffled.
func (g *graph) loaded(operand, parts, size int) []*value {
	isWidened := 8*size < g.width
	piece := func(kind string, offset int) *value {
		return g.intern(value{mnemonic: kind, operand: operand, immediate: offset, half: isWidened})
	}
	all := []*value{piece(load, 0)}
	if parts == 2 {
		kind := map[bool]string{true: load, false: loadApart}[isWidened]
		first, second := piece(kind, 0), piece(kind, 16)
		if g.shuffled {
			first, second = piece(load, 0), piece(load, vectorBytes)
		}
		if size == 4 {
			all = []*value{g.opWith("VSHUFPS", evenFloats, first, second), g.opWith("VSHUFPS", oddFloats, first, second)}
		} else {
			all = []*value{g.op("VUNPCKLPD", first, second), g.op("VUNPCKHPD", first, second)}
		}
	}
	for i := range all {
		if isWidened {
			all[i] = g.resized("VCVTPS2PD", all[i])
		}
	}
	return all
}

// stored is the inverse of loaded.
func (g *graph) stored(parts []*value, size int) []*value {
	isWidened := 8*size < g.width
	for i := range parts {
		if isWidened {
			parts[i] = g.narrowed(parts[i])
		}
	}
	if len(parts) == 1 {
		return parts
	}
	suffix := map[int]string{4: "PS", 8: "PD"}[size]
	first, second := g.op("VUNPCKL"+suffix, parts...), g.op("VUNPCKH"+suffix, parts...)
	if isWidened || g.shuffled {
		return []*value{first, second}
	}
	return []*value{g.opWith("VPERM2F128", lowerOfEach, first, second), g.opWith("VPERM2F128", upperOfEach, first, second)}
}
