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

// inputs returns those of the regions, and 4n more from any curve on which a part of the function is zero.
func (fn function) inputs(f fp.Format, n int) []complex128 {
	all, s := inputs(f, n), newSampler(f)
	if draw, hasCurve := curves[fn.name]; hasCurve {
		for range 4 * n {
			x, y := draw(s)
			// Half are on the curve, and the rest at any distance, so that each formula is tried up to where the next starts.
			all = append(all, roundTo(f, complex(x*(1+s.oneOf(0, s.oneOf(s.between(-f.Precision(), -1), s.between(-2, -1)))), y)))
		}
	}
	if fn.name == "Expm1" {
		all = append(all, nearestZerosOfExpm1...)
	}
	return all
}

var curves = map[string]func(s sampler) (x, y float64){
	"Log1p": func(s sampler) (x, y float64) { // |1 + z| = 1
		y = s.oneOf(s.between(-3, -1), s.small(), s.short())
		across := math.Sqrt(1 - y*y)
		return s.oneOf(-y*y/(1+across), -y*y/(1+across), -1-across), y
	},
	"Expm1": func(s sampler) (x, y float64) { // e^x·cos y = 1
		y = s.oneOf(s.between(-3, 3), s.between(0, s.f.MaxExponent()), s.near(math.Pi/2*float64(s.IntN(99))), s.small(), s.short())
		sin, cos := math.Sincos(y)
		return math.Log1p(sin*sin/(cos*cos)) / 2, y
	},
}

// short is small and has three bits, so that the first terms of a series in it can sum to a float exactly.
func (s sampler) short() float64 {
	return s.signed(math.Ldexp(float64(1+s.IntN(7)), -3-s.IntN(2*s.f.Precision())))
}

// nearestZerosOfExpm1 come from trying every f32 y from 2^−22 up, with the x nearest to the curve.
var nearestZerosOfExpm1 = []complex128{
	0x1.3d0de6p+2 + 0x1.f5e4d4p+14i,  // the most bits cancel: 55
	0x1.94cdc8p-3 + 0x1.e9f1f4p+95i,  // the next most
	0x1.b9ad3cp-35 + 0x1.5041f8p-17i, // the least result in fixed point: 2^−85
	0x1.cc225ap-32 + 0x1.d6b11p+22i,  // the least past the first turn
	0x1.a1c692p-44 + 0x1.ce7e96p-22i, // the most bits cancel in the series for a tiny y
	0x1.9f3268p-39 + 0x1.4605a8p-19i, // the same, just below its limit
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
