package cmath

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
)

// A sampler draws values that are exact in its format.
type sampler struct {
	*rand.Rand
	f fp.Format
}

func newSampler(f fp.Format) sampler { return sampler{rand.New(rand.NewPCG(1987, uint64(f))), f} }

func (s sampler) signed(x float64) float64 { return math.Copysign(x, s.NormFloat64()) }

// between returns a finite value of either sign, whose exponent is uniform from low to high.
func (s sampler) between(low, high int) float64 {
	magnitude := s.f.FromFloat64(math.Ldexp(1+s.Float64(), low+s.IntN(high-low+1)))
	return s.signed(s.f.Float64(min(magnitude, s.f.Max())))
}

func (s sampler) lowest() int { return s.f.MinExponent() - s.f.Precision() + 1 }

func (s sampler) anywhere() float64 { return s.between(s.lowest(), s.f.MaxExponent()) }

// small is below 1: half the time by a few precisions at most, where terms of a formula drop out one by one.
func (s sampler) small() float64 {
	if s.IntN(2) == 0 {
		return s.between(-3*s.f.Precision(), -1)
	}
	return s.between(s.lowest(), -1)
}

func (s sampler) near(x float64) float64 {
	return s.signed(s.f.Float64(s.f.Next(s.f.FromFloat64(x), s.Int64N(5)-2)))
}

func (s sampler) rangeEnd() float64 {
	if s.IntN(2) == 0 {
		return s.between(s.lowest(), s.f.MinExponent()+2)
	}
	return s.between(s.f.MaxExponent()-2, s.f.MaxExponent())
}

func (s sampler) oneOf(values ...float64) float64 { return values[s.IntN(len(values))] }

func (s sampler) onUnitCircle() (x, y float64) {
	sin, cos := math.Sincos(s.oneOf(s.Float64(), s.between(-s.f.Precision(), -1), math.Pi/4))
	return s.near(cos), s.near(sin)
}

// The regions. Each draws its two parts in one order, and inputs also swaps them.
var regions = []struct {
	name string
	draw func(s sampler) (x, y float64)
}{
	{"moderate", func(s sampler) (x, y float64) { return s.between(-4, 4), s.between(-4, 4) }},
	{"within 2^±30", func(s sampler) (x, y float64) { return s.between(-30, 30), s.between(-30, 30) }},
	{"whole range", func(s sampler) (x, y float64) { return s.anywhere(), s.anywhere() }},
	{"ends of the range", func(s sampler) (x, y float64) { return s.rangeEnd(), s.oneOf(s.rangeEnd(), s.between(-2, 2)) }},
	{"axes", func(s sampler) (x, y float64) { return s.oneOf(s.anywhere(), s.between(-4, 4)), s.signed(0) }},
	{"unit circle", sampler.onUnitCircle},
	{"branch points", func(s sampler) (x, y float64) {
		return s.near(s.oneOf(1, 1+s.between(-s.f.Precision(), -2))), s.small()
	}},
	{"zeros and poles", func(s sampler) (x, y float64) {
		return s.near(math.Pi / 2 * math.Ceil(math.Abs(s.between(0, 12)))), s.small()
	}},
	{"where e^x leaves the range", func(s sampler) (x, y float64) {
		binades := float64(s.f.MaxExponent()) * s.oneOf(0.5+0.04*s.Float64(), 0.99+0.07*s.Float64(), 1+1.2*s.Float64())
		return s.near(math.Ln2 * binades), s.oneOf(s.small(), s.between(-2, 2))
	}},
}

// inputs returns n finite arguments from each region.
func inputs(f fp.Format, n int) []complex128 {
	s := newSampler(f)
	var all []complex128
	for range n {
		for _, region := range regions {
			x, y := region.draw(s)
			if s.IntN(2) == 0 {
				x, y = y, x
			}
			all = append(all, complex(x, y))
		}
	}
	return all
}

// specialInputs returns every pair of zeros, ones, ends of the range, infinities and NaNs.
func specialInputs(f fp.Format) []complex128 {
	var all []complex128
	for _, x := range cases.Specials(f) {
		for _, y := range cases.Specials(f) {
			all = append(all, complex(f.Float64(x), f.Float64(y)))
		}
	}
	return all
}

// powInputs returns 5n pairs of a base and an exponent, most of whose powers are in range.
func powInputs(f fp.Format, n int) [][2]complex128 {
	s := newSampler(f)
	moderate := func() complex128 { return complex(s.between(-4, 3), s.between(-4, 3)) }
	var all [][2]complex128
	for range n {
		extreme := complex(s.anywhere(), s.anywhere())
		logOfResult := complex(math.Ln2*float64(f.MaxExponent())*(2*s.Float64()-1), s.between(-4, 12))
		all = append(all,
			[2]complex128{moderate(), moderate()},
			[2]complex128{moderate(), complex(s.oneOf(float64(s.IntN(41)-20), s.between(-4, 3)), 0)},
			[2]complex128{complex(s.between(-4, 3), s.signed(0)), moderate()},
			[2]complex128{complex(s.onUnitCircle()), complex(s.between(0, f.Precision()), s.oneOf(0, s.between(-4, 3)))},
			[2]complex128{extreme, roundTo(f, logOfResult/(cmplx.Log(extreme/4)+2*math.Ln2))},
		)
	}
	return all
}
