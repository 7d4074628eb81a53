package core_test

import (
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
)

// BenchmarkProducts times 256 products of normally distributed parts, beside the textbook formula written in place.
func BenchmarkProducts(b *testing.B) {
	b.Run("f32", benchmarkProducts[float32])
	b.Run("f64", benchmarkProducts[float64])
}

func benchmarkProducts[T fp.Float](b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var z, w, v, out [256]core.Complex[T]
	for i := range z {
		draw := func() core.Complex[T] { return core.New(T(random.NormFloat64()), T(random.NormFloat64())) }
		z[i], w[i], v[i] = draw(), draw(), draw()
	}
	b.Run("textbook", func(b *testing.B) {
		for range b.N {
			for i := range out {
				out[i] = core.New(z[i].Re*w[i].Re-z[i].Im*w[i].Im, z[i].Re*w[i].Im+z[i].Im*w[i].Re)
			}
		}
	})
	b.Run("Mul", func(b *testing.B) {
		for range b.N {
			for i := range out {
				out[i] = z[i].Mul(w[i])
			}
		}
	})
	b.Run("MulAdd", func(b *testing.B) {
		for range b.N {
			for i := range out {
				out[i] = z[i].MulAdd(w[i], v[i])
			}
		}
	})
}
