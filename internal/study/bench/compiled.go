package bench

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/compiled"
)

// runnersOf returns a function's baseline, if it has one, then the function on one value at a time, and then on slices if it
// has code for those. A formula has only that.
func runnersOf(function subject.Function, f fp.Format) ([]runner, error) {
	if !function.IsWorthCompiling() {
		return nil, fmt.Errorf("on the CPU %s is one of Go's own operators or a constant, so it is timed only on a GPU", NameOf(function))
	}
	if !function.IsCompiled() {
		return nil, fmt.Errorf("in a browser %s can be timed only on WebGPU, since its compiled code is not in the download", NameOf(function))
	}
	runners, candidate := baselineOf(function, f), function.Candidate()
	if !function.IsFormula() {
		runners = append(runners, runner{name: NameOf(function), loop: compiled.Kernel(function.Kernel, f)})
	}
	// The first condition is constant, so that the linker leaves tapes out of the page.
	if runtime.GOOS != "js" && (function.IsFormula() || compiled.Vectors(function.Kernel, f) != nil) {
		if candidate.Recipe == nil {
			candidate.Recipe = function.Recipe()
		}
		tape, err := compiled.NewTape(candidate.Library, candidate.Recipe, f, 0)
		if err != nil {
			return nil, err
		}
		runners = append(runners, runner{name: NameOf(function), variant: "slice", loop: sliceLoop(tape, function, f)})
	}
	return runners, nil
}

// sliceLoop runs on the arrays of the other runners, which have each part of a complex value apart. All parts are drawn alike,
// so it reads each such array as half as many complex numbers. That is the same work on the same bytes.
func sliceLoop(tape *compiled.Tape, function subject.Function, f fp.Format) compiled.Loop {
	values := slices.Concat(function.Params, function.Results)
	operands := make([]compiled.Operand, len(values))
	return func(arrays [][]byte) {
		for half := range 2 {
			rest := arrays
			for i, value := range values {
				array := rest[0][half*len(rest[0])/2:]
				if value.Kind == subject.Complex {
					array = rest[half]
				}
				operands[i].Start, rest = lanes.Of(array).Start, rest[value.Kind.Scalars():]
			}
			// It can fail only by compiling a kernel that the library's tests compile.
			_ = tape.Run(operands[len(function.Params)].Start, operands, 0, len(arrays[0])/(f.Width()/8)/2)
		}
	}
}
