package core

import (
	"math/cmplx"
	"testing"
)

// Package cmath's tests measure accuracy. This one shows that each method is the function that it is named for.
func TestFunctionsAgreeWithTheStandardLibrary(t *testing.T) {
	type number = Complex[float64]
	const w = 0.5 - 1.25i
	for _, c := range []complex128{0.3 + 0.7i, -1.5 + 2i, -0.6 - 0.4i, 2 - 3i} {
		z := FromComplex128(c)
		for name, row := range map[string]struct {
			got  number
			want complex128
		}{
			"Sqrt": {z.Sqrt(), cmplx.Sqrt(c)}, "Exp": {z.Exp(), cmplx.Exp(c)},
			"Log": {z.Log(), cmplx.Log(c)}, "Log10": {z.Log10(), cmplx.Log10(c)},
			"Pow": {z.Pow(FromComplex128(w)), cmplx.Pow(c, w)}, "PowReal": {z.PowReal(1.5), cmplx.Pow(c, 1.5)},
			"Sin": {z.Sin(), cmplx.Sin(c)}, "Cos": {z.Cos(), cmplx.Cos(c)}, "Tan": {z.Tan(), cmplx.Tan(c)},
			"Sinh": {z.Sinh(), cmplx.Sinh(c)}, "Cosh": {z.Cosh(), cmplx.Cosh(c)}, "Tanh": {z.Tanh(), cmplx.Tanh(c)},
			"Asin": {z.Asin(), cmplx.Asin(c)}, "Acos": {z.Acos(), cmplx.Acos(c)}, "Atan": {z.Atan(), cmplx.Atan(c)},
			"Asinh": {z.Asinh(), cmplx.Asinh(c)}, "Acosh": {z.Acosh(), cmplx.Acosh(c)}, "Atanh": {z.Atanh(), cmplx.Atanh(c)},
			"Log1p": {z.Log1p(), cmplx.Log(1 + c)}, "Expm1": {z.Expm1(), cmplx.Exp(c) - 1}, "Rsqrt": {z.Rsqrt(), 1 / cmplx.Sqrt(c)},
			"to polar": {New(z.Polar()), complex(cmplx.Polar(c))}, "from polar": {Polar(z.Parts()), cmplx.Rect(real(c), imag(c))},
		} {
			if !(cmplx.Abs(row.got.Complex128()-row.want) <= 1e-13*cmplx.Abs(row.want)) {
				t.Errorf("%s%v = %v, want %v", name, c, row.got, row.want)
			}
		}
	}
}

func TestNarrowFunctions(t *testing.T) {
	z := NewNarrow[F16](-0.375, 0.75)
	c := z.Complex128()
	for name, row := range map[string]struct {
		got  Narrow[F16]
		want complex128
	}{
		"Sqrt": {z.Sqrt(), cmplx.Sqrt(c)}, "Rsqrt": {z.Rsqrt(), 1 / cmplx.Sqrt(c)},
		"Log1p": {z.Log1p(), cmplx.Log(1 + c)}, "Expm1": {z.Expm1(), cmplx.Exp(c) - 1},
	} {
		if want := NewNarrow[F16](real(row.want), imag(row.want)); row.got != want {
			t.Errorf("%s%v = %v, want %v", name, z, row.got, want)
		}
	}
}
