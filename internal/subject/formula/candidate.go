package formula

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
)

// A Way says what does a formula's operations. The zero Way is the precise tier, with the correctly rounded quotient.
type Way struct {
	Tier   subject.Tier
	Scheme subject.Candidate // what "/" does with a complex divisor
}

// The names of a formula's kernel functions.
const (
	valueKernel = "formula.Value"
	// NodesKernel is in the library of a formula's Function. It takes the same arguments, and gives the scalars of every node.
	NodesKernel = "formula.Nodes"
)

// Function returns the formula as an entry of the catalogue would describe it, so that it runs wherever one does.
func (f *Formula) Function(way Way) (subject.Function, error) {
	way.Tier = cmp.Or(way.Tier, subject.Precise)
	if f.Named != nil {
		return subject.Lookup(f.Text, way.Tier)
	}
	key := compiledKey{fmt.Sprint(f.Text, f.Variables), way}
	compiled.Lock()
	defer compiled.Unlock()
	if function, found := compiled.functions[key]; found {
		return function, nil
	}
	function, err := f.compile(way)
	if err == nil {
		if len(compiled.functions) >= mostCompiled {
			clear(compiled.functions)
		}
		compiled.functions[key] = function
	}
	return function, err
}

type compiledKey struct {
	formula string
	way     Way
}

const mostCompiled = 64

// compiled gives the same formula the same library each time, and that is how its programs and shaders are found again.
var compiled = struct {
	sync.Mutex
	functions map[compiledKey]subject.Function
}{functions: map[compiledKey]subject.Function{}}

func (f *Formula) compile(way Way) (subject.Function, error) {
	linked := cmp.Or(way.Scheme.Library, library.Builtin())
	every := make([]int, len(f.Nodes))
	for i := range every {
		every[i] = i
	}
	value, err := f.lower(valueKernel, way, linked, f.Results)
	if err != nil {
		return subject.Function{}, err
	}
	nodes, err := f.lower(NodesKernel, way, linked, every)
	if err != nil {
		return subject.Function{}, err
	}
	module, err := kernel.Encode([]*kernel.Function{value, nodes})
	if err != nil {
		return subject.Function{}, err
	}
	function := subject.Function{
		Name: f.Text, Tier: way.Tier, Kernel: valueKernel, Params: f.Variables, Results: []subject.Value{{Name: "value", Kind: f.Kind()}},
		Bound: subject.Bound{Steps: subject.NoSteps, Text: "each operation rounds once, as written"},
		Soft:  way.Tier != subject.Fast, Formats: subject.All(way.Tier)[0].Formats,
	}
	function.Arguments = entry("add").Arguments
	for _, n := range f.Nodes {
		if n.Op == Call {
			function.Formats = slices.DeleteFunc(slices.Clone(function.Formats), func(format fp.Format) bool { return n.Function.Check(format) != nil })
		}
	}
	return function.In(linked.With(module)), nil
}

// Under returns the formula as it is written, under an arithmetic. In the fast tier that is the adapter's own.
func (f *Formula) Under(way Way, arithmetic kernel.Arithmetic) (subject.Candidate, error) {
	function, err := f.Function(way)
	if err != nil {
		return subject.Candidate{}, err
	}
	c := function.Candidate()
	if way.Tier != subject.Fast {
		c.Function, c.Arithmetic, c.CallsPrecise = nil, arithmetic, true
	}
	return c, nil
}
