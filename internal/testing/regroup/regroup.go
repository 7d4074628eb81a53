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
	flat.Value // its mark tells it from another value that happens to be equal
	negated    bool
}

// A chain is the sum or the product that a value ends.
type chain struct {
	op    kernel.Op // Add, Mul or nothing
	terms []term
}

type machine struct {
	*flat.Machine
	order    Order
	add, mul kernel.Evaluator
	chains   []chain // by mark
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
	m := &machine{Machine: flat.NewMachine(flat.Streamline(function), target.Arithmetic), order: order, add: onF32(kernel.Add), mul: onF32(kernel.Mul)}
	inputs := make([]uint64, len(in))
	for row := range out[0] {
		for i, column := range in {
			inputs[i] = column[row]
		}
		m.chains = m.chains[:0]
		for i, result := range m.Run(inputs, m.observe) {
			out[i][row] = result.Bits
		}
	}
	return nil
}

func (m *machine) observe(instruction int, x, y, _, result flat.Value) flat.Value {
	switch in := &m.Instructions[instruction]; {
	case in.Result == kernel.F32 && (in.Op == kernel.Add || in.Op == kernel.Sub || in.Op == kernel.Mul):
		return m.regrouped(instruction, x, y)
	case in.Kind == flat.Operate || in.Kind == flat.Lookup:
		return m.marked(result.Bits, chain{})
	}
	return result
}

func (m *machine) marked(bits uint64, ends chain) flat.Value {
	m.chains = append(m.chains, ends)
	return flat.Value{Bits: bits, Mark: len(m.chains) - 1}
}

func (m *machine) terms(v flat.Value, op kernel.Op) []term {
	if v.Mark >= 0 && m.chains[v.Mark].op == op && len(m.chains[v.Mark].terms) < longestChain {
		return m.chains[v.Mark].terms
	}
	return []term{{Value: v}}
}

func (m *machine) regrouped(instruction int, x, y flat.Value) flat.Value {
	written := m.Instructions[instruction].Op
	op, combine := kernel.Add, m.add
	if written == kernel.Mul {
		op, combine = kernel.Mul, m.mul
	}
	terms := slices.Clone(m.terms(x, op))
	for _, t := range m.terms(y, op) {
		opposite := t
		t.negated = t.negated != (written == kernel.Sub)
		opposite.negated = !t.negated
		if i := slices.Index(terms, opposite); i >= 0 {
			terms = slices.Delete(terms, i, i+1)
		} else {
			terms = append(terms, t)
		}
	}
	ordered := slices.Clone(terms)
	slices.Reverse(ordered)
	if m.order == Shuffled && len(ordered) > 2 {
		rand.New(rand.NewPCG(uint64(instruction), 1)).Shuffle(len(ordered), func(i, j int) { ordered[i], ordered[j] = ordered[j], ordered[i] })
	}
	var total uint64
	for i, t := range ordered {
		if t.negated {
			t.Bits ^= 1 << 31
		}
		if i > 0 {
			t.Bits = combine(total, t.Bits, 0)
		}
		total = t.Bits
	}
	return m.marked(total, chain{op, terms})
}
