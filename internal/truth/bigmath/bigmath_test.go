//go:build !js

package bigmath

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/mpfr"
	"github.com/argand/argand/internal/testing/testenv"
)

// hard are the ends of domains, poles, zeros, and the arguments at which the formulas change or cancel most.
var hard = []float64{
	0, 0x1p-1074, 0x1p-1022, 1e-20, 0.25, 0.5, 0.75, 1 - 0x1p-53, 1, 1 + 0x1p-52, 1.5, 2 - 0x1p-52, 2, 2.5, 3, 4, 4 + 0x1p-50, 23, 27,
	38, 40, 171.5, 709, 745, 1e4, 0x1p52 - 0.5, math.Pi, 6381956970095103 * 0x1p797, 2.4570247382208006, math.MaxFloat64,
}

func draw(random *rand.Rand, binades int) float64 {
	return math.Copysign(math.Ldexp(1+random.Float64(), random.IntN(2*binades)-binades), random.Float64()-0.5)
}

// check wants MPFR's rounding, and the same distance from the true value, of which MPFR keeps 11 bits.
func check(t *testing.T, name string, args []float64, results []*big.Float, part int, want mpfr.Value) {
	t.Helper()
	got := math.NaN()
	if results != nil {
		got, _ = results[part].Float64()
	}
	rounded := want.Round(fp.F64)
	if got != rounded && !(math.IsNaN(got) && math.IsNaN(rounded)) && want.Ulps(fp.F64, got) > 0.501 {
		t.Errorf("%s%x: got %x, want %x", name, args, got, rounded)
	}
	if fp.IsNormal(got) {
		lost := new(big.Float).Sub(results[part], big.NewFloat(got))
		ulps, _ := lost.SetMantExp(lost, 53-results[part].MantExp(nil)).Float64()
		if math.Abs(math.Abs(ulps)-want.Ulps(fp.F64, got)) > 0x1p-10 {
			t.Errorf("%s%x: %x is off by %v ulp, want %v", name, args, got, ulps, want.Ulps(fp.F64, got))
		}
	}
}

func lookup(t *testing.T, name string) Function {
	t.Helper()
	f, found := Lookup(name)
	if !found {
		t.Fatalf("there is no %s", name)
	}
	return f
}

func TestRealFunctionsAgreeWithMPFR(t *testing.T) {
	mpfr.Require(t)
	random := rand.New(rand.NewPCG(1, 2))
	var values []float64
	for _, x := range hard {
		values = append(values, x, -x)
	}
	for range testenv.Count(60) {
		values = append(values, draw(random, 1000), draw(random, 6), draw(random, 2))
	}
	for name := range strings.FieldsSeq(`exp exp2 exp10 expm1 log log2 log10 log1p sqrt rsqrt cbrt rcbrt sin cos tan sinpi cospi tanpi
		asin acos atan sinh cosh tanh asinh acosh atanh erf erfc erfinv erfcinv phi probit lgamma tgamma ceil floor round nearbyint trunc`) {
		for _, x := range values {
			check(t, name, []float64{x}, lookup(t, name)(x), 0, mpfr.Real(name, x))
		}
	}
	for name := range strings.FieldsSeq("pow atan2 hypot add sub mul div fdim fmod remainder scalb") {
		for _, x := range values {
			for _, y := range []float64{0, -3, 2, 0.5, values[random.IntN(len(values))]} {
				check(t, name, []float64{x, y}, lookup(t, name)(x, y), 0, mpfr.Real(name, x, y))
			}
		}
	}
}

func TestComplexFunctionsAgreeWithMPC(t *testing.T) {
	mpfr.Require(t)
	random := rand.New(rand.NewPCG(3, 4))
	points := []complex128{0.6 + 0.8i, 1 + 1e-30i, 1e-30 + 1i, -1 - 1e-30i}
	for _, x := range []float64{0.5, -0.5, 3, -3} {
		for _, zero := range []float64{0, math.Copysign(0, -1)} {
			points = append(points, complex(x, zero), complex(zero, x))
		}
	}
	for range testenv.Count(20) {
		points = append(points, complex(draw(random, 3), draw(random, 3)), complex(draw(random, 9), draw(random, 9)),
			complex(draw(random, 30)*0x1p-25, draw(random, 30)*0x1p-25))
	}
	compare := func(name string, operands ...complex128) {
		var args []float64
		for _, z := range operands {
			args = append(args, real(z), imag(z))
		}
		results := lookup(t, "c"+name)(args...)
		re, im := mpfr.Complex(name, operands...)
		check(t, name, args, results, 0, re)
		check(t, name, args, results, 1, im)
	}
	for _, z := range points {
		for name := range strings.FieldsSeq("exp expm1 log log1p log10 sqrt rsqrt sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh") {
			compare(name, z)
		}
		for name := range strings.FieldsSeq("add sub mul div pow") {
			compare(name, z, complex(draw(random, 3), draw(random, 3)))
		}
	}
	// The real parts cancel, by 53 bits and then by some 400.
	for _, y := range []float64{0.75, 1e22, 0x1p-26, 0x3p-200} {
		compare("expm1", complex(-math.Log1p(-math.Pow(math.Sin(y), 2))/2, y))
		compare("log1p", complex(-2*math.Pow(math.Sin(y/2), 2), math.Sin(y)))
	}
	for _, z := range []complex128{-2 + 1e-100i, -2 - 1e-100i, 1e-100 + 3i, -1e-100 - 3i, -2, -1 + 1i} {
		for _, w := range []complex128{3, -2, 0.5, 2 + 1e-90i} {
			compare("pow", z, w)
		}
	}
}
