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

var everyLane = func() (lanes [laneCount]uint8) {
	for lane := range lanes {
		lanes[lane] = uint8(lane)
	}
	return lanes
}()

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
	flattened := flat.Streamline(function)
	program := &Program{
		Inputs: flattened.Inputs, Outputs: flattened.Outputs,
		flat: flattened, operations: make([]operation, len(flattened.Instructions)),
	}
	made := map[kernel.Signature]operation{}
	for i, instruction := range flattened.Instructions {
		if instruction.Kind == flat.Operate && made[instruction.Signature] == nil {
			made[instruction.Signature] = operationFor(instruction.Signature, target.Arithmetic)
		}
		program.operations[i] = made[instruction.Signature]
	}
	return program, nil
}

// New returns so many columns of zeros.
func New(count, rows int) [][]uint64 {
	columns := make([][]uint64, count)
	for i := range columns {
		columns[i] = make([]uint64, rows)
	}
	return columns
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
	kind          flat.Kind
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
			in.Kind, p.operations[i], bind(in.Dest), bind(in.Args[0]), bind(in.Args[1]), bind(in.Args[2]), in.Target,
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
	active := append(r.active[:0], everyLane[:lanes]...)
	for next := 0; next < len(r.code); next++ {
		if waiting := r.waiting[next]; len(waiting) > 0 {
			active, r.waiting[next] = append(active, waiting...), waiting[:0]
		}
		if len(active) == 0 {
			continue
		}
		in := &r.code[next]
		if in.apply != nil {
			in.apply(view{active, in.dest, in.x, in.y, in.z})
			continue
		}
		switch in.kind {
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

// branch sends off the lanes whose condition is false, and returns the others.
func (r *Runner) branch(in *instruction, active []uint8) []uint8 {
	var leaving [laneCount]uint8
	left := partition(active, &leaving, in.x)
	r.waiting[in.target] = append(r.waiting[in.target], leaving[:left]...)
	return active[:len(active)-left]
}

// partition moves the lanes whose condition holds to the front, lists the others in leaving, and counts those.
// Neighbours often agree, and then go eight at a time. It does not branch on any one condition, which a CPU could not
// predict.
func partition(lanes []uint8, leaving *[laneCount]uint8, condition *register) (left int) {
	stayed, holds := 0, condition[:]
	for rest := lanes; len(rest) > 0; {
		group := rest[:min(len(rest), 8)]
		if rest = rest[len(group):]; len(group) == 8 {
			switch g := (*[8]uint8)(group); holds[g[0]] + holds[g[1]] + holds[g[2]] + holds[g[3]] + holds[g[4]] + holds[g[5]] + holds[g[6]] + holds[g[7]] {
			case 8:
				*(*[8]uint8)(lanes[stayed:]) = *g
				stayed += 8
				continue
			case 0:
				*(*[8]uint8)(leaving[left:]) = *g
				left += 8
				continue
			}
		}
		for _, lane := range group {
			stays := int(holds[lane])
			lanes[stayed], leaving[uint8(left)] = lane, lane
			stayed, left = stayed+stays, left+1-stays
		}
	}
	return left
}

func (r *Runner) transfer(in *instruction, active []uint8) {
	dest, x := in.dest, in.x
	switch in.kind {
	case flat.Move:
		view{lanes: active, dest: dest, x: x}.move()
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
