// Package flat turns a specialised function into a list of instructions on scalar registers, with every call inlined.
// The tracer, the column runner and the interpreter shader all run this form.
package flat

import "github.com/argand/argand/internal/kernel"

// Kind says what an instruction does.
type Kind uint8

// The kinds. Those that name a place by Target and Args[0] add the two.
const (
	Move       Kind = iota // Dest = Args[0]
	Jump                   // to instruction Target
	JumpUnless             // to instruction Target, if Args[0] is false
	Load                   // Dest = the register at Target and Args[0]
	Store                  // the register at Target and Args[0] = Args[1]
	Lookup                 // Dest = the entry of Tables at Target and Args[0]
	Operate                // Dest = the Signature's operation on Args
	Watch                  // shows Args[0] to an Observer; only Watched makes these
)

// Instruction is one step of a Program. A negative register r is the constant Constants[^r].
type Instruction struct {
	Kind Kind
	kernel.Signature
	Dest   int
	Args   [3]int
	Target int
	// Source is the expression that an operation came from, in Function's statement Statement.
	Source, Statement *kernel.Node
	Function          *kernel.Function
}

// Program is a function without calls or aggregates. Its first registers hold the inputs, and the next the outputs.
// It ends by running off its last instruction, and jumps backwards only to repeat a loop.
type Program struct {
	Inputs, Outputs []kernel.Type
	Instructions    []Instruction
	Constants       []uint64
	Tables          []uint64
	Registers       int
}

// Flatten returns a specialised function's program, with an instruction for each operation of the source.
func Flatten(function *kernel.Function) *Program { return flatten(function, builder{}) }

func flatten(function *kernel.Function, b builder) *Program {
	b.Program = &Program{Inputs: function.Inputs(), Outputs: function.Result.Scalars()}
	b.constants, b.tables = map[uint64]int{}, map[*kernel.Function]int{}
	params := make([]int, len(function.Params))
	for i, param := range function.Params {
		params[i] = b.allocate(param.Type)
	}
	b.inline(function, params, b.allocate(function.Result))
	return b.Program
}

type builder struct {
	*Program
	frame
	free      int // registers are a stack: this one and all above it are free
	constants map[uint64]int
	tables    map[*kernel.Function]int

	streamlined, watched bool
}

// frame is the state of inlining one call.
type frame struct {
	function           *kernel.Function
	statement          *kernel.Node
	locals             map[string]int
	result             int
	returns            []int // jumps that wait for their targets, as do the next two
	breaks, continuing []int
}

func size(t kernel.Type) int { return len(t.Scalars()) }

func (b *builder) allocate(t kernel.Type) int {
	first := b.free
	b.free += size(t)
	b.Registers = max(b.Registers, b.free)
	return first
}

// constant, add and land are not inlined, since their many copies would weigh on the page's download.
//
//go:noinline
func (b *builder) constant(bits uint64) int {
	if _, found := b.constants[bits]; !found {
		b.constants[bits] = ^len(b.Constants)
		b.Constants = append(b.Constants, bits)
	}
	return b.constants[bits]
}

//go:noinline
func (b *builder) add(kind Kind, dest, target int, args ...int) int {
	instruction := Instruction{Kind: kind, Dest: dest, Target: target}
	copy(instruction.Args[:], args)
	b.Instructions = append(b.Instructions, instruction)
	return len(b.Instructions) - 1
}

// land makes jumps go to the next instruction to be added.
//
//go:noinline
func (b *builder) land(jumps ...int) {
	for _, jump := range jumps {
		b.Instructions[jump].Target = len(b.Instructions)
	}
}

func (b *builder) inline(function *kernel.Function, args []int, result int) {
	caller := b.frame
	b.frame = frame{function: function, locals: map[string]int{}, result: result}
	assigned := function.Body.Assigned()
	for i, param := range function.Params {
		b.locals[param.Name] = args[i]
		if assigned[param.Name] {
			b.locals[param.Name] = b.allocate(param.Type)
			b.read(place{first: args[i]}, param.Type, b.locals[param.Name])
		}
	}
	b.block(function.Body)
	b.land(b.returns...)
	b.frame = caller
}

func (b *builder) block(block *kernel.Node) {
	outer := b.free
	for _, statement := range block.Args {
		if statement.Op == kernel.Declare {
			b.locals[statement.Name] = b.allocate(statement.Args[0].Type)
		}
		live := b.free
		b.statement = statement
		b.execute(statement)
		b.free = live
	}
	b.free = outer
}

func (b *builder) execute(n *kernel.Node) {
	switch n.Op {
	case kernel.Declare:
		b.compute(n.Args[0], b.locals[n.Name])
		b.watch(n, n.Args[0], 0, b.locals[n.Name])
	case kernel.Assign:
		b.watch(n, n.Args[1], 0, b.assign(n.Args[0], n.Args[1]))
	case kernel.Return:
		b.compute(n.Args[0], b.result)
		b.watchResults(n)
		if body := b.function.Body.Args; n != body[len(body)-1] {
			b.returns = append(b.returns, b.add(Jump, 0, 0))
		}
	case kernel.Break:
		b.breaks = append(b.breaks, b.add(Jump, 0, 0))
	case kernel.Continue:
		b.continuing = append(b.continuing, b.add(Jump, 0, 0))
	case kernel.If:
		skips := b.jumpsUnless(n.Args[0])
		b.block(n.Args[1])
		if len(n.Args[2].Args) > 0 {
			skipElse := b.add(Jump, 0, 0)
			b.land(skips...)
			b.block(n.Args[2])
			skips = []int{skipElse}
		}
		b.land(skips...)
	case kernel.For:
		outerBreaks, outerContinuing := b.breaks, b.continuing
		if b.streamlined && isShort(n) {
			b.unroll(n)
		} else {
			b.loop(n)
		}
		b.land(b.breaks...)
		b.breaks, b.continuing = outerBreaks, outerContinuing
	}
}

func (b *builder) loop(n *kernel.Node) {
	counter := b.allocate(n.Args[0].Type)
	b.locals[n.Name] = counter
	b.compute(n.Args[0], counter)
	top := len(b.Instructions)
	b.breaks, b.continuing = []int{b.add(JumpUnless, 0, 0, b.value(n.Args[1]))}, nil
	b.block(n.Args[3])
	b.land(b.continuing...)
	b.compute(n.Args[2], counter)
	b.add(Jump, 0, top)
}
