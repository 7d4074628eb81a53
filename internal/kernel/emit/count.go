package emit

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/flat"
)

// A Count is the operations that a shader runs, by the part of a GPU that runs them. They are counted as they are
// written, before a driver merges any. Casts, moves, operations on constants, and the adapter's own − and abs are free.
type Count struct {
	Float    int // +, −, × and fma
	Integer  int // with comparisons, selects and barriers
	Barriers int // how many of the integer operations are those
	Slow     int // reciprocals, roots, conversions and roundings to an integer
	Branches int
}

// Total returns the number of operations of all kinds.
func (c Count) Total() int { return c.Float + c.Integer + c.Slow + c.Branches }

// Count returns what a function costs a group of lanes that run in step, each on one row of scalar arguments: they all
// pay for every branch that any of them takes.
func (s *Shader) Count(name string, format fp.Format, rows [][]uint64) (Count, error) {
	function, err := s.specializer.Entry(name, format)
	if err != nil {
		return Count{}, err
	}
	program := flat.Flatten(s.asWritten(function))
	most := make([]int, len(program.Instructions))
	for _, row := range rows {
		for i, times := range s.timesRun(program, row) {
			most[i] = max(most[i], times)
		}
	}
	var count Count
	for i, times := range most {
		for range times {
			s.add(&count, program.Instructions[i])
		}
	}
	return count, s.err
}

// asWritten returns a function and its callees as the printer rewrites them.
func (s *Shader) asWritten(function *kernel.Function) *kernel.Function {
	p, written := newPrinter(s, function), *function
	var relink func(*kernel.Node) *kernel.Node
	relink = func(n *kernel.Node) *kernel.Node {
		n = withArgs(n, relink)
		switch {
		case n.Op == kernel.Call:
			n.Callee = s.asWritten(n.Callee)
		case n.Op == kernel.AndAlso && p.isCheap(n.Args[1]):
			n.Op = kernel.And
		case n.Op == kernel.OrElse && p.isCheap(n.Args[1]):
			n.Op = kernel.Or
		}
		return n
	}
	written.Body = relink(p.body())
	return &written
}

// timesRun returns how often each instruction runs on something other than constants.
func (s *Shader) timesRun(program *flat.Program, args []uint64) []int {
	type value struct {
		bits   uint64
		varies bool
	}
	times, registers := make([]int, len(program.Instructions)), make([]value, program.Registers)
	for i, arg := range args {
		registers[i] = value{arg, true}
	}
	for next := 0; next < len(program.Instructions); {
		at, instruction := next, program.Instructions[next]
		next++
		var operands [3]value
		varies := false
		for i, register := range instruction.Args {
			if register < 0 {
				operands[i].bits = program.Constants[^register]
			} else {
				operands[i] = registers[register]
			}
			varies = varies || operands[i].varies && (i == 0 || instruction.Operands[i] != "")
		}
		if varies {
			times[at]++
		}
		x, y, z := operands[0], operands[1], operands[2]
		switch instruction.Op {
		case flat.Move:
			registers[instruction.Dest] = x
		case flat.Load:
			registers[instruction.Dest] = value{registers[instruction.Target+int(x.bits)].bits, true}
		case flat.Store:
			registers[instruction.Target+int(x.bits)] = y
		case flat.Lookup:
			registers[instruction.Dest] = value{program.Tables[instruction.Target+int(x.bits)], varies}
		case flat.Jump, flat.JumpUnless:
			if instruction.Op == flat.Jump || x.bits == 0 {
				next = instruction.Target
			}
		default:
			registers[instruction.Dest] = value{s.evaluate(instruction.Signature, x.bits, y.bits, z.bits), varies}
		}
	}
	return times
}

func (s *Shader) evaluate(operation kernel.Signature, x, y, z uint64) uint64 {
	switch operation.Op {
	case choose:
		return [2]uint64{x, y}[z]
	case ownNegate:
		operation.Op = kernel.Negate
	case ownAbs:
		operation.Op = kernel.Abs
	}
	return s.arithmetic.Evaluator(operation)(x, y, z)
}

func (s *Shader) add(count *Count, instruction flat.Instruction) {
	op, result, operand := instruction.Op, instruction.Result, instruction.Operands[0]
	isNative := s.arithmetic.IsNative(operand) || s.arithmetic.IsNative(result)
	switch {
	case op == flat.Move, op == flat.Jump, op == kernel.Bits, op == kernel.FromBits, op == ownNegate, op == ownAbs:
	case op == kernel.Convert && !result.IsFloat() && !operand.IsFloat():
	case op == flat.JumpUnless:
		count.Branches++
	case op == kernel.Keep:
		if isNative {
			count.Integer++
			count.Barriers++
		}
	case isNative && (op == kernel.Add || op == kernel.Sub || op == kernel.Mul || op == kernel.FMA && !s.arithmetic.UnfusedFMA):
		count.Float++
	case isNative && op == kernel.Div: // a product with the reciprocal
		count.Float++
		count.Slow++
	case isNative && (op == kernel.Sqrt || op == kernel.Convert || op == kernel.RoundToEven):
		count.Slow++
	case operand.IsFloat() && op != choose && (!isNative || !op.IsComparison()):
		if soft := s.softFunction(instruction.Source); soft != nil {
			count.Integer += int(soft.Cost.Work)
		}
	case op == choose && result.IsWide():
		count.Integer += 2
	case instruction.Source != nil:
		count.Integer += int(s.arithmetic.OwnCost(instruction.Source))
	default:
		count.Integer++
	}
}
