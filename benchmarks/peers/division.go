package main

import (
	"fmt"

	"gonum.org/v1/gonum/cmplxs"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
)

// The names that targets refer to.
const (
	goName     = "Go's /"
	cName      = "C"
	cNaiveName = "C, -fcx-limited-range"

	inCache, outOfCache = "in cache", "out of cache"
)

func (b *bench) divisionTables() []table {
	return []table{
		divisionTable[complex64, float32](b, &target{peer: goName, each: 4, only: inCache}, &target{peer: cNaiveName, each: 0.8, only: outOfCache}),
		divisionTable[complex128, float64](b, &target{peer: goName, each: 1.5, only: inCache}, &target{peer: cName, each: 1, only: inCache},
			&target{peer: goName, each: 0.5, only: "any bits"}),
	}
}

func divisionTable[Z complex64 | complex128, T fp.Float](b *bench, targets ...*target) table {
	format := fp.FormatOf[T]()
	t := table{fmt.Sprint("division/", element{format, 2}), fmt.Sprintf("slices of %d, and of %d out of cache", b.short, b.long), nil, targets}
	byGo := func(c call) contender { return writing(goName, c.dst, looping(c, goLoop[Z])) }
	for i, n := range []int{b.short, b.long} {
		t.rows = append(t.rows, callRow([]string{inCache, outOfCache}[i], "cdiv", format, n, func(c call) ([]contender, error) {
			all := []contender{c.onSlices(), writing("Argand, one at a time", c.dst, looping(c, divLoop[T])), byGo(c)}
			if format == fp.F64 {
				all = append(all, writing("gonum's cmplxs.DivTo", c.dst, looping(c, func(dst, x, y []complex128) { cmplxs.DivTo(dst, x, y) })))
			}
			for _, name := range []string{cName, cNaiveName} {
				peer, err := b.c[name].contender(name, fmt.Sprint("divide", 8*c.dst.size()), 0, c)
				if err != nil {
					return nil, err
				}
				all = append(all, peer)
			}
			if i == 1 && b.cores > 1 {
				all = append(all, b.onAllCores(all[0]))
			}
			return all, nil
		}))
	}
	for _, k := range kinds {
		t.rows = append(t.rows, callRow(k.name, "cdiv", format, b.short, func(c call) ([]contender, error) {
			k.fill(c)
			return []contender{c.onSlices(), byGo(c)}, nil
		}))
	}
	return t
}

func goLoop[Z complex64 | complex128](dst, x, y []Z) {
	for i, z := range x {
		dst[i] = z / y[i]
	}
}

func divLoop[T fp.Float](dst, x, y []core.Complex[T]) {
	for i, z := range x {
		dst[i] = z.Div(y[i])
	}
}
