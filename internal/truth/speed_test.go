package truth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

func benchmarkOn(b *testing.B, text string, f fp.Format, draw func(random *rand.Rand) uint64) {
	parsed := find(b, text)
	reference, random, rows := New(parsed, f), rand.New(rand.NewPCG(1, 2)), make([][]uint64, 4096)
	for i := range rows {
		for range scalarsOf(parsed.Variables) {
			rows[i] = append(rows[i], draw(random))
		}
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		reference.At(rows[i%len(rows)])
	}
}

// BenchmarkGaussian is what benchmarks/arb/reference.py compares with Arb.
func BenchmarkGaussian(b *testing.B) {
	benchmarkOn(b, "(exp(z)-1)/z", fp.F64, func(random *rand.Rand) uint64 { return math.Float64bits(random.NormFloat64()) })
}

func BenchmarkWholeRange(b *testing.B) {
	for _, text := range mappedFormulas {
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			b.Run(f.String()+" "+text, func(b *testing.B) {
				benchmarkOn(b, text, f, func(random *rand.Rand) uint64 { return anyFinite(random, f) })
			})
		}
	}
}

// BenchmarkReal draws f32 arguments from each function's usual interval, and from all the encodings in its domain.
func BenchmarkReal(b *testing.B) {
	for _, function := range subject.All(subject.Precise) {
		if function.Bound.Steps <= 0 || function.Params[0].Kind != subject.Real || function.Results[0].Kind != subject.Real {
			continue
		}
		b.Run("usual/"+function.Name, func(b *testing.B) {
			benchmarkOn(b, function.Name, fp.F32, func(random *rand.Rand) uint64 {
				return fp.F32.FromFloat64(function.Usual.Low + random.Float64()*(function.Usual.High-function.Usual.Low))
			})
		})
		b.Run("domain/"+function.Name, func(b *testing.B) {
			benchmarkOn(b, function.Name, fp.F32, func(random *rand.Rand) uint64 {
				for {
					if x := anyFinite(random, fp.F32); function.Domain.Low <= fp.F32.Float64(x) && fp.F32.Float64(x) <= function.Domain.High {
						return x
					}
				}
			})
		})
	}
}

// BenchmarkWorstCase has formulas at the limits that stay undecided, so that they run at every precision.
func BenchmarkWorstCase(b *testing.B) {
	for _, call := range []string{"abs(pow(z,z))", "abs(acos(z))", "abs(tan(z))", "sin(x*2^4000)", "erfcinv(x*2^-230)", "erfc(x*15)", "erfc(x*11)", "lgamma(-x)"} {
		for _, most := range []int{CallsAtMaxBits, formula.MaxCalls} {
			count := most / (1 + strings.Count(call, "abs"))
			text := "s = " + strings.Repeat(call+"+", count) + strings.Repeat("sqrt(x)+", (formula.MaxOperations-3*count)/2-2) + "1; s-s < 0 ? 1 : 2"
			b.Run(fmt.Sprint(count, "×", call), func(b *testing.B) {
				benchmarkOn(b, text, fp.F64, func(random *rand.Rand) uint64 { return math.Float64bits(0.8 + random.Float64()/20) })
			})
		}
	}
}
