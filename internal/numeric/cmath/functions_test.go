package cmath

import (
	"math"
	"math/cmplx"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
)

var workingFormats = []fp.Format{fp.F32, fp.F64}

// A function of one complex argument. Those with a real result give it as their real part.
type function struct {
	name  string
	f32   func(re, im float32) (float32, float32)
	f64   func(re, im float64) (float64, float64)
	peer  func(complex128) complex128 // from math/cmplx
	steps uint64                      // the promised bound on each part
}

var functions = []function{
	{"Abs", asPair(Abs[float32]), asPair(Abs[float64]), asComplex(cmplx.Abs), 1},
	{"Arg", asPair(Arg[float32]), asPair(Arg[float64]), asComplex(cmplx.Phase), 1},
	{"Polar", Polar[float32], Polar[float64], func(z complex128) complex128 { return cmplx.Rect(real(z), imag(z)) }, 2},
	{"Sqrt", Sqrt[float32], Sqrt[float64], cmplx.Sqrt, 2},
	{"Exp", Exp[float32], Exp[float64], cmplx.Exp, 2},
	{"Log", Log[float32], Log[float64], cmplx.Log, 2},
	{"Log10", Log10[float32], Log10[float64], cmplx.Log10, 2},
	{"Sin", Sin[float32], Sin[float64], cmplx.Sin, 2},
	{"Cos", Cos[float32], Cos[float64], cmplx.Cos, 2},
	{"Tan", Tan[float32], Tan[float64], cmplx.Tan, 2},
	{"Sinh", Sinh[float32], Sinh[float64], cmplx.Sinh, 2},
	{"Cosh", Cosh[float32], Cosh[float64], cmplx.Cosh, 2},
	{"Tanh", Tanh[float32], Tanh[float64], cmplx.Tanh, 2},
	{"Asin", Asin[float32], Asin[float64], cmplx.Asin, 2},
	{"Acos", Acos[float32], Acos[float64], cmplx.Acos, 2},
	{"Atan", Atan[float32], Atan[float64], cmplx.Atan, 2},
	{"Asinh", Asinh[float32], Asinh[float64], cmplx.Asinh, 2},
	{"Acosh", Acosh[float32], Acosh[float64], cmplx.Acosh, 2},
	{"Atanh", Atanh[float32], Atanh[float64], cmplx.Atanh, 2},
	{"Log1p", Log1p[float32], Log1p[float64], func(z complex128) complex128 { return cmplx.Log(1 + z) }, 2},
	{"Expm1", Expm1[float32], Expm1[float64], func(z complex128) complex128 { return cmplx.Exp(z) - 1 }, 2},
	{"Rsqrt", Rsqrt[float32], Rsqrt[float64], func(z complex128) complex128 { return 1 / cmplx.Sqrt(z) }, 2},
}

func asPair[T fp.Float](f func(re, im T) T) func(re, im T) (T, T) {
	return func(re, im T) (T, T) { return f(re, im), 0 }
}

func asComplex(f func(complex128) float64) func(complex128) complex128 {
	return func(z complex128) complex128 { return complex(f(z), 0) }
}

func functionNamed(name string) function {
	return functions[slices.IndexFunc(functions, func(fn function) bool { return strings.EqualFold(fn.name, name) })]
}

// at evaluates the compiled function.
func (fn function) at(f fp.Format, z complex128) complex128 {
	if f == fp.F64 {
		return complex(fn.f64(real(z), imag(z)))
	}
	return complex128(complex(fn.f32(float32(real(z)), float32(imag(z)))))
}

func powAt(f fp.Format, z, w complex128) complex128 {
	if f == fp.F64 {
		return complex(Pow(real(z), imag(z), real(w), imag(w)))
	}
	return complex128(complex(Pow(float32(real(z)), float32(imag(z)), float32(real(w)), float32(imag(w)))))
}

func roundTo(f fp.Format, z complex128) complex128 {
	return complex(f.Float64(f.FromFloat64(real(z))), f.Float64(f.FromFloat64(imag(z))))
}

func isFinite(z complex128) bool { return fp.IsFinite(real(z)) && fp.IsFinite(imag(z)) }

const infinitelyWrong = math.MaxUint64

// partSteps counts a NaN that should not be there, or the lack of one that should, as infinitely wrong.
func partSteps(f fp.Format, got, want float64) uint64 {
	switch {
	case math.IsNaN(got) != math.IsNaN(want):
		return infinitelyWrong
	case math.IsNaN(want):
		return 0
	}
	return f.Steps(f.FromFloat64(got), f.FromFloat64(want))
}

func steps(f fp.Format, got, want complex128) uint64 {
	return max(partSteps(f, real(got), real(want)), partSteps(f, imag(got), imag(want)))
}

// agrees reports whether each part is within the bound and has the right sign, even if it is zero.
func agrees(f fp.Format, got, want complex128, bound uint64) bool {
	sameSign := func(x, y float64) bool { return math.IsNaN(y) || math.Signbit(x) == math.Signbit(y) }
	return steps(f, got, want) <= bound && sameSign(real(got), real(want)) && sameSign(imag(got), imag(want))
}
