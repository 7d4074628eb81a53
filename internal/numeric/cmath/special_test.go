package cmath

import (
	"math"
	"math/cmplx"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/testenv"
)

var (
	inf, nan  = math.Inf(1), math.NaN()
	minusZero = math.Copysign(0, -1)
)

var powSpecialValues = []struct {
	why        string
	z, w, want complex128
}{
	{"anything to the power 0 is 1", complex(nan, inf), 0, 1},
	{"zero too", 0, 0, 1},
	{"a positive power of zero", 0, 2.5, 0},
	{"a negative power of zero is a pole", 0, -1, complex(inf, minusZero)},
	{"zero's modulus wins over an endless spin", 0, 1 + 1i, 0},
	{"so does a pole's", 0, -1 + 1i, complex(inf, nan)},
	{"an endless spin alone has no value", 0, 1i, complex(nan, nan)},
	{"an infinite base", complex(inf, 0), 0.5, complex(inf, 0)},
	{"an infinite base keeps its direction", complex(-inf, 0), 0.5, complex(0, inf)},
	{"a negative power of infinity", complex(inf, 0), -2, complex(0, minusZero)},
	{"an infinity of unknown direction", complex(nan, inf), 2, complex(inf, nan)},
	{"its reciprocal", complex(nan, inf), -1, 0},
	{"1 to any power is 1", 1, complex(inf, 0), 1},
	{"an infinite power outside the unit circle", 2, complex(inf, 0), complex(inf, 0)},
	{"an infinite power inside it", 0.5i, complex(inf, 0), 0},
	{"an infinite power on it", -1, complex(inf, 0), complex(nan, nan)},
	{"a NaN", 2, complex(1, nan), complex(nan, nan)},
	{"axes are exact", 1i, 2, -1},
	{"diagonals are exact", 1 + 1i, 2, 2i},
	{"the upper side of the cut", -4, 0.5, 2i},
	{"the lower side of the cut", complex(-4, minusZero), 0.5, complex(0, -2)},
	{"a positive base keeps its zero's sign", complex(0.25, minusZero), 0.5, complex(0.5, minusZero)},
	{"a huge even power", -1, 0x1p100, complex(1, minusZero)},
	{"a zero has the sign that it has in z·z", -2, 2, complex(4, minusZero)},
	{"and in 1/z, across the cut", -2, -1, complex(-0.5, minusZero)},
	{"and in z", complex(minusZero, 2), 1, complex(minusZero, 2)},
	{"on a diagonal it is +0", -1 + 1i, 2, complex(0, -2)},
	{"and its conjugate below the real axis", 1 - 1i, 4, complex(-4, minusZero)},
	{"a finite part does not turn an infinity", complex(inf, 1), 0.5, complex(inf, 0)},
	{"on the negative axis either", complex(-inf, 1), 0.5, complex(0, inf)},
	{"a large odd power", -1, 0x1p23 + 1, -1},
	{"Gaussian integers", 2 + 1i, 3, 2 + 11i},
}

func TestPowSpecialValues(t *testing.T) {
	for _, row := range powSpecialValues {
		for _, f := range workingFormats {
			if got := powAt(f, row.z, row.w); !agrees(f, got, row.want, 0) {
				t.Errorf("%s: %v Pow(%v, %v) = %v, want %v", row.why, f, row.z, row.w, got, row.want)
			}
		}
	}
}

// Annex G has none of these functions. The values are those that it gives log(1 + z), exp(z) − 1 and 1/√z, but that
// a zero keeps its sign as in the real log1p and expm1. TestSymmetries covers the lower half-plane.
func TestSpecialValuesBeyondAnnexG(t *testing.T) {
	const pi = math.Pi
	for name, rows := range map[string][][4]float64{
		"Log1p": {
			{0, 0, 0, 0}, {minusZero, 0, minusZero, 0}, {-1, 0, -inf, 0}, {-2, 0, 0, pi}, {-2, minusZero, 0, -pi}, {-1, 1, 0, pi / 2},
			{-3, inf, inf, pi / 2}, {inf, 3, inf, 0}, {-inf, 3, inf, pi}, {inf, inf, inf, pi / 4}, {-inf, inf, inf, 3 * pi / 4},
			{-inf, nan, inf, nan}, {nan, inf, inf, nan}, {-1, nan, nan, nan}, {nan, 0, nan, nan}, {nan, nan, nan, nan},
		},
		"Expm1": {
			{0, 0, 0, 0}, {minusZero, 0, minusZero, 0}, {inf, 0, inf, 0}, {inf, 2, -inf, inf}, {-inf, 0, -1, 0}, {-inf, 4, -1, minusZero},
			{-inf, inf, -1, 0}, {-inf, nan, -1, 0}, {inf, inf, inf, nan}, {inf, nan, inf, nan},
			{0, inf, nan, nan}, {3, nan, nan, nan}, {nan, 0, nan, 0}, {nan, 3, nan, nan}, {nan, nan, nan, nan},
		},
		"Rsqrt": {
			{0, 0, inf, minusZero}, {minusZero, 0, inf, minusZero}, {4, 0, 0.5, minusZero}, {-4, 0, 0, -0.5}, {-4, minusZero, 0, 0.5},
			{inf, 3, 0, minusZero}, {-inf, 3, 0, minusZero}, {-3, inf, 0, minusZero}, {-inf, inf, 0, minusZero}, {nan, inf, 0, minusZero},
			{-inf, nan, 0, minusZero}, {0, nan, nan, nan}, {nan, 0, nan, nan}, {nan, nan, nan, nan},
		},
	} {
		for _, row := range rows {
			for _, f := range workingFormats {
				z, want := complex(row[0], row[1]), roundTo(f, complex(row[2], row[3]))
				if got := functionNamed(name).at(f, z); !agrees(f, got, want, 0) {
					t.Errorf("%v %s%v = %v, want %v", f, name, z, got, want)
				}
			}
		}
	}
}

// Annex G asks that f(conj z) = conj f(z), and that odd and even functions be so, to the bit.
func TestSymmetries(t *testing.T) {
	parity := map[string]float64{
		"Sin": -1, "Tan": -1, "Sinh": -1, "Tanh": -1, "Asin": -1, "Atan": -1, "Asinh": -1, "Atanh": -1, "Cos": 1, "Cosh": 1,
	}
	for _, f := range workingFormats {
		for _, z := range append(inputs(f, testenv.Count(100)), specialInputs(f)...) {
			for _, fn := range functions[3:] {
				value := fn.at(f, z)
				// Beside a NaN, or at an infinite angle, Annex G leaves signs open.
				if !isFinite(z) && (cmplx.IsNaN(value) || math.IsNaN(real(z)+imag(z)+real(value)+imag(value))) {
					continue
				}
				if got := fn.at(f, cmplx.Conj(z)); !agrees(f, got, cmplx.Conj(value), 0) {
					t.Fatalf("%v %s%x = %x, but at the conjugate it is %x", f, fn.name, z, value, got)
				}
				sign, hasParity := parity[fn.name]
				if got := fn.at(f, -z); hasParity && !agrees(f, got, complex(sign*real(value), sign*imag(value)), 0) {
					t.Fatalf("%v %s%x = %x, but at −z it is %x", f, fn.name, z, value, got)
				}
			}
		}
	}
}

func TestCornersOfTheRange(t *testing.T) {
	for _, f := range workingFormats {
		for _, z := range specialInputs(f) {
			if !isFinite(z) {
				continue
			}
			for _, fn := range functions {
				if got, want := fn.at(f, z), reference(t, fn, f, z); !agrees(f, got, want, fn.steps) {
					t.Errorf("%v %s%x = %x, want %x", f, fn.name, z, got, want)
				}
			}
		}
	}
}

func TestLogWhereTheDiagonalMeetsTheUnitCircle(t *testing.T) {
	// Both squares are below ½ and their sum is within an ulp of 1, so 1 − x² fills a whole pair.
	for _, f := range workingFormats {
		root := f.FromFloat64(math.Sqrt(0.5))
		for n := range int64(40) {
			z := complex(f.Float64(f.Next(root, n-20)), f.Float64(f.Next(root, 19-n)))
			fn := functionNamed("Log")
			if got, want := fn.at(f, z), reference(t, fn, f, z); !agrees(f, got, want, 1) {
				t.Errorf("%v Log%x = %x, want %x", f, z, got, want)
			}
		}
	}
}

func TestArgIsTheImaginaryPartOfLog(t *testing.T) {
	for _, z := range inputs(fp.F64, testenv.Count(100)) {
		if _, im := Log(real(z), imag(z)); fp.Bits(im) != fp.Bits(Arg(real(z), imag(z))) {
			t.Fatalf("at %x, Log has %x and Arg %x", z, im, Arg(real(z), imag(z)))
		}
	}
}

func TestExactResultsAreExact(t *testing.T) {
	for _, f := range workingFormats {
		for n, most := 1, int(float64(-f.MinExponent())*math.Log10(2)); n <= most; n++ {
			for _, exponent := range []int{n, -n} {
				z := roundTo(f, complex(math.Pow10(exponent), 0))
				if got := functionNamed("Log10").at(f, z); got != complex(float64(exponent), 0) {
					t.Errorf("%v Log10%v = %v", f, z, got)
				}
			}
		}
		for a := 0.0; a < 40; a++ {
			for b := 0.0; b < 40; b++ {
				z := complex(a*a-b*b, 2*a*b)
				if root, size := functionNamed("Sqrt").at(f, z), functionNamed("Abs").at(f, z); root != complex(a, b) || real(size) != a*a+b*b {
					t.Errorf("%v: %v has the root %v and the modulus %v", f, z, root, real(size))
				}
			}
			if got := powAt(f, complex(a*a+2*a+1, 0), -0.5); !agrees(f, got, roundTo(f, complex(1/(a+1), minusZero)), 1) {
				t.Errorf("%v: %v² to the power −½ is %v", f, a+1, got)
			}
		}
	}
}
