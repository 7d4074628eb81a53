package flat

import "github.com/argand/argand/internal/kernel"

// A Value is a register's bits, with a mark that follows them through moves, loads and stores.
type Value struct {
	Bits uint64
	Mark int
}

// Unmarked is the mark of a constant, and of a new value until an Observer gives it another.
const Unmarked = -1

// An Observer is shown each instruction that runs, apart from moves and plain jumps, and returns the value to be written.
// The operands that an instruction lacks are arbitrary.
type Observer func(instruction int, x, y, z, result Value) Value

// A Machine runs a program on one set of operands at a time. It is safe for concurrent use.
type Machine struct {
	*Program
	evaluators []kernel.Evaluator
}

// NewMachine returns a machine for a program under an arithmetic.
func NewMachine(program *Program, arithmetic kernel.Arithmetic) *Machine {
	m := &Machine{program, make([]kernel.Evaluator, len(program.Instructions))}
	for i, instruction := range program.Instructions {
		if instruction.Kind == Operate {
			m.evaluators[i] = arithmetic.Evaluator(instruction.Signature)
		}
	}
	return m
}

// Run returns the outputs for these inputs, each of which is marked with Input.
func (m *Machine) Run(inputs []uint64, observe Observer) []Value {
	registers := make([]Value, m.Registers)
	for i := range m.Inputs {
		registers[i] = Value{inputs[i], Input(i)}
	}
	read := func(register int) Value {
		if register < 0 {
			return Value{m.Constants[^register], Unmarked}
		}
		return registers[register]
	}
	for next := 0; next < len(m.Instructions); next++ {
		in := &m.Instructions[next]
		x, y, z := read(in.Args[0]), read(in.Args[1]), read(in.Args[2])
		switch place := in.Target + int(x.Bits); in.Kind {
		case Operate:
			registers[in.Dest] = observe(next, x, y, z, Value{m.evaluators[next](x.Bits, y.Bits, z.Bits), Unmarked})
		case Move:
			registers[in.Dest] = x
		case Load:
			registers[in.Dest] = observe(next, x, y, z, registers[place])
		case Store:
			registers[place] = observe(next, x, y, z, y)
		case Lookup:
			registers[in.Dest] = observe(next, x, y, z, Value{m.Tables[place], Unmarked})
		case Watch:
			observe(next, x, y, z, x)
		case Jump, JumpUnless:
			if in.Kind == Jump || observe(next, x, y, z, x).Bits == 0 {
				next = in.Target - 1
			}
		}
	}
	return registers[len(m.Inputs):][:len(m.Outputs)]
}

// Input returns the mark of a program's i-th input. It is below Unmarked.
func Input(i int) int { return -2 - i }
