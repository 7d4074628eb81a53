// Package pass rewrites specialised functions, from IR to IR, until a printer has only to spell what is left. What a
// shading language lacks becomes calls of kernel functions, which go through the same passes. In their order:
//
//   - [Narrow] does 64-bit work in 32 bits where it can.
//   - [UseModifiers] leaves some negations and absolute values to the adapter.
//   - [RemoveBranches] turns small branches into selects.
//   - [Define] keeps shift counts, divisors and indices within what every driver defines.
//   - [Flush] flushes the operands and the result of each soft operation, if the arithmetic asks for that.
//   - [Soften] turns operations on floats into calls of package soft.
//   - [Split] turns 64-bit operations into calls of package support, which work on two words.
//
// [ForC] lists the passes for C, which has IEEE floats and 64-bit integers of its own.
//
// On an adapter's own floats, some source therefore costs more or less than it seems to. fp.Keep is one integer
// operation; the product from fp.TwoProduct has passed one already, and pair.FastSumOfKept leaves out those on its
// operands. -x and fp.Abs are one integer operation, except where UseModifiers makes them free. 64-bit work on fp.Bits is
// 32-bit work where the upper word is plainly zero or is dropped. lavapipe indexes a table by comparing the index with
// every place in turn. To count what given arguments run, use opcount.Of, in internal/testing.
package pass

import (
	"cmp"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// A Pass returns a function's body rewritten, with the same results. It leaves the body itself as it was.
type Pass func(c *Context, body *kernel.Node) *kernel.Node

// Tuning are the passes that make code quicker on a GPU.
var Tuning = []Pass{Narrow, UseModifiers, RemoveBranches}

// ForShaders are the passes for a language with 32-bit integers, in their order. Tuning comes first, while an operation
// is still one node with a known cost. Soften needs Flush before it, and gives Split more to do.
var ForShaders = slices.Concat(Tuning, []Pass{Define, Flush, Soften, Split})

// A Pipeline specialises functions, and applies passes to them and to all that they call.
type Pipeline struct {
	*kernel.Specializer
	kernel.Arithmetic
	// Err is the first error. After one, functions are still well formed, but mean nothing.
	Err error

	plain  bool
	passes []Pass
	done   map[*kernel.Function]*kernel.Function
}

// NewPipeline returns a pipeline for a library's functions. Plain code is short and promises nothing at the edges: the
// adapter's own floats get its own −, abs, min and max in place of work on their bits, and fp.Keep is no barrier.
func NewPipeline(library *kernel.Library, arithmetic kernel.Arithmetic, plain bool, passes ...Pass) *Pipeline {
	return &Pipeline{
		Specializer: kernel.NewSpecializer(library, arithmetic), Arithmetic: arithmetic,
		plain: plain, passes: passes, done: map[*kernel.Function]*kernel.Function{},
	}
}

// A Context is the state of rewriting one function.
type Context struct {
	*Pipeline
	Function   *kernel.Function // as it was before any pass
	conditions int              // how many have been given a local
}

// Apply returns a function, or a table, after the passes. Functions that it returns share their callees.
func (p *Pipeline) Apply(function *kernel.Function) *kernel.Function {
	if function.Body.Op != kernel.Block {
		return function
	}
	if p.done[function] == nil {
		applied, c := *function, &Context{Pipeline: p, Function: function}
		for _, pass := range p.passes {
			applied.Body = pass(c, applied.Body)
		}
		applied.Body = applied.Body.Rewrite(func(n *kernel.Node) *kernel.Node {
			if n.Op == kernel.Call {
				n = new(*n)
				n.Callee = p.Apply(n.Callee)
			}
			return n
		})
		p.done[function] = &applied
	}
	return p.done[function]
}

// instance returns a function of the library, or nil after an error.
func (p *Pipeline) instance(name string, types []kernel.Type, formats ...fp.Format) *kernel.Function {
	function, err := p.Instance(name, types, formats...)
	p.Err = cmp.Or(p.Err, err)
	return function
}

// call returns a call of a function from instance. It converts the integers that differ from the callee's in sign.
func call(function *kernel.Function, result kernel.Type, args ...*kernel.Node) *kernel.Node {
	if function == nil {
		return kernel.NewNode(kernel.Zero, result)
	}
	n := &kernel.Node{Op: kernel.Call, Type: function.Result, Name: function.Name, Callee: function}
	for i, arg := range args {
		n.Args = append(n.Args, converted(function.Params[i].Type, arg))
	}
	return converted(result, n)
}

// support returns a call of a function of package support.
func (p *Pipeline) support(name string, result kernel.Type, args ...*kernel.Node) *kernel.Node {
	return call(p.instance(kernel.Support+name, nil), result, args...)
}
