package tuned

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

const f32 = fp.F32

func division(a, b, c, d float64) cases.Division {
	return cases.Division{f32.FromFloat64(a), f32.FromFloat64(b), f32.FromFloat64(c), f32.FromFloat64(d)}
}

// Where subnormals are flushed, this one's doubt and correction vanish, and the real part comes out a step short.
var underflowTrap = division(0x1.6c3074p-28, 0, 0x1.188bd4p-23, 0x1.852066p+29)

func draw(n int, build func(s *cases.Source, random *rand.Rand) cases.Division) []cases.Division {
	s, random := cases.NewSource(f32, 7), rand.New(rand.NewPCG(7, 7))
	divisions := make([]cases.Division, n)
	for i := range divisions {
		divisions[i] = build(s, random)
	}
	return divisions
}

// within draws parts within 2^±spread. One in four is a zero of either sign, but never both of the divisor's.
func within(spread, n int) []cases.Division {
	return draw(n, func(_ *cases.Source, random *rand.Rand) (z cases.Division) {
		for i := range z {
			z[i] = f32.Scale(f32.FromFloat64(1+random.Float64()), random.IntN(2*spread)-spread)
			if random.IntN(4) == 0 && (i < 3 || !f32.IsZero(z[2])) {
				z[i] = 0
			}
			z[i] |= random.Uint64() & signMask
		}
		return z
	})
}

// representable has quotients that need no rounding: of small integers, and of a number by itself or by i times itself.
func representable(n int) []cases.Division {
	return draw(n, func(s *cases.Source, random *rand.Rand) cases.Division {
		integer := func() float64 { return float64(random.IntN(2001) - 1000) }
		x, y, c, d := integer(), integer(), integer(), float64(1+random.IntN(1000))
		re, im := s.Near(0, 10), s.Near(0, 10)
		return []cases.Division{division(x*c-y*d, x*d+y*c, c, d), {re, im, re, im}, {re, im, f32.Neg(im), re}}[random.IntN(3)]
	})
}

// straddling has products that cancel from either side of a power of two, where their tails lie on different grids.
func straddling(n int) []cases.Division {
	return draw(n, func(s *cases.Source, random *rand.Rand) cases.Division {
		one, c, d := f32.FromFloat64(1), s.Near(0, 3), s.Near(0, 3)
		nudged := func(x uint64) uint64 { return f32.Next(x, random.Int64N(5)-2) }
		return cases.Division{nudged(f32.Div(one, c)), f32.Neg(nudged(f32.Div(one, d))), c, d}
	})
}

// nearOne scales the dividends and the divisors of the built cases apart, so that the first stage meets them too.
func nearOne(divisions []cases.Division) []cases.Division {
	scaled := slices.Clone(divisions)
	for i := range scaled {
		for operand := range slices.Chunk(scaled[i][:], 2) {
			exponent := f32.Exponent(max(f32.Abs(operand[0]), f32.Abs(operand[1]), 1))
			operand[0], operand[1] = f32.Scale(operand[0], -exponent), f32.Scale(operand[1], -exponent)
		}
	}
	return scaled
}

func built(name string, n int) []cases.Division {
	kinds := cases.Kinds()
	return kinds[slices.IndexFunc(kinds, func(kind cases.Kind) bool { return kind.Name == name })].Divisions(f32, 2, n)
}

// A sample is divisions with the oracle's quotients.
type sample struct {
	divisions []cases.Division
	want      [][2]uint64
}

func judged(divisions ...[]cases.Division) sample {
	s := sample{divisions: slices.Concat(divisions...)}
	for _, z := range s.divisions {
		re, im := oracle.Quotient(f32, z[0], z[1], z[2], z[3])
		s.want = append(s.want, [2]uint64{re, im})
	}
	return s
}

var specials = sync.OnceValue(func() sample {
	all := cases.Special(f32)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), reflect.Swapper(all))
	return judged(all[:min(testenv.Count(len(all)), len(all))])
})

var everyKind = sync.OnceValue(func() sample {
	n := testenv.Count(2000)
	hard := slices.Concat(cases.Built(f32, 1, 4*n), built("near-ties", n))
	return judged([]cases.Division{underflowTrap}, cases.Hard(f32), cases.Random(f32, 1, 2*n),
		hard, nearOne(hard), within(34, 2*n), representable(n/2), straddling(n))
})
