// Package opcount counts the operations that a kernel function's shader runs, for the tests that keep those from growing.
package opcount

import (
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/flat"
	"github.com/argand/argand/internal/kernel/pass"
)

// A Count is the operations that a shader runs, by the part of a GPU that runs them. They are counted as they are
// written, before a driver merges any. Casts, moves, operations on constants, and the adapter's own − and abs are free.
type Count struct {
	Float    int // +, −, × and fma
	Integer  int // with comparisons, selects and barriers
	Barriers int // how many of the integer operations are those
	Slow     int // reciprocals, roots, built-ins, conversions and roundings to an integer
	Branches int
}

// Total returns the number of operations of all kinds.
func (c Count) Total() int { return c.Float + c.Integer + c.Slow + c.Branches }

// Of returns what a function costs a group of lanes that run in step, each on one row of scalar arguments: they all
// pay for every branch that any of them takes.
func Of(library *kernel.Library, name string, target kernel.Target, rows [][]uint64) (Count, error) {
	p := pass.NewPipeline(library, target.Arithmetic, false, pass.Tuning...)
	function, err := p.Entry(name, target.Format)
	if err != nil {
		return Count{}, err
	}
	machine := flat.NewMachine(flat.Flatten(p.Apply(function)), target.Arithmetic)
	most := make([]int, len(machine.Instructions))
	var count Count
	for _, row := range rows {
		times := make([]int, len(most))
		// A value is marked if it depends on the arguments. What runs on constants alone, a driver folds.
		machine.Run(row, func(at int, x, y, z, result flat.Value) flat.Value {
			in := &machine.Instructions[at]
			varies := x.Mark != flat.Unmarked || in.Operands[1] != "" && y.Mark != flat.Unmarked || in.Operands[2] != "" && z.Mark != flat.Unmarked
			if varies {
				if times[at]++; times[at] > most[at] {
					most[at]++
					count.add(p, in)
				}
			}
			if varies && in.Kind != flat.Store || in.Kind == flat.Load {
				result.Mark = 0
			}
			return result
		})
	}
	return count, p.Err
}

func (c *Count) add(p *pass.Pipeline, in *flat.Instruction) {
	op, result, operand := in.Op, in.Result, in.Operands[0]
	isNative := p.IsNative(operand) || p.IsNative(result)
	_, isBuiltin := op.Builtin()
	switch {
	case in.Kind == flat.JumpUnless:
		c.Branches++
	case in.Source == nil: // indexing
		c.Integer++
	case op == kernel.Bits, op == kernel.FromBits, op == kernel.NativeNegate, op == kernel.NativeAbs:
	case op == kernel.Convert && !result.IsFloat() && !operand.IsFloat():
	case op == kernel.Keep:
		if isNative {
			c.Integer++
			c.Barriers++
		}
	case isNative && (op == kernel.Add || op == kernel.Sub || op == kernel.Mul || op == kernel.FMA && !p.UnfusedFMA):
		c.Float++
	case isNative && op == kernel.Div: // a product with the reciprocal
		c.Float++
		c.Slow++
	case isBuiltin, isNative && (op == kernel.Sqrt || op == kernel.Convert || op == kernel.RoundToEven):
		c.Slow++
	case operand.IsFloat() && p.IsSoft(in.Source):
		if soft := p.SoftFunction(in.Source); soft != nil {
			c.Integer += int(soft.Cost.Work)
		}
	case op == kernel.Select && result.IsWide():
		c.Integer += 2
	default:
		c.Integer += int(p.OwnCost(in.Source))
	}
}
