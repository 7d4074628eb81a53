//go:build !js

package cmath

import (
	"math"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/mpfr"
)

// reference returns the correctly rounded value at a finite z.
func reference(t testing.TB, fn function, f fp.Format, z complex128) complex128 {
	mpfr.Require(t)
	switch fn.name {
	case "Abs":
		return complex(mpfr.Real("hypot", real(z), imag(z)).Round(f), 0)
	case "Arg":
		return complex(mpfr.Real("atan2", imag(z), real(z)).Round(f), 0)
	case "Polar":
		return complex(mpfr.Real("rcos", real(z), imag(z)).Round(f), mpfr.Real("rsin", real(z), imag(z)).Round(f))
	case "Exp", "Expm1", "Sinh", "Cosh", "Tanh":
		z = complex(saturate(real(z)), imag(z))
	case "Sin", "Cos", "Tan":
		z = complex(real(z), saturate(imag(z)))
	}
	re, im := mpfr.Complex(strings.ToLower(fn.name), z)
	return complex(re.Round(f), im.Round(f))
}

// saturate spares MPC the argument of an exponential so large that it would never finish. Beyond e^±1500 every part has
// already rounded to its limit.
func saturate(x float64) float64 { return min(max(x, -1500), 1500) }

// powReference returns the correctly rounded z^w, and a function that gives any value's distance from the true one.
func powReference(t testing.TB, f fp.Format, z, w complex128) (complex128, func(complex128) float64) {
	mpfr.Require(t)
	re, im := mpfr.Complex("pow", z, w)
	distance := func(part mpfr.Value, x float64) float64 {
		exponent := max(math.Ilogb(part.Round(fp.F64)), f.MinExponent())
		if part.Round(f) == 0 {
			return math.Abs(x)
		}
		return math.Ldexp(part.Ulps(f, x), exponent-f.Precision()+1)
	}
	return complex(re.Round(f), im.Round(f)), func(got complex128) float64 {
		return math.Hypot(distance(re, real(got)), distance(im, imag(got)))
	}
}
