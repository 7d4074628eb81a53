package main

import (
	"fmt"
	"math/rand/v2"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/subject/compiled"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth"
)

// An element is one of Go's four types of number.
type element struct {
	format fp.Format
	parts  int
}

func (e element) size() int { return e.parts * e.format.Width() / 8 }

// String returns the name that Go and NumPy share.
func (e element) String() string {
	return fmt.Sprint([]string{1: "float", 2: "complex"}[e.parts], 8*e.size())
}

// An array is a slice of any element.
type array struct {
	element
	bytes []byte
}

// zeros starts each array on a cache line, and leaves room after it for a whole vector.
func (e element) zeros(n int) array {
	bytes := gpu.Bytes(make([]uint64, n*e.size()/8+16))
	return array{e, bytes[-uintptr(unsafe.Pointer(&bytes[0]))%64:][:n*e.size()]}
}

// drawn returns an array whose parts come from draw, in order.
func (e element) drawn(n int, draw func() float64) array {
	a := e.zeros(n)
	for i := range n * e.parts {
		a.set(i, draw())
	}
	return a
}

func (a array) length() int { return len(a.bytes) / a.size() }

func (a array) slice() lanes.Slice {
	return lanes.Slice{Start: unsafe.Pointer(&a.bytes[0]), Length: a.length(), Size: a.size()}
}

// at and set count in parts.
func (a array) at(i int) float64 {
	if a.format == fp.F32 {
		return float64(view[float32](a)[i])
	}
	return view[float64](a)[i]
}

func (a array) set(i int, x float64) {
	if a.format == fp.F32 {
		view[float32](a)[i] = float32(x)
	} else {
		view[float64](a)[i] = x
	}
}

func view[E any](a array) []E { return compiled.View[E](a.bytes) }

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// judged is how many results of each contender are held against the true value.
const judged = 1 << 12

// A verdict is the worst error of any part, and the share of results with a part that is not correctly rounded.
type verdict struct{ ulps, misrounded float64 }

func (v verdict) String() string { return fmt.Sprintf("%.3g\t%.3g%%", v.ulps, 100*v.misrounded) }

// judgeOf judges by the reference. It rounds results that are wider than the operands, and passes over special values.
func judgeOf(f *formula.Formula, operands ...array) func(array) verdict {
	format := operands[0].format
	reference, values := truth.New(f, format), make([]truth.Value, min(judged, operands[0].length()))
	for i := range values {
		var args []uint64
		for _, a := range operands {
			for part := range a.parts {
				args = append(args, format.FromFloat64(a.at(i*a.parts+part)))
			}
		}
		values[i] = reference.At(args)
	}
	return func(results array) (v verdict) {
		for i := range values {
			isWrong := false
			for part := 0; part < results.parts && values[i].Status == truth.Decided; part++ {
				got := format.FromFloat64(results.at(i*results.parts + part))
				v.ulps = max(v.ulps, values[i].Ulps(format, part, got))
				isWrong = isWrong || format.Float64(got) != format.Float64(values[i].Rounded[part])
			}
			if isWrong {
				v.misrounded += 1 / float64(len(values))
			}
		}
		return v
	}
}
