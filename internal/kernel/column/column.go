// Package column runs a kernel function over many operands on the CPU, in any format and arithmetic. Each instruction
// is applied to a few hundred lanes before the next, which spreads the cost of interpreting it; where lanes branch
// apart, each side runs on its own lanes only.
package column

import (
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/flat"
)

// A lane's number is a byte, so that indexing a register needs no bounds check.
const laneCount = 256

type register = [laneCount]uint64

// Program is a function ready to run. It is safe for concurrent use; a Runner is not.
type Program struct {
	Inputs, Outputs []kernel.Type // the scalars of the parameters and of the results

	flat       *flat.Program
	operations []operation
}

// Compile prepares a library's function.
func Compile(library *kernel.Library, name string, target kernel.Target) (*Program, error) {
	function, err := library.Specialize(name, target)
	if err != nil {
		return nil, err
	}
	flattened := flat.Flatten(function)
	program := &Program{
		Inputs: flattened.Inputs, Outputs: flattened.Outputs,
		flat: flattened, operations: make([]operation, len(flattened.Instructions)),
	}
	for i, instruction := range flattened.Instructions {
		if instruction.Result != "" {
			program.operations[i] = operationFor(instruction.Signature, target.Arithmetic)
		}
	}
	return program, nil
}

// Runner holds the registers of one goroutine.
type Runner struct {
	program   *Program
	registers []register
	code      []instruction
	active    []uint8
	waiting   [][]uint8 // for each instruction and for the end, the lanes that have jumped there
}

// instruction is a flat.Instruction bound to a runner's registers.
type instruction struct {
	op            kernel.Op
	apply         operation
	dest, x, y, z *register
	target        int
}

// NewRunner returns a runner of the program.
func (p *Program) NewRunner() *Runner {
	r := &Runner{
		program: p, registers: make([]register, p.flat.Registers),
		active: make([]uint8, 0, laneCount), waiting: make([][]uint8, len(p.operations)+1),
	}
	constants := make([]register, len(p.flat.Constants))
	for i, constant := range p.flat.Constants {
		for lane := range laneCount {
			constants[i][lane] = constant
		}
	}
	bind := func(number int) *register {
		if number < 0 {
			return &constants[^number]
		}
		return &r.registers[number]
	}
	for i, in := range p.flat.Instructions {
		r.code = append(r.code, instruction{
			in.Op, p.operations[i], bind(in.Dest), bind(in.Args[0]), bind(in.Args[1]), bind(in.Args[2]), in.Target,
		})
	}
	return r
}

// Run computes the function for each row. There is a column for each of the program's inputs and outputs, all of one
// length, and they hold bits.
func (r *Runner) Run(in, out [][]uint64) {
	for start, rows := 0, len(out[0]); start < rows; start += laneCount {
		end := min(start+laneCount, rows)
		for i, column := range in {
			copy(r.registers[i][:], column[start:end])
		}
		r.execute(end - start)
		for i, column := range out {
			copy(column[start:end], r.registers[len(in)+i][:])
		}
	}
}

// execute always runs the earliest instruction that has lanes, so lanes that branch apart meet again where their paths do.
func (r *Runner) execute(lanes int) {
	active := r.active[:lanes]
	for lane := range active {
		active[lane] = uint8(lane)
	}
	for next := 0; next < len(r.code); next++ {
		if waiting := r.waiting[next]; len(waiting) > 0 {
			active, r.waiting[next] = append(active, waiting...), waiting[:0]
		}
		if len(active) == 0 {
			continue
		}
		in := &r.code[next]
		if in.apply != nil {
			in.apply(active, in.dest, in.x, in.y, in.z)
			continue
		}
		switch in.op {
		case flat.Jump:
			r.waiting[in.target], active = append(r.waiting[in.target], active...), active[:0]
			next = min(next, in.target-1)
		case flat.JumpUnless:
			active = r.branch(in, active)
		default:
			r.transfer(in, active)
		}
	}
	r.waiting[len(r.code)] = r.waiting[len(r.code)][:0]
}

// branch sends off the lanes whose condition is false, and returns the others. It does not itself branch on the
// condition, which a CPU could not predict.
func (r *Runner) branch(in *instruction, active []uint8) []uint8 {
	var leaving [laneCount]uint8
	stayed, left := 0, 0
	for _, lane := range active {
		holds := int(in.x[lane])
		active[stayed], leaving[uint8(left)] = lane, lane
		stayed, left = stayed+holds, left+1-holds
	}
	r.waiting[in.target] = append(r.waiting[in.target], leaving[:left]...)
	return active[:stayed]
}

func (r *Runner) transfer(in *instruction, active []uint8) {
	dest, x := in.dest, in.x
	switch in.op {
	case flat.Move:
		for _, lane := range active {
			dest[lane] = x[lane]
		}
	case flat.Load:
		for _, lane := range active {
			dest[lane] = r.registers[in.target+int(x[lane])][lane]
		}
	case flat.Store:
		for _, lane := range active {
			r.registers[in.target+int(x[lane])][lane] = in.y[lane]
		}
	case flat.Lookup:
		for _, lane := range active {
			dest[lane] = r.program.flat.Tables[in.target+int(x[lane])]
		}
	}
}
