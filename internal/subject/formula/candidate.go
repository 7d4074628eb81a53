package formula

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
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

	// flushes is for an arithmetic that does. A function builds its result from bits, where that arithmetic would not reach.
	flushes bool
}

// The names of a formula's kernel functions.
const (
	valueKernel = "formula.Value"
	// NodesKernel is in the library of a formula's Function. It takes the same arguments, and gives the scalars of every node.
	NodesKernel = "formula.Nodes"
)

// IsExactTier reports whether a tier's name asks for the true value, which only eval gives.
func IsExactTier(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "exact") }

// Lookup returns what eval computes for a text: a reduction, a function or a formula. A reduction has no Formula. The tier
// exact has the precise tier's signatures.
func Lookup(text, tierName string, options Options) (subject.Function, *Formula, error) {
	if IsExactTier(tierName) {
		function, f, err := Lookup(text, "", options)
		if err == nil && f == nil && function.Bound.Steps != 0 {
			err = fmt.Errorf("the tier exact has no %s; the precise tier has", function.Name)
		}
		return function, f, err
	}
	tier, err := subject.ParseTier(tierName)
	if err != nil {
		return subject.Function{}, nil, err
	}
	if function, err := subject.LookupForEval(text, ""); err == nil && function.IsReduction() {
		if len(options.Real) > 0 {
			return function, nil, fmt.Errorf("%s is no formula, so it has no variables to declare real", function.Name)
		}
		function, err = subject.LookupForEval(text, tierName)
		return function, nil, err
	}
	f, err := Find(text, tier, options)
	if err != nil {
		return subject.Function{}, nil, err
	}
	function, err := f.Function(Way{Tier: tier})
	return function, f, err
}

// VariablesIn returns the names of a formula's variables in their order, for a caller whose operands say which are real.
// A function's name has none, and nor has a text that cannot be read; Find says why.
func VariablesIn(text string) (names []string) {
	syntax, err := Read(text)
	if err != nil || IsName(text) {
		return nil
	}
	defer refusalIn(text, &err)
	for _, v := range variablesOf(syntax, Options{}) {
		names = append(names, v.Name)
	}
	return names
}

// Function returns the formula as an entry of the catalogue would describe it, so that it runs wherever one does.
func (f *Formula) Function(way Way) (subject.Function, error) {
	way.Tier = cmp.Or(way.Tier, subject.Precise)
	if f.Named != nil && (!way.flushes || !isFlushedAround(f.Named)) {
		return subject.Lookup(f.Text, way.Tier)
	}
	key := compiledKey{fmt.Sprint(f.Text, f.Variables), way}
	compiled.Lock()
	defer compiled.Unlock()
	if function, found := compiled.functions[key]; found {
		return function, nil
	}
	function, err := f.compile(way, cmp.Or(way.Scheme.Library, library.Builtin()), valueKernel)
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

const mostCompiled = 32

// compiled gives the same formula the same library each time, and that is how its programs and shaders are found again.
var compiled = struct {
	sync.Mutex
	functions map[compiledKey]subject.Function
}{functions: map[compiledKey]subject.Function{}}

// AddedTo is Function for a formula that shares a library with others, under an arithmetic. Its kernel is named after its
// head or its function, one of which it must have, and its candidate's library is this one with that kernel added.
func (f *Formula) AddedTo(linked *kernel.Library, tier subject.Tier, arithmetic kernel.Arithmetic) (subject.Function, error) {
	way := Way{Tier: tier, flushes: arithmetic.Flush}
	if f.Named == nil {
		return f.compile(way, linked, "formula.Of_"+f.Syntax.Head.Text)
	}
	named := *f.Named
	if !way.flushes || !isFlushedAround(f.Named) {
		return named.In(linked, nil), nil
	}
	flushed, err := f.compile(way, linked, "formula.Of_"+named.Name)
	if err != nil {
		return named, err
	}
	named.Kernel = flushed.Kernel
	return named.In(flushed.Candidate().Library, nil), nil
}

func (f *Formula) compile(way Way, linked *kernel.Library, name string) (subject.Function, error) {
	every := make([]int, len(f.Nodes))
	for i := range every {
		every[i] = i
	}
	value, err := f.lower(name, way, linked, f.Results)
	if err != nil {
		return subject.Function{}, err
	}
	value.Doc = f.Text
	nodes, err := f.lower(NodesKernel, way, linked, every)
	if err != nil {
		return subject.Function{}, err
	}
	module, err := kernel.Encode([]*kernel.Function{value, nodes})
	if err != nil {
		return subject.Function{}, err
	}
	function := subject.Function{
		Name: f.Text, Tier: way.Tier, Kernel: name, Params: f.Variables, Results: []subject.Value{{Name: "value", Kind: f.Kind()}},
		Bound: subject.Bound{Steps: subject.NoSteps, Text: "each operation rounds once, as written"},
		Soft:  way.Tier != subject.Fast, Formats: subject.All(way.Tier)[0].Formats,
	}
	function.Arguments = entry("add").Arguments
	for _, n := range f.Nodes {
		if n.Op == Call {
			function.Formats = slices.DeleteFunc(slices.Clone(function.Formats), func(format fp.Format) bool { return n.Function.Check(format) != nil })
		}
	}
	var recipe *subject.Recipe
	// The page has too few compiled functions to use one.
	if runtime.GOOS != "js" && f.Named == nil {
		recipe = f.Recipe(way)
	}
	return function.In(linked.With(module), recipe), nil
}

// Under returns the formula as it is written, under an arithmetic. In the fast tier that is the adapter's own.
func (f *Formula) Under(way Way, arithmetic kernel.Arithmetic) (subject.Candidate, error) {
	way.flushes = arithmetic.Flush && way.Tier != subject.Fast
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
