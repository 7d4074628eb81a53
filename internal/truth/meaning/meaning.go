// Package meaning says what each function of the catalogue computes, in ball arithmetic: by formulas that do not cancel for
// finite arguments, and by IEEE 754 and C's Annexes F and G for the rest.
package meaning

import (
	"strings"

	"github.com/argand/argand/internal/truth/ball"
)

type number = *ball.Ball

// A Value is a complex number, or a function's two results, or in Re alone any other value. An integer is a whole number, and
// a boolean is 0 or 1.
type Value struct {
	Re, Im number
	Latitude
}

// A Latitude says which other results the standard allows, besides a value.
type Latitude struct {
	Parts [2]Freedom
	Whole Class
}

// A Freedom is a set of the ways in which one part may differ.
type Freedom uint8

// The freedoms.
const (
	EitherSign Freedom = 1 << iota
	OrNaN
	Anything
)

// A Class is a set of kinds of complex results, as Annex G names them.
type Class uint8

// The classes.
const (
	AnInfinity Class = 1 << iota // a part is infinite, even if the other is a NaN
	AZero                        // both parts are zeros
	ANaN                         // a part is a NaN
)

// Unspecified is the latitude of a value of which the standard says nothing.
var Unspecified = Latitude{Parts: [2]Freedom{Anything, Anything}}

// A Meaning computes a function. It is a Go function of one of the shapes that Apply knows.
type Meaning struct{ function any }

// Of returns the meaning of a function of the precise tier.
func Of(name string) (m Meaning, found bool) {
	if m.function = realMeaning(name); m.function == nil {
		m.function = complexMeaning(name)
	}
	if m.function == nil && strings.HasPrefix(name, "cdiv_") {
		m.function = cdiv // every scheme aims at the quotient
	}
	return m, m.function != nil
}

// Apply returns the function's value. No part of an argument may be unknown. The format matters only to the functions that
// speak of it, such as nextafter.
func (m Meaning) Apply(c *ball.Context, f *ball.Format, args *[3]Value) Value {
	x, y := args[0].Re, args[1].Re
	switch function := m.function.(type) {
	case func(x number) number:
		return Value{Re: function(x)}
	case func(x, y number) number:
		return Value{Re: function(x, y)}
	case func(x number) Value:
		return function(x)
	case func(x, y number) Value:
		return function(x, y)
	case func(z Value) Value:
		return function(args[0])
	case func(z, w Value) Value:
		return function(args[0], args[1])
	case func(z, w, v Value) Value:
		return function(args[0], args[1], args[2])
	case func(f *ball.Format, x, y number) number:
		return Value{Re: function(f, x, y)}
	}
	return Value{Re: m.function.(func(c *ball.Context) number)(c)}
}

func realMeaning(name string) any {
	switch name {
	case "add":
		return number.Add
	case "sub":
		return number.Sub
	case "mul":
		return number.Mul
	case "div":
		return number.Div
	case "neg":
		return number.Neg
	case "fabs":
		return number.Abs
	case "sqrt":
		return number.Sqrt
	case "fma":
		return func(x, y, c Value) Value { return Value{Re: x.Re.Mul(y.Re).Add(c.Re)} }
	case "from_f32", "to_f32", "from_i32":
		return func(x number) number { return x }
	case "nan":
		return func(c *ball.Context) number { return c.NaN }

	case "exp":
		return number.Exp
	case "exp2":
		return number.Exp2
	case "exp10":
		return exp10
	case "expm1":
		return number.Expm1
	case "log":
		return number.Log
	case "log2":
		return number.Log2
	case "log10":
		return log10
	case "log1p":
		return number.Log1p
	case "pow":
		return pow
	case "rsqrt":
		return func(x number) number { return x.Sqrt().Recip() }
	case "cbrt":
		return cbrt
	case "rcbrt":
		return func(x number) number { return cbrt(x).Recip() }
	case "hypot":
		return hypot

	case "sin":
		return number.Sin
	case "cos":
		return number.Cos
	case "tan":
		return func(x number) number { return number.Div(x.SinCos()) }
	case "sincos":
		return func(x number) Value { return pair(x.SinCos()) }
	case "sinpi":
		return number.SinPi
	case "cospi":
		return number.CosPi
	case "tanpi":
		return tanpi
	case "asin":
		return func(x number) number { return ball.Atan2(x, cathetus(x)) }
	case "acos":
		return func(x number) number { return ball.Atan2(cathetus(x), x) }
	case "atan":
		return func(x number) number { return ball.Atan2(x, x.Context().One) }
	case "atan2":
		return ball.Atan2
	case "sinh":
		return func(x number) number { return pair(sinhCosh(x)).Re }
	case "cosh":
		return func(x number) number { return pair(sinhCosh(x)).Im }
	case "tanh":
		return tanh
	case "asinh":
		return asinh
	case "acosh":
		return acosh
	case "atanh":
		return atanh

	case "erf":
		return number.Erf
	case "erfc":
		return number.Erfc
	case "erfinv":
		return number.Erfinv
	case "erfcinv":
		return number.Erfcinv
	case "phi":
		return phi
	case "probit":
		return probit
	case "tgamma":
		return number.Gamma
	case "lgamma":
		return lgamma

	case "equal":
		return func(x, y number) number { return compare(x, y, same) }
	case "less":
		return func(x, y number) number { return compare(x, y, below) }
	case "less_equal":
		return func(x, y number) number { return compare(x, y, below|same) }
	case "fmax":
		return func(x, y number) Value { return extreme(x, y, above) }
	case "fmin":
		return func(x, y number) Value { return extreme(x, y, below) }
	case "fdim":
		return fdim
	case "copysign":
		return copysign
	case "signbit":
		return signbit
	case "isfinite":
		return func(x number) number { return x.Context().Bool(x.IsFinite()) }
	case "isinf":
		return func(x number) number { return x.Context().Bool(x.IsInf()) }
	case "isnan":
		return func(x number) number { return x.Context().Bool(x.IsNaN()) }
	case "isnormal":
		return isnormal
	case "fpclassify":
		return fpclassify
	case "nextafter":
		return nextafter

	case "floor":
		return number.Floor
	case "ceil":
		return number.Ceil
	case "trunc":
		return number.Trunc
	case "round":
		return func(x number) number { return x.Nearest(false) }
	case "nearbyint":
		return func(x number) number { return x.Nearest(true) }
	case "modf":
		return modf
	case "fmod":
		return func(x, y number) number { return divideOut(x, y, false).Re }
	case "remainder":
		return func(x, y number) number { return divideOut(x, y, true).Re }
	case "remquo":
		return remquo
	case "ldexp", "scalbn", "scalb":
		return scalb
	case "frexp":
		return frexp
	case "logb":
		return logb
	case "ilogb":
		return ilogb
	}
	return nil
}

func complexMeaning(name string) any {
	switch name {
	case "cmplx":
		return pair
	case "creal":
		return func(z Value) Value { return Value{Re: z.Re} }
	case "cimag":
		return func(z Value) Value { return Value{Re: z.Im} }
	case "cequal", "cequal_real":
		return cequal
	case "cfrom_f32", "cto_f32":
		return func(z Value) Value { return z }
	case "cneg":
		return func(z Value) Value { return pair(z.Re.Neg(), z.Im.Neg()) }
	case "conj":
		return Value.conj
	case "cproj":
		return cproj

	case "cadd":
		return Value.add
	case "csub":
		return func(z, w Value) Value { return pair(z.Re.Sub(w.Re), z.Im.Sub(w.Im)) }
	case "cadd_real":
		return func(z, x Value) Value { return z.plus(x.Re) }
	case "csub_real":
		return func(z, x Value) Value { return pair(z.Re.Sub(x.Re), z.Im) }
	case "real_csub":
		return func(x, z Value) Value { return z.from(x.Re) }
	case "cmul", "cmul_accurate":
		return cmul
	case "cmul_real":
		return func(z, x Value) Value { return z.times(x.Re) }
	case "cmuladd":
		return cmuladd
	case "cmuladd_real":
		return func(z, x, v Value) Value { return z.times(x.Re).add(v) }
	case "cdiv":
		return cdiv
	case "cdiv_real":
		return func(z, x Value) Value { return z.over(x.Re) }
	case "real_cdiv":
		return func(x, z Value) Value { return z.into(x.Re) }
	case "crecip":
		return func(z Value) Value { return z.into(z.Re.Context().One) }
	case "cnorm":
		return func(z Value) Value { return Value{Re: z.norm()} }
	case "cabs":
		return func(z Value) Value { return Value{Re: hypot(z.Re, z.Im)} }
	case "carg":
		return func(z Value) Value { return Value{Re: z.arg()} }

	case "cpolar":
		return cpolar
	case "cexp":
		return cexp
	case "cexpm1":
		return cexpm1
	case "clog":
		return clog
	case "clog10":
		return func(z Value) Value { return clog(z).over(z.Re.Context().Ln10()) }
	case "clog1p":
		return clog1p
	case "csqrt":
		return csqrt
	case "crsqrt":
		return crsqrt
	case "cpow":
		return cpow
	case "cpow_real":
		return func(z, x Value) Value { return cpow(z, pair(x.Re, x.Re.Context().Zero)) }

	case "csinh":
		return csinh
	case "ccosh":
		return ccosh
	case "ctanh":
		return ctanh
	case "csin":
		return rotated(csinh)
	case "ccos":
		return func(z Value) Value { return ccosh(z.timesI()) }
	case "ctan":
		return rotated(ctanh)
	case "casinh":
		return casinh
	case "cacosh":
		return cacosh
	case "catanh":
		return catanh
	case "casin":
		return rotated(casinh)
	case "cacos":
		return cacos
	case "catan":
		return rotated(catanh)
	}
	return nil
}
