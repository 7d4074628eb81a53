package main

import (
	"runtime"

	"gonum.org/v1/gonum/cmplxs"

	"github.com/argand/argand/core/divide"
)

type number interface{ complex64 | complex128 }

// A loop sets dst[i] to x[i]/y[i].
type loop[Z number] func(dst, x, y []Z) error

type cLoops struct {
	compiler  string
	divide64  loop[complex64]
	divide128 loop[complex128]
}

type contender[Z number] struct {
	name string
	loop loop[Z]
}

// The names that ratios refer to.
const (
	goName     = "Go's /"
	exactName  = "exact, slice"
	cName      = "C"
	cNaiveName = "C, -fcx-limited-range"
)

func goLoop[Z number](dst, x, y []Z) error {
	x, y = x[:len(dst)], y[:len(dst)]
	for i := range dst {
		dst[i] = x[i] / y[i]
	}
	return nil
}

func contenders64(c map[string]*cLoops) []contender[complex64] {
	list := []contender[complex64]{
		{exactName, divide.Exact64},
		{"exact, one at a time", func(dst, x, y []complex64) error {
			for i := range dst {
				dst[i] = complex(divide.Exact(real(x[i]), imag(x[i]), real(y[i]), imag(y[i])))
			}
			return nil
		}},
		{goName, goLoop[complex64]},
	}
	return withC(list, c, func(loops *cLoops) loop[complex64] { return loops.divide64 })
}

func contenders128(c map[string]*cLoops) []contender[complex128] {
	list := []contender[complex128]{
		{exactName, divide.Exact128},
		{"exact, one at a time", func(dst, x, y []complex128) error {
			for i := range dst {
				dst[i] = complex(divide.Exact(real(x[i]), imag(x[i]), real(y[i]), imag(y[i])))
			}
			return nil
		}},
		{goName, goLoop[complex128]},
		{"gonum's cmplxs.DivTo", func(dst, x, y []complex128) error {
			cmplxs.DivTo(dst, x, y)
			return nil
		}},
	}
	return withC(list, c, func(loops *cLoops) loop[complex128] { return loops.divide128 })
}

func withC[Z number](list []contender[Z], c map[string]*cLoops, pick func(*cLoops) loop[Z]) []contender[Z] {
	for _, name := range []string{cName, cNaiveName} {
		if loops := c[name]; loops != nil {
			list = append(list, contender[Z]{name, pick(loops)})
		}
	}
	return list
}

// onCores lends a loop more cores than the one that the rest of the benchmark has.
func onCores[Z number](cores int, inner loop[Z]) loop[Z] {
	return func(dst, x, y []Z) error {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return inner(dst, x, y)
	}
}
