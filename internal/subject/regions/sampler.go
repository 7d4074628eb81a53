// Package regions draws points from the parts of the plane where elementary functions go wrong. The tests of Argand's own
// functions and the kit for other people's both use them.
//
// A seed gives the same points on every machine. So the functions here are Argand's own and not package math's, and each
// product is converted before it is added, which forbids the compiler to fuse the two.
package regions

import (
	"math"
	"math/rand/v2"

	"github.com/argand/argand/core/fp"
)

// A Sampler draws values that are exact in its format.
type Sampler struct {
	*rand.Rand
	f fp.Format
}

func NewSampler(f fp.Format, seed uint64) Sampler {
	return Sampler{rand.New(rand.NewPCG(seed, uint64(f))), f}
}

func (s Sampler) Signed(x float64) float64 { return math.Copysign(x, s.NormFloat64()) }

// Between returns a finite value of either sign, whose exponent is uniform from low to high. In a format that ends
// before low, it is the largest.
func (s Sampler) Between(low, high int) float64 {
	magnitude := s.f.FromFloat64(math.Ldexp(1+float64(s.Float64()), low+s.IntN(max(high-low, 0)+1)))
	return s.Signed(s.f.Float64(min(magnitude, s.f.Max())))
}

// Lowest is the exponent of the smallest subnormal.
func (s Sampler) Lowest() int { return s.f.MinExponent() - s.f.Precision() + 1 }

func (s Sampler) Anywhere() float64 { return s.Between(s.Lowest(), s.f.MaxExponent()) }

// Small is below 1: half the time by a few precisions at most, where terms of a formula drop out one by one.
func (s Sampler) Small() float64 {
	if s.IntN(2) == 0 {
		return s.Between(-3*s.f.Precision(), -1)
	}
	return s.Between(s.Lowest(), -1)
}

// Near is within two steps of x or of −x.
func (s Sampler) Near(x float64) float64 {
	return s.Signed(s.f.Float64(s.f.Next(s.f.FromFloat64(x), s.Int64N(5)-2)))
}

func (s Sampler) RangeEnd() float64 {
	if s.IntN(2) == 0 {
		return s.Between(s.Lowest(), s.f.MinExponent()+2)
	}
	return s.Between(s.f.MaxExponent()-2, s.f.MaxExponent())
}

func (s Sampler) OneOf(values ...float64) float64 { return values[s.IntN(len(values))] }

// short is small and has three bits, so that the first terms of a series in it can sum to a float exactly.
func (s Sampler) short() float64 {
	return s.Signed(math.Ldexp(float64(1+s.IntN(7)), -3-s.IntN(2*s.f.Precision())))
}
