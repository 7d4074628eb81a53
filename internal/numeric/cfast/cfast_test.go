package cfast_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	. "github.com/argand/argand/internal/numeric/cfast"
)

type function struct {
	name      string
	fast      func(re, im float32) (float32, float32)
	reference func(complex128) complex128
}

var functions = []function{
	{"Recip", Recip, func(z complex128) complex128 { return 1 / z }},
	{"Sqrt", Sqrt, cmplx.Sqrt}, {"Exp", Exp, cmplx.Exp}, {"Log", Log, cmplx.Log}, {"Log10", Log10, cmplx.Log10},
	{"Sin", Sin, cmplx.Sin}, {"Cos", Cos, cmplx.Cos}, {"Tan", Tan, cmplx.Tan},
	{"Sinh", Sinh, cmplx.Sinh}, {"Cosh", Cosh, cmplx.Cosh}, {"Tanh", Tanh, cmplx.Tanh},
	{"Asin", Asin, cmplx.Asin}, {"Acos", Acos, cmplx.Acos}, {"Atan", Atan, cmplx.Atan},
	{"Asinh", Asinh, cmplx.Asinh}, {"Acosh", Acosh, cmplx.Acosh}, {"Atanh", Atanh, cmplx.Atanh},
}

// points returns arguments with 2^−6 ≤ |z| ≤ 2^6, some on the axes, and none next to a branch point or a pole.
func points() []complex64 {
	random := rand.New(rand.NewPCG(5, 5))
	all := []complex64{0.5, -0.5, 3, -3, 0.5i, -0.5i, 3i, -3i}
	for len(all) < 2000 {
		z := cmplx.Rect(math.Exp2(12*random.Float64()-6), 2*math.Pi*random.Float64())
		if min(cmplx.Abs(z*z*z*z-1), cmplx.Abs(cmplx.Cos(z)), cmplx.Abs(cmplx.Cosh(z))) > 0.1 {
			all = append(all, complex64(z))
		}
	}
	return all
}

// offTheCut moves a point to the side of an axis that this package gives it to.
func offTheCut(z complex64) complex128 { return complex128(z) + complex(1e-9, 1e-9) }

func errorOf(got complex64, want complex128) float64 {
	return cmplx.Abs(complex128(got)-want) / max(1, cmplx.Abs(want))
}

func TestFunctions(t *testing.T) {
	for _, z := range points() {
		for _, fn := range functions {
			if got, want := complex(fn.fast(real(z), imag(z))), fn.reference(offTheCut(z)); !(errorOf(got, want) < 1e-5) {
				t.Fatalf("%s%v = %v, want %v", fn.name, z, got, want)
			}
		}
	}
}

func TestFunctionsOfTwoArguments(t *testing.T) {
	const w = 1.5 - 0.75i
	for _, z := range points() {
		exact := offTheCut(z)
		for name, row := range map[string]struct {
			got  complex64
			want complex128
		}{
			"Mul":     {complex(Mul(real(z), imag(z), real(w), imag(w))), exact * w},
			"Div":     {complex(Div(real(w), imag(w), real(z), imag(z))), w / exact},
			"Pow":     {complex(Pow(real(z), imag(z), real(w), imag(w))), cmplx.Pow(exact, w)},
			"PowReal": {complex(PowReal(real(z), imag(z), real(w))), cmplx.Pow(exact, real(w))},
		} {
			if !(errorOf(row.got, row.want) < 1e-5) {
				t.Fatalf("%s with %v = %v, want %v", name, z, row.got, row.want)
			}
		}
	}
}

func TestPointsThatAPictureHits(t *testing.T) {
	for why, row := range map[string][2]complex64{
		"the root of zero":     {complex(Sqrt(0, 0)), 0},
		"a power of zero":      {complex(PowReal(0, 0, 2)), 0},
		"the zeroth power":     {complex(PowReal(0, 0, 0)), 1},
		"tanh of a large real": {complex(Tanh(-1000, 0)), -1},
		"asin at its end":      {complex(Asin(1, 0)), math.Pi / 2},
	} {
		if !(errorOf(row[0], complex128(row[1])) < 1e-6) {
			t.Errorf("%s is %v, want %v", why, row[0], row[1])
		}
	}
}
