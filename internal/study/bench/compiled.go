package bench

import (
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/compiled"
)

// runnersOf returns a function's baseline, if it has one, and then the function.
func runnersOf(function subject.Function, f fp.Format) ([]runner, error) {
	if !function.IsWorthCompiling() {
		return nil, fmt.Errorf("on the CPU %s is one of Go's own operators or a constant, so it is timed only on a GPU", NameOf(function))
	}
	if !function.IsCompiled() {
		return nil, fmt.Errorf("in a browser %s can be timed only on WebGPU, since its compiled code is not in the download", NameOf(function))
	}
	return append(baselineOf(function, f), runner{name: NameOf(function), loop: compiled.Kernel(function.Kernel, f)}), nil
}
