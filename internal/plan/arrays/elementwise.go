package arrays

import (
	"fmt"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// WorkgroupSize is that of every shader here, and the most that every adapter allows.
const WorkgroupSize = 128

// The most operands and results that a function or a formula has.
const (
	MaxOperands = formula.MaxVariables
	MaxResults  = 2
)

// Source says where an operand is.
type Source uint8

// The sources. WebGPU cannot bind a buffer both to be read and to be written, so an operand that is overwritten is read
// through its result's binding: InResult for the first, and InResult + 1 for the second. Bindings are few, so an operand
// that is the same array as the earlier operand i is InOperand + i.
const (
	InParams Source = iota
	InArray
	InRepeated // an array that starts again when it ends
	InResult
	InOperand = InResult + MaxResults
)

// IsBound reports whether an operand has a binding of its own.
func (s Source) IsBound() bool { return s == InArray || s == InRepeated }

// A Call is all that an elementwise shader depends on.
type Call struct {
	plan.Plan
	Signature *subject.Function // the plan's own function, or another with the same parameters and results
	Sources   [MaxOperands]Source
	// Padded says that Skip is zero, and that what follows Count up to a multiple of 16 bytes is there to be overwritten.
	Padded bool
}

// StartMultiple divides every start in Params, but for that of a repeated operand.
const StartMultiple = 16

// Params is the uniform block of an elementwise shader. It computes the elements from Skip up to Count, which are counted
// from each array's start.
type Params struct {
	Operands     [MaxOperands]Operand
	ResultStarts [MaxResults]uint32
	Skip, Count  uint32
	_            [4]uint32 // the zero of the barrier
}

// An Operand is a scalar, or a place in an array.
type Operand struct {
	Scalar [cellSize]byte
	Start  uint32
	Period uint32 // the length of a repeated array
	_      [2]uint32
}

// A Shader applies a function to arrays. It binds the operands that are bound, the results, and the memory of its
// Program if it has one. Its grid may have two dimensions.
type Shader struct {
	Source  string
	PerLane int     // the elements of one invocation: a power of two, at most 16
	Work    float64 // the instructions of one element, at most
	Program *emit.Program
}

const elementwiseEntry = `struct Operand {
    scalar: vec4u,
    start: u32,
    period: u32,
}

struct Params {
    operands: array<Operand, %d>,
    result_starts: vec2u,
    skip: u32,
    count: u32,
    zero: u32,
}

@group(0) @binding(29) var<uniform> params: Params;
%s
const WORKGROUP_SIZE = %du;
const PER_LANE = %du;

fn work(lane: u32) {
    let first = lane * PER_LANE;
    if first >= params.count {
        return;
    }
    %s = params.zero;
%s}`

// A writer gathers the parts of an elementwise entry point.
type writer struct {
	Call
	shader            *emit.Shader
	operands, results []Type
	invocation        *emit.Invocation
	perLane           int
	unrolled          bool

	bindings strings.Builder
	// The statements before and after a lane's elements, and those for each of them, which is called j.
	beforeLane, beforeElement, afterElement, afterLane strings.Builder
	needsTail                                          bool // some array is read or written an element at a time
}

// Elementwise returns the shader of a call.
func Elementwise(call Call) (Shader, error) {
	function := call.Signature
	w := &writer{Call: call, shader: emit.NewShader(call.Library, call.Arithmetic, emit.Options{})}
	for _, param := range function.Params {
		w.operands = append(w.operands, TypeOf(param, call.Format))
	}
	for _, result := range function.Results {
		w.results = append(w.results, TypeOf(result, call.Format))
	}
	scalars := 0
	var err error
	w.invocation, err = w.shader.Invoke(call.Kernel, call.Working, call.SizeLimit, func(kernel.Type) string {
		scalars++
		return fmt.Sprintf("bits_%d", scalars-1)
	})
	if err != nil {
		return Shader{}, err
	}
	w.chooseLanes()
	w.readOperands()
	w.writeResults()
	source, err := w.shader.Text(fmt.Sprintf(elementwiseEntry, MaxOperands, &w.bindings, WorkgroupSize, w.perLane, w.shader.Barrier(), w.body()))
	return Shader{source, w.perLane, call.Work(w.invocation.Work), w.invocation.Program}, err
}

// chooseLanes gives each lane whole words of the results, since no two may write to one. A cheap function is bound by
// memory, so its lanes take whole vectors, and it is written out for each element so that every index is a constant.
func (w *writer) chooseLanes() {
	largest := 1
	w.perLane = 1
	for _, t := range w.results {
		largest, w.perLane = max(largest, t.Size()), max(w.perLane, 4/t.Size())
	}
	for i, t := range w.operands {
		if w.Sources[i] != InParams {
			largest = max(largest, t.Size())
		}
	}
	vector := max(w.perLane, cellSize/largest)
	if w.Padded && float64(vector)*w.invocation.Work <= w.SizeLimit/4 {
		w.perLane, w.unrolled = vector, true
	}
}

// cellsOf returns the view of an array: a lane's elements in one cell where they may be, and else the smallest cells.
func (w *writer) cellsOf(t Type, name string) cells {
	c := cells{t, name, max(4/t.Size(), 1)}
	if w.unrolled && w.perLane*t.Size() <= cellSize {
		c.perCell = max(c.perCell, w.perLane)
	}
	return c
}

// cell returns the expression for the current cell in a buffer, and whether it is the same for the whole lane.
func (w *writer) cell(c cells, buffer, start string) (cell string, oncePerLane bool) {
	if c.perCell >= w.perLane {
		return fmt.Sprintf("%s[(%s + first) / %du]", buffer, start, c.perCell), true
	}
	w.needsTail = true
	return fmt.Sprintf("%s[(%s + first + j) / %du]", buffer, start, c.perCell), false
}

func (w *writer) readOperands() {
	scalars := 0
	for i, t := range w.operands {
		own := i
		if w.Sources[i] >= InOperand {
			own = int(w.Sources[i] - InOperand)
		}
		c, element := w.load(t, own, fmt.Sprintf("operand_%d", i))
		if own == i && w.Sources[i].IsBound() {
			fmt.Fprintf(&w.bindings, "@group(0) @binding(%d) var<storage, read> operands_%[1]d: array<%s>;\n", i, c.cellType())
		}
		for part := range t.Kind.Scalars() {
			fmt.Fprintf(&w.beforeElement, "        let bits_%d = %s;\n", scalars, w.converted(t, "Widen", c.get(element, part)))
			scalars++
		}
	}
}

// load writes the statement that gives a name to the current cell of operand i. It returns the element's index too.
func (w *writer) load(t Type, i int, name string) (c cells, element string) {
	c, element = w.cellsOf(t, name), "j"
	buffer, operand := fmt.Sprintf("operands_%d", i), fmt.Sprintf("params.operands[%d]", i)
	switch source := w.Sources[i]; {
	case source == InParams:
		fmt.Fprintf(&w.beforeLane, "    let %s = %s.scalar;\n", name, operand)
		return cells{t, name, cellSize / t.Size()}, "0u"
	case source == InRepeated:
		// It may start again within a lane, so each element is loaded by itself.
		c.perCell, element = max(4/t.Size(), 1), name+"_at"
		fmt.Fprintf(&w.beforeElement, "        let %s = (%s.start + first + j) %% %[2]s.period;\n", element, operand)
		fmt.Fprintf(&w.beforeElement, "        let %s = %s[%s / %du];\n", name, buffer, element, c.perCell)
		return c, element
	case source >= InResult:
		buffer = fmt.Sprintf("results_%d", source-InResult)
	}
	if cell, oncePerLane := w.cell(c, buffer, operand+".start"); oncePerLane {
		fmt.Fprintf(&w.beforeLane, "    let %s = %s;\n", name, cell)
	} else {
		fmt.Fprintf(&w.beforeElement, "        let %s = %s;\n", name, cell)
	}
	if c.perCell > w.perLane {
		element = "(first + j)"
	}
	return c, element
}

func (w *writer) writeResults() {
	bits := w.invocation.Results
	for i, t := range w.results {
		c, buffer := w.cellsOf(t, fmt.Sprintf("result_%d", i)), fmt.Sprintf("results_%d", i)
		fmt.Fprintf(&w.bindings, "@group(0) @binding(%d) var<storage, read_write> %s: array<%s>;\n", MaxOperands+i, buffer, c.cellType())
		cell, oncePerLane := w.cell(c, buffer, fmt.Sprintf("params.result_starts[%d]", i))
		if !w.Padded && c.perCell > 1 { // the word may hold elements that are not this dispatch's
			fmt.Fprintf(&w.beforeLane, "    var %s = %s;\n", c.name, cell)
		} else {
			fmt.Fprintf(&w.beforeLane, "    var %s: %s;\n", c.name, c.cellType())
		}
		for part := range t.Kind.Scalars() {
			fmt.Fprintf(&w.afterElement, "        %s\n", c.set("j", part, w.converted(t, "Narrow", bits[0])))
			bits = bits[1:]
		}
		if oncePerLane {
			fmt.Fprintf(&w.afterLane, "    %s = %s;\n", cell, c.name)
		} else {
			fmt.Fprintf(&w.afterElement, "        %s = %s;\n", cell, c.name)
		}
	}
}

// converted takes the bits of a float to or from f32, where the function runs in that and the arrays are narrower.
func (w *writer) converted(t Type, conversion, bits string) string {
	if t.Format == 0 || w.Format == w.Working {
		return bits
	}
	return w.shader.Resolve("$arrays."+conversion, w.Format) + "(" + bits + ")"
}

func (w *writer) body() string {
	element := fmt.Sprintf("%s        %s\n%s    }\n", &w.beforeElement, w.invocation.Statements, &w.afterElement)
	body := w.beforeLane.String()
	if !w.Padded {
		body = "    if first + PER_LANE <= params.skip {\n        return;\n    }\n" + body
	}
	if !w.unrolled && w.perLane > 1 {
		return body + "    for (var j = max(params.skip, first) - first; j < min(PER_LANE, params.count - first); j++) {\n" + element + w.afterLane.String()
	}
	for j := range w.perLane {
		guard := ""
		if w.needsTail {
			guard = fmt.Sprintf("if first + %du < params.count ", j)
		}
		body += fmt.Sprintf("    %s{\n        const j = %du;\n%s", guard, j, element)
	}
	return body + w.afterLane.String()
}
