//go:build !js

package agreement

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// randomPreamble begins the file of random kernels. Its helpers keep them away from what Go leaves to the CPU.
const randomPreamble = `//argand:kernel

package main

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/word"
)

func number[T fp.Float](x T) T {
	if fp.IsNaN(x) {
		return 3
	}
	return x
}

func small[T fp.Float](x T) T {
	if fp.Abs(x) < 1e9 {
		return x
	}
	return -7.5
}

func choose[T fp.Float](otherwise, then T, holds bool) T {
	if holds {
		return then
	}
	return otherwise
}

type record struct {
	cells [4]uint32
	wide  uint64
}

var primes = [4]uint32{2, 3, 0x7fffffff, 0xfffffffb}
`

var (
	scalarTypes = []kernel.Type{kernel.Bool, kernel.I32, kernel.U32, kernel.I64, kernel.U64, kernel.F32, kernel.F64}
	goTypes     = map[kernel.Type]string{
		kernel.Bool: "bool", kernel.I32: "int32", kernel.U32: "uint32", kernel.I64: "int64", kernel.U64: "uint64",
		kernel.F32: "float32", kernel.F64: "float64",
	}
	constants = map[kernel.Type][]string{
		kernel.Bool: {"false", "true"},
		kernel.I32:  {"0", "1", "-1", "31", "32", "-130", "-1 << 31"},
		kernel.U32:  {"0", "1", "7", "31", "32", "33", "64", "1 << 31", "1<<32 - 1"},
		kernel.I64:  {"0", "-1", "1 << 31", "-1 << 63"},
		kernel.U64:  {"0", "1", "31", "1<<32 - 1", "1 << 32", "1<<64 - 1"},
		kernel.F32:  {"0", "1", "-2.5", "0.1", "1e-40", "3e38"},
		kernel.F64:  {"0", "1", "-2.5", "0.1", "1e-310", "1e308"},
	}
)

// kernelWriter writes kernels that take two integers and two floats, and return the bits of all that they compute.
type kernelWriter struct {
	*rand.Rand
	strings.Builder
	// operations come from the compiler's table, so a new one is tried as soon as it is there. All have had a turn
	// before any has a second.
	operations []kernel.Signature
	turn       int
	variables  map[kernel.Type][]string // those in scope
	names      int
	loops      int
}

const resultsOfAKernel = 16

func newKernelWriter(seed uint64) *kernelWriter {
	w := &kernelWriter{Rand: rand.New(rand.NewPCG(seed, 0)), operations: kernel.Signatures(scalarTypes...)}
	w.Shuffle(len(w.operations), func(i, j int) { w.operations[i], w.operations[j] = w.operations[j], w.operations[i] })
	w.WriteString(randomPreamble)
	return w
}

func pick[T any](w *kernelWriter, among []T) T { return among[w.IntN(len(among))] }

func (w *kernelWriter) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// kernel writes a function, and returns its text.
func (w *kernelWriter) kernel(name string, statements int) string {
	start := w.Len()
	w.line("\nfunc %s(m, n uint64, x float32, y float64) (seen [%d]uint64) {", name, resultsOfAKernel)
	w.line("i, u, l, b, r := int32(n), uint32(m), int64(m), m < n, record{wide: n}")
	w.variables = map[kernel.Type][]string{
		kernel.Bool: {"b"}, kernel.I32: {"i"}, kernel.U32: {"u", "r.cells[1]", "r.cells[uint32(n)%4]", "r.cells[u&3]"}, kernel.I64: {"l"},
		kernel.U64: {"m", "n", "r.wide"}, kernel.F32: {"x"}, kernel.F64: {"y"},
	}
	w.block(statements, 0)
	for _, t := range scalarTypes {
		for _, variable := range w.variables[t] {
			w.record(t, variable)
		}
	}
	w.line("return seen\n}")
	return w.String()[start:]
}

func (w *kernelWriter) block(statements, depth int) {
	outer := map[kernel.Type][]string{}
	for t, names := range w.variables {
		outer[t] = slices.Clip(names)
	}
	for range statements {
		w.statement(depth)
	}
	w.variables = outer
}

func (w *kernelWriter) statement(depth int) {
	t := pick(w, scalarTypes)
	w.names++
	switch choice := w.IntN(20); {
	case choice < 2: // Go would fold a constant by other rules, so it goes into a variable, which the specialiser folds
		w.declare(t, fmt.Sprintf("%s(%s)", goTypes[t], pick(w, constants[t])))
	case choice < 5:
		w.line("%s = %s", w.variable(t), w.expression(t, 2))
	case choice == 5:
		first, second := w.variable(t), w.variable(t)
		w.line("%s, %s = %s, %s", first, second, w.expression(t, 1), first)
	case choice < 8 && depth < 2: // small enough to become selects
		w.line("if %s {\n%s = %s\n}", w.expression(kernel.Bool, 1), w.variable(t), w.expression(t, 1))
	case choice == 8 && depth < 2:
		w.line("if %s {", w.expression(kernel.Bool, 2))
		w.block(1+w.IntN(2), depth+1)
		w.line("} else {")
		w.block(w.IntN(3), depth+1)
		w.line("}")
	case choice == 9 && depth < 2:
		w.line("for k%[1]d := range uint32(%[2]d) {\nu += primes[k%[1]d&3] >> k%[1]d", w.names, w.IntN(7))
		w.loops++
		w.block(2+w.IntN(2), depth+1)
		w.loops--
		w.line("}")
	case choice < 13 && w.loops > 0:
		w.line("if %s {\n%s\n}", w.expression(kernel.Bool, 1), pick(w, []string{"break", "continue", "return seen"}))
	default:
		operation := w.operations[w.turn%len(w.operations)]
		w.turn++
		w.declare(operation.Result, w.operation(operation, w.IntN(3)))
	}
}

func (w *kernelWriter) declare(t kernel.Type, value string) {
	name := fmt.Sprint("v", w.names)
	w.line("%s := %s", name, value)
	w.record(t, name)
	w.variables[t] = append(w.variables[t], name)
}

// record adds a variable's bits to one of the results.
func (w *kernelWriter) record(t kernel.Type, name string) {
	bits := "uint64(" + name + ")"
	switch {
	case t == kernel.Bool:
		bits = "uint64(word.Bit(" + name + "))"
	case t.IsFloat():
		bits = "fp.Bits(number(" + name + "))"
	}
	w.line("seen[%d] += %s", w.IntN(resultsOfAKernel), bits)
}

func (w *kernelWriter) variable(t kernel.Type) string { return pick(w, w.variables[t]) }

func (w *kernelWriter) expression(t kernel.Type, depth int) string {
	if depth == 0 || w.IntN(3) == 0 {
		return w.variable(t)
	}
	for {
		if operation := pick(w, w.operations); operation.Result == t {
			return w.operation(operation, depth-1)
		}
	}
}

// operation spells an operation in Go, on operands for which Go defines it.
func (w *kernelWriter) operation(s kernel.Signature, depth int) string {
	var args []string
	for _, t := range s.Operands {
		if t != "" {
			args = append(args, w.expression(t, depth))
		}
	}
	function, first, result := string(s.Op), s.Operands[0], goTypes[s.Result]
	switch {
	case s.Op == kernel.Negate, s.Op == kernel.Not, s.Op == kernel.Invert:
		function = map[kernel.Op]string{kernel.Negate: "-", kernel.Not: "!", kernel.Invert: "^"}[s.Op]
	case s.Op == kernel.Convert:
		if function = result; first.IsFloat() && !s.Result.IsFloat() {
			args[0] = "small(" + args[0] + ")"
		}
	case s.Op == kernel.FromBits:
		function += "[" + result + "]"
	case s.Op == kernel.Bits, s.Op == kernel.SignBit, s.Op == kernel.CopySign:
		args[len(args)-1] = "number(" + args[len(args)-1] + ")"
	case s.Op == kernel.Select && first.IsFloat():
		function = "choose"
	case first == kernel.Bool && (s.Op == kernel.And || s.Op == kernel.Or): // only a pass makes these, from && and ||
		s.Op += s.Op
	case s.Op == kernel.ShiftLeft, s.Op == kernel.ShiftRight:
		args[1] = fmt.Sprintf(pick(w, []string{"%s & 31", "%s & 63", "%s & 127", "%s & 0x7fffffff", "32%.0s", "5%.0s"}), args[1])
	case (s.Op == kernel.Div || s.Op == kernel.Remainder) && !first.IsFloat():
		args[1] = fmt.Sprintf(pick(w, []string{"%s | 1", "%s | 2", "7%.0s"}), args[1])
	}
	if s.Op.IsInfix() { // the conversion keeps Go from fusing a product
		return fmt.Sprintf("%s((%s) %s (%s))", result, args[0], s.Op, args[1])
	}
	return function + "(" + strings.Join(args, ", ") + ")"
}
