// Package trace runs a kernel function on one set of operands, in any format and arithmetic, and records its steps.
package trace

import (
	"slices"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/flat"
)

// Step is one run of an operation.
type Step struct {
	*Operation
	Args  []uint64 // the operands' bits
	From  []int    // for each, the step that made it, or a Parameter, or −1
	Value uint64   // the result's bits
}

// Operation is a place in the source that reads or makes a float.
type Operation struct {
	kernel.Signature
	Text string // the expression: "c + d*r"
	// Name is the local or the named result that received the value, if one did.
	Name     string
	Function string // qualified by its package
	File     string
	Line     int
	// Source is the expression itself, in Statement.
	Source, Statement *kernel.Node
}

// Sight is a value that is given a name, passed, returned or branched on.
type Sight struct {
	Before   int          // how many steps had been made
	Source   *kernel.Node // the value's expression, in Function
	Function *kernel.Function
	// Taker is the statement or the call that takes the value. The call of the traced function itself has no Args.
	Taker    *kernel.Node
	Position int      // among a call's arguments or a function's results
	Values   []uint64 // its scalars, or the first few
}

// Tracer runs one function. It is safe for concurrent use.
type Tracer struct {
	machine *flat.Machine
	steps   []*Operation     // nil for the instructions that are not recorded
	sites   int              // how many are
	watched *kernel.Function // nil unless sights are recorded
}

// New returns a tracer of a library's function.
func New(library *kernel.Library, name string, target kernel.Target) (*Tracer, error) {
	return newTracer(library, name, target, false)
}

// NewWatching returns a tracer that records sights too.
func NewWatching(library *kernel.Library, name string, target kernel.Target) (*Tracer, error) {
	return newTracer(library, name, target, true)
}

func newTracer(library *kernel.Library, name string, target kernel.Target, watches bool) (*Tracer, error) {
	function, err := library.Specialize(name, target)
	if err != nil {
		return nil, err
	}
	flatten, watched := flat.Flatten, (*kernel.Function)(nil)
	if watches {
		flatten, watched = flat.Watched, function
	}
	program := flatten(function)
	steps, sites := make([]*Operation, len(program.Instructions)), 0
	for i, instruction := range program.Instructions {
		if instruction.Kind != flat.Watch && (instruction.Result.IsFloat() || instruction.Operands[0].IsFloat()) {
			steps[i] = describe(instruction)
			sites++
		}
	}
	return &Tracer{flat.NewMachine(program, target.Arithmetic), steps, sites, watched}, nil
}

// Trace is the record of one run.
type Trace struct {
	Results []uint64 // the scalars of the function's results
	From    []int    // for each, the step that made it, or a Parameter, or −1
	Steps   []Step
	Sights  []Sight
}

// Parameter is what From holds, in place of a step, for the function's i-th scalar parameter. It is below −1.
func Parameter(i int) int { return flat.Input(i) }

// Run runs the function on the scalars of its parameters.
func (t *Tracer) Run(args ...uint64) Trace {
	trace := Trace{Steps: make([]Step, 0, t.sites), Sights: t.parameters(args)}
	operands, origins := make([]uint64, 0, 3*t.sites), make([]int, 0, 3*t.sites)
	results := t.machine.Run(args, func(instruction int, x, y, z, result flat.Value) flat.Value {
		if step := t.steps[instruction]; step != nil {
			result.Mark = len(trace.Steps)
			first, end := len(operands), len(operands)+len(t.machine.Instructions[instruction].Source.Args)
			operands, origins = append(operands, x.Bits, y.Bits, z.Bits), append(origins, x.Mark, y.Mark, z.Mark)
			trace.Steps = append(trace.Steps, Step{Operation: step, Value: result.Bits, Args: operands[first:end:end], From: origins[first:end:end]})
		} else if in := &t.machine.Instructions[instruction]; in.Kind == flat.Watch {
			trace.see(in, x.Bits)
		}
		return result
	})
	for _, result := range results {
		trace.Results, trace.From = append(trace.Results, result.Bits), append(trace.From, result.Mark)
	}
	return trace
}

func (t *Tracer) parameters(args []uint64) (sights []Sight) {
	if t.watched == nil {
		return nil
	}
	call := &kernel.Node{Op: kernel.Call, Callee: t.watched}
	for i, param := range t.watched.Params {
		size := len(param.Type.Scalars())
		sights = append(sights, Sight{Source: kernel.NewNode(kernel.Zero, param.Type), Function: t.watched, Taker: call, Position: i, Values: args[:size]})
		args = args[size:]
	}
	return sights
}

func (t *Trace) see(watch *flat.Instruction, scalar uint64) {
	if watch.Target == 0 {
		t.Sights = append(t.Sights, Sight{Before: len(t.Steps), Source: watch.Source, Function: watch.Function, Taker: watch.Statement, Position: watch.Dest})
	}
	last := &t.Sights[len(t.Sights)-1]
	last.Values = append(last.Values, scalar)
}

func describe(instruction flat.Instruction) *Operation {
	function := instruction.Function
	return &Operation{
		Signature: instruction.Signature, Source: instruction.Source, Statement: instruction.Statement,
		Text: instruction.Source.Text(), Name: receiver(instruction.Statement, instruction.Source),
		Function: function.Name, File: function.File, Line: function.Line + instruction.Statement.Line,
	}
}

// receiver returns the name that a statement gives to one of its expressions.
func receiver(statement, expression *kernel.Node) string {
	value := statement.Args[len(statement.Args)-1]
	switch {
	case statement.Op == kernel.Declare && value == expression:
		return kernel.SourceName(statement.Name)
	case statement.Op == kernel.Assign && value == expression:
		return statement.Args[0].Text()
	case statement.Op == kernel.Return && value.Op == kernel.Compose && value.Type.IsStruct():
		if i := slices.Index(value.Args, expression); i >= 0 {
			_, fields := value.Type.Struct()
			return fields[i].Name
		}
	}
	return ""
}
