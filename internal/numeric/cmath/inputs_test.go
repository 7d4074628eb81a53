package cmath

import (
	"math"
	"math/cmplx"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/regions"
)

func newSampler(f fp.Format) regions.Sampler { return regions.NewSampler(f, 1987) }

// inputs returns n finite arguments from each region.
func inputs(f fp.Format, n int) []complex128 {
	s := newSampler(f)
	var all []complex128
	for range n {
		for _, region := range regions.Plane {
			all = append(all, complex(region.EitherWay(s)))
		}
	}
	return all
}

// besideLimits draws a part from either side of one of the limits of the common paths, where their tails come nearest to
// underflow, or else an ordinary one.
func besideLimits(s regions.Sampler, f fp.Format) float64 {
	reach, growth, angle := 30, 48.0, 0x1p16
	if f == fp.F64 {
		reach, growth, angle = 240, 480, 0x1p30
	}
	limit := s.OneOf(math.Ldexp(1, reach), math.Ldexp(1, -reach), math.Ldexp(1, -reach), growth, growth/2, angle, 1)
	return s.OneOf(s.Near(limit), limit*s.Between(-1, 0), limit*s.Between(-1, 0), s.Between(-reach, reach), s.Between(-2, 2))
}

// inputs returns those of the regions, 2n from beside the limits, and 4n from any curve on which a part of the function is zero.
func (fn function) inputs(f fp.Format, n int) []complex128 {
	all, s := inputs(f, n), newSampler(f)
	for range 2 * n {
		all = append(all, roundTo(f, complex(besideLimits(s, f), besideLimits(s, f))))
	}
	if draw, hasCurve := curves[fn.name]; hasCurve {
		for range 4 * n {
			all = append(all, roundTo(f, complex(draw.OnOrOff(s))))
		}
	}
	if fn.name == "Expm1" {
		all = append(all, nearestZerosOfExpm1...)
	}
	return all
}

var curves = map[string]regions.Region{"Log1p": regions.Sampler.ZeroOfLog1p, "Expm1": regions.Sampler.ZeroOfExpm1}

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

// powInputs returns 7n pairs of a base and an exponent, most of whose powers are in range.
func powInputs(f fp.Format, n int) [][2]complex128 {
	s := newSampler(f)
	moderate := func() complex128 { return complex(s.Between(-4, 3), s.Between(-4, 3)) }
	var all [][2]complex128
	for range n {
		extreme := complex(s.Anywhere(), s.Anywhere())
		logOfResult := complex(math.Ln2*float64(f.MaxExponent())*(2*s.Float64()-1), s.Between(-4, 12))
		all = append(all,
			[2]complex128{moderate(), moderate()},
			[2]complex128{moderate(), complex(s.OneOf(float64(s.IntN(41)-20), s.Between(-4, 3)), 0)},
			[2]complex128{complex(s.Between(-4, 3), s.Signed(0)), moderate()},
			[2]complex128{complex(s.OnUnitCircle()), complex(s.Between(0, f.Precision()), s.OneOf(0, s.Between(-4, 3)))},
			[2]complex128{roundTo(f, complex(s.Near(1)+s.Between(-9, -2), s.Between(-9, -2))), complex(s.Between(5, 7), s.Between(2, 7))},
			[2]complex128{roundTo(f, complex(besideLimits(s, f), besideLimits(s, f))), complex(s.Between(-32, 0), s.OneOf(0, s.Between(-32, 0)))},
			[2]complex128{extreme, roundTo(f, logOfResult/(cmplx.Log(extreme/4)+2*math.Ln2))},
		)
	}
	return all
}
