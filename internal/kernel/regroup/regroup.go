// Package regroup runs a kernel function as a compiler that reassociates might, for tests of the bounds that must survive
// one. It sees through locals, calls and branches, and is stopped only by fp.Keep and by operations of another kind.
package regroup

import (
	"math/rand/v2"
	"slices"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/flat"
)

// An Order is a way to regroup a chain of sums, or of products. In each, a term that is both added and subtracted cancels.
type Order int

// The orders.
const (
	FromTheRight Order = iota // a + (b + c)
	Shuffled                  // another order for each operation
)

// A Way is an order under an arithmetic.
type Way struct {
	Name string
	Order
	kernel.Arithmetic
}

// Ways are those that tests take: with every product written out, and with fused ones.
var Ways = []Way{
	{"from the right", FromTheRight, kernel.Arithmetic{Flush: true, UnfusedFMA: true}},
	{"shuffled", Shuffled, kernel.Arithmetic{Flush: true, UnfusedFMA: true, LooseDivision: true}},
	{"shuffled and fused", Shuffled, kernel.Arithmetic{Flush: true, Contract: true}},
}

// longestChain bounds the work in a loop that keeps adding to one value.
const longestChain = 12

type term struct {
	bits    uint64
	origin  int // tells it from another value that happens to be equal; 0 for a constant
	negated bool
}

// A value remembers the chain of sums or of products that it ends.
type value struct {
	term
	op    kernel.Op // Add, Mul or nothing
	chain []term
}

type machine struct {
	*flat.Program
	order      Order
	evaluators []kernel.Evaluator
	add, mul   kernel.Evaluator
	registers  []value
	made       int
}

// Run fills the columns out from the columns in, as the column runner does, with the chains of f32 regrouped.
func Run(library *kernel.Library, name string, target kernel.Target, order Order, in, out [][]uint64) error {
	function, err := library.Specialize(name, target)
	if err != nil {
		return err
	}
	onF32 := func(op kernel.Op) kernel.Evaluator {
		return target.Evaluator(kernel.Signature{Op: op, Result: kernel.F32, Operands: [3]kernel.Type{kernel.F32, kernel.F32}})
	}
	m := &machine{Program: flat.Streamline(function), order: order, add: onF32(kernel.Add), mul: onF32(kernel.Mul)}
	m.registers, m.evaluators = make([]value, m.Registers), make([]kernel.Evaluator, len(m.Instructions))
	for i, instruction := range m.Instructions {
		if instruction.Result != "" {
			m.evaluators[i] = target.Evaluator(instruction.Signature)
		}
	}
	for row := range out[0] {
		for i, column := range in {
			m.registers[i] = m.fresh(column[row])
		}
		m.execute()
		for i, column := range out {
			column[row] = m.registers[len(in)+i].bits
		}
	}
	return nil
}

func (m *machine) fresh(bits uint64) value {
	m.made++
	return value{term: term{bits: bits, origin: m.made}}
}

func (m *machine) at(register int) value {
	if register < 0 {
		return value{term: term{bits: m.Constants[^register]}}
	}
	return m.registers[register]
}

func (m *machine) execute() {
	for next := 0; next < len(m.Instructions); next++ {
		in := &m.Instructions[next]
		x, y := m.at(in.Args[0]), m.at(in.Args[1])
		switch {
		case in.Op == flat.Jump, in.Op == flat.JumpUnless && x.bits == 0:
			next = in.Target - 1
		case in.Op == flat.JumpUnless:
		case in.Op == flat.Move:
			m.registers[in.Dest] = x
		case in.Op == flat.Load:
			m.registers[in.Dest] = m.registers[in.Target+int(x.bits)]
		case in.Op == flat.Store:
			m.registers[in.Target+int(x.bits)] = y
		case in.Op == flat.Lookup:
			m.registers[in.Dest] = m.fresh(m.Tables[in.Target+int(x.bits)])
		case in.Result == kernel.F32 && (in.Op == kernel.Add || in.Op == kernel.Sub || in.Op == kernel.Mul):
			m.registers[in.Dest] = m.regrouped(next, x, y)
		default:
			m.registers[in.Dest] = m.fresh(m.evaluators[next](x.bits, y.bits, m.at(in.Args[2]).bits))
		}
	}
}

func (v value) terms(op kernel.Op) []term {
	if v.op == op && len(v.chain) < longestChain {
		return v.chain
	}
	return []term{v.term}
}

func (m *machine) regrouped(instruction int, x, y value) value {
	written := m.Instructions[instruction].Op
	op, combine := kernel.Add, m.add
	if written == kernel.Mul {
		op, combine = kernel.Mul, m.mul
	}
	chain := slices.Clone(x.terms(op))
	for _, t := range y.terms(op) {
		opposite := t
		t.negated = t.negated != (written == kernel.Sub)
		opposite.negated = !t.negated
		if i := slices.Index(chain, opposite); i >= 0 {
			chain = slices.Delete(chain, i, i+1)
		} else {
			chain = append(chain, t)
		}
	}
	ordered := slices.Clone(chain)
	slices.Reverse(ordered)
	if m.order == Shuffled && len(ordered) > 2 {
		rand.New(rand.NewPCG(uint64(instruction), 1)).Shuffle(len(ordered), func(i, j int) { ordered[i], ordered[j] = ordered[j], ordered[i] })
	}
	var total uint64
	for i, t := range ordered {
		if t.negated {
			t.bits ^= 1 << 31
		}
		if i > 0 {
			t.bits = combine(total, t.bits, 0)
		}
		total = t.bits
	}
	result := m.fresh(total)
	result.op, result.chain = op, chain
	return result
}
