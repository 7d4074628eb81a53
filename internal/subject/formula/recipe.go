package formula

import (
	"cmp"

	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
)

// Recipe returns the steps of the kernel that Function makes, or nil if that has more than Argand's precise functions and
// schemes, as they are.
func (f *Formula) Recipe(way Way) *subject.Recipe {
	if way.Tier == subject.Fast || way.flushes || cmp.Or(way.Scheme.Library, library.Builtin()) != library.Builtin() {
		return nil
	}
	r := &subject.Recipe{Kernel: valueKernel}
	add := func(kernel string, kind subject.Kind, text string, args ...int) int {
		r.Steps = append(r.Steps, subject.Step{Kernel: kernel, Args: args, Results: []subject.Kind{kind}, Text: text})
		return len(r.Steps) - 1
	}
	steps := make([]int, len(f.Nodes))
	for i, n := range f.Nodes {
		var args []int
		for _, arg := range n.Args {
			args = append(args, steps[arg])
		}
		if n.Op != Call {
			name := [...]string{Variable: subject.ParameterStep, Number: subject.NumberStep, Pi: subject.NumberStep, Choose: subject.ChoiceStep, Not: subject.NotStep}[n.Op]
			steps[i] = add(name, n.Kind, cmp.Or(n.Text, pi), args...)
			continue
		}
		kernel, _ := (&lowering{Way: way}).kernelOf(n)                              // only the fast tier lacks functions
		if kernel != n.Function.Kernel && f.Nodes[n.Args[0]].Kind == subject.Real { // a scheme's dividend is complex
			args[0] = add(entry("cmplx").Kernel, subject.Complex, "", args[0], add(subject.NumberStep, subject.Real, "0"))
		}
		call := subject.Step{Kernel: kernel, Args: args, Result: n.Result}
		for _, result := range n.Function.Results {
			call.Results = append(call.Results, result.Kind)
		}
		steps[i], r.Steps = len(r.Steps), append(r.Steps, call)
	}
	if result := steps[f.Results[0]]; result != len(r.Steps)-1 || result < len(f.Variables) {
		add(subject.CopyStep, f.Kind(), "", result)
	}
	return r
}
