package main

import (
	"fmt"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/formula"
)

func (b *bench) productTables() []table {
	memory := table{name: "memory", about: fmt.Sprintf("slices of %d, out of cache", b.long), targets: []*target{{peer: "NumPy", each: 0.7}}}
	for _, format := range formats {
		for _, names := range [][2]string{{"cmul", "multiply"}, {"cabs", "absolute"}, {"carg", "angle"}} {
			r := b.besideNumPy(names[0], names[1], format, b.long)
			r.name += fmt.Sprint("/", element{format, 2})
			memory.rows = append(memory.rows, r)
		}
	}
	return []table{
		memory,
		b.scalarProducts("Mul", 1.5, mulLoop[float32], mulLoop[float64]),
		b.scalarProducts("MulAccurate", 0.5, mulAccurateLoop[float32], mulAccurateLoop[float64]),
	}
}

// scalarProducts also has rows with more operands, which are still in a cache. A processor learns which way Go's / branches on
// each element of a short slice that is divided again and again, and cannot learn those.
func (b *bench) scalarProducts(name string, least float64, loops ...func(call) func() error) table {
	t := table{name: name, about: "one product at a time beside one complex128 quotient, on so many operands", targets: []*target{{peer: goName, each: least}}}
	for _, n := range []int{b.short, 16 * b.short} {
		for i, format := range formats {
			t.rows = append(t.rows, callRow(fmt.Sprint(element{format, 2}, "/", n), "cmul", format, n, func(c call) ([]contender, error) {
				division, err := newCall("cdiv", fp.F64, n)
				quotients := writing(goName, division.dst, looping(division, goLoop[complex128]))
				quotients.judge = judgeOf(formula.Of(division.Function), division.operands...)
				return []contender{writing("Argand", c.dst, loops[i](c)), quotients}, err
			}))
		}
	}
	return t
}

func mulLoop[T fp.Float](c call) func() error {
	return looping(c, func(dst, x, y []core.Complex[T]) {
		for i, z := range x {
			dst[i] = z.Mul(y[i])
		}
	})
}

func mulAccurateLoop[T fp.Float](c call) func() error {
	return looping(c, func(dst, x, y []core.Complex[T]) {
		for i, z := range x {
			dst[i] = z.MulAccurate(y[i])
		}
	})
}
