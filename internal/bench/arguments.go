package bench

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/arrays"
	"github.com/argand/argand/internal/functions"
)

// domains are where the functions' arguments are drawn from, evenly. Those not named take [−5, 5].
var domains = []struct {
	low, high float64
	names     string
}{
	{-1, 1, "acos asin atanh erfinv"},
	{0, 1, "probit"},
	{0, 2, "erfcinv"},
	{1, 10, "acosh"},
	{-1, 5, "log1p"},
	{0, 10, "pow lgamma tgamma"},
	{0, 100, "log log10 log2 rsqrt sqrt"},
}

func domainOf(name string) (low, high float64) {
	for _, domain := range domains {
		if slices.Contains(strings.Fields(domain.names), name) {
			return domain.low, domain.high
		}
	}
	return -5, 5
}

// functionWorkload draws a function's arguments. If split, each part of a complex value has an array of its own.
func functionWorkload(function functions.Function, f fp.Format, split bool) workload {
	typesOf := func(values []functions.Value) (types []arrays.Type) {
		for _, value := range values {
			t := arrays.TypeOf(value, f)
			if split && t.Kind == functions.Complex {
				t.Kind = functions.Real
				types = append(types, t)
			}
			types = append(types, t)
		}
		return types
	}
	w := workload{operands: typesOf(function.Params), results: typesOf(function.Results)}
	low, high := domainOf(function.Name)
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
				if t.Kind != functions.Integer {
					encoding = t.Format.FromFloat64(x)
				}
				columns[part] = append(columns[part], encoding)
			}
		}
		w.samples = append(w.samples, t.Pack(columns...))
	}
	return w
}
