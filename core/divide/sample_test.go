package divide_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
)

// quad holds the encodings of a, b, c and d; quotient holds those of re and im.
type (
	quad     = cases.Division
	quotient [2]uint64
)

var compiledFormats = []fp.Format{fp.F32, fp.F64}

func quadOf(f fp.Format, a, b, c, d float64) quad {
	return quad{f.FromFloat64(a), f.FromFloat64(b), f.FromFloat64(c), f.FromFloat64(d)}
}

func (q quotient) same(f fp.Format, other quotient) bool {
	return f.Same(q[0], other[0]) && f.Same(q[1], other[1])
}

func (q quotient) text(f fp.Format) string { return f.Hex(q[0]) + ", " + f.Hex(q[1]) }

func mustLookup(t *testing.T, name string) divide.Scheme {
	t.Helper()
	scheme, err := divide.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return scheme
}

// compiled runs a scheme as compiled Go, in f32 or f64.
func compiled(s divide.Scheme, f fp.Format, q quad) quotient {
	if f == fp.F32 {
		return onEncodings(s.F32, q)
	}
	return onEncodings(s.F64, q)
}

func onEncodings[T fp.Float](scheme func(a, b, c, d T) (re, im T), q quad) quotient {
	re, im := scheme(fp.FromBits[T](q[0]), fp.FromBits[T](q[1]), fp.FromBits[T](q[2]), fp.FromBits[T](q[3]))
	return quotient{fp.Bits(re), fp.Bits(im)}
}

// moderateQuads returns operands within 2^±spread. In every other one, a numerator nearly cancels.
func moderateQuads(f fp.Format, spread, count int) []quad {
	random := rand.New(rand.NewPCG(1, uint64(f)))
	quads := make([]quad, count)
	for i := range quads {
		var v [4]float64
		for j := range v {
			v[j] = withRandomSign(random, math.Ldexp(1+random.Float64(), random.IntN(2*spread)-spread))
		}
		if i%2 == 1 {
			v[1] = withRandomSign(random, v[0]*v[2]/v[3])
		}
		quads[i] = quadOf(f, v[0], v[1], v[2], v[3])
	}
	return quads
}

// extremeQuads returns finite operands from the whole range, with many parts on or beside the thresholds at which
// some scheme starts to scale.
func extremeQuads(f fp.Format, count int) []quad {
	random := rand.New(rand.NewPCG(2, uint64(f)))
	least, most, precision := f.MinExponent()-f.Precision()+1, f.MaxExponent(), f.Precision()
	thresholds := []int{least + 3, f.MinExponent(), f.MinExponent() + precision, f.MinExponent() / 2, -precision, 0, most / 2, most - precision, most - 2}
	quads := make([]quad, count)
	for i := range quads {
		for j := range quads[i] {
			exponent := least + random.IntN(most-least+1)
			if i%2 == 1 {
				exponent = thresholds[random.IntN(len(thresholds))] + random.IntN(5) - 2
			}
			significand := [...]float64{1, 2 - f.Float64(f.Eps()), 1 + random.Float64()*0.99, 1 + random.Float64()*0.99}[random.IntN(4)]
			quads[i][j] = f.FromFloat64(withRandomSign(random, math.Ldexp(significand, exponent)))
		}
	}
	return quads
}

// mixedQuads returns the 10^5 operands on which libraries are compared.
func mixedQuads(f fp.Format) []quad {
	quads := append(moderateQuads(f, 10, 10_000), cases.Special(f)...)
	quads = append(quads, cases.Random(f, 1, 10_000)...)
	return append(quads, extremeQuads(f, 100_000-len(quads))...)
}

func withRandomSign(random *rand.Rand, x float64) float64 {
	return math.Copysign(x, random.Float64()-0.5)
}
