package bench

import (
	"math"
	"math/rand/v2"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
)

// functionWorkload draws a function's arguments. If split, each part of a complex value has an array of its own.
func functionWorkload(function subject.Function, f fp.Format, split bool) workload {
	typesOf := func(values []subject.Value) (types []arrays.Type) {
		for _, value := range values {
			t := arrays.TypeOf(value, f)
			if split && t.Kind == subject.Complex {
				t.Kind = subject.Real
				types = append(types, t)
			}
			types = append(types, t)
		}
		return types
	}
	w := workload{operands: typesOf(function.Params), results: typesOf(function.Results)}
	low, high := function.Usual.Low, function.Usual.High
	random := rand.New(rand.NewPCG(1, 1))
	for _, t := range w.operands {
		columns := make([][]uint64, t.Kind.Scalars())
		for part := range columns {
			for range SampleSize {
				x := low + (high-low)*random.Float64()
				if function.Name == "scalb" {
					x = math.Trunc(x) // its exponent is a float, which must be whole
				}
				encoding := uint64(uint32(int32(x)))
				if t.Kind != subject.Integer {
					encoding = t.Format.FromFloat64(x)
				}
				columns[part] = append(columns[part], encoding)
			}
		}
		w.samples = append(w.samples, t.Pack(columns...))
	}
	return w
}
