//go:build !js

package bench

import (
	"fmt"

	"github.com/argand/argand/core/fast"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/internal/cfast"
	"github.com/argand/argand/internal/cmath"
	"github.com/argand/argand/internal/functions"
)

// compiled returns a function's baseline, and then the function.
func compiled(function functions.Function, f fp.Format) ([]runner, error) {
	if f == fp.F64 {
		return compiledIn[float64](function)
	}
	return compiledIn[float32](function)
}

func compiledIn[T fp.Float](function functions.Function) ([]runner, error) {
	ours, theirs := loopOf[T, T, int32](kernels[T]()[function.Kernel]), baselines[function.Name]
	if ours == nil {
		return nil, fmt.Errorf("on the CPU %s is one of Go's own operators or a constant, so it is timed only on a GPU", NameOf(function))
	}
	return []runner{{name: theirs.name, loop: loopOf[T, float64, int](theirs.function)}, {name: NameOf(function), loop: ours}}, nil
}

// kernels holds the catalogue's functions as the Go compiler made them, under their kernels' names.
func kernels[T fp.Float]() map[string]any {
	return map[string]any{
		"precise.Acos": precise.Acos[T], "precise.Acosh": precise.Acosh[T], "precise.Asin": precise.Asin[T],
		"precise.Asinh": precise.Asinh[T], "precise.Atan": precise.Atan[T], "precise.Atan2": precise.Atan2[T],
		"precise.Atanh": precise.Atanh[T], "precise.Cbrt": precise.Cbrt[T], "precise.Ceil": precise.Ceil[T],
		"precise.Copysign": precise.Copysign[T], "precise.Cos": precise.Cos[T], "precise.Cosh": precise.Cosh[T],
		"precise.Cospi": precise.Cospi[T], "precise.Erf": precise.Erf[T], "precise.Erfc": precise.Erfc[T],
		"precise.Erfcinv": precise.Erfcinv[T], "precise.Erfinv": precise.Erfinv[T], "precise.Exp": precise.Exp[T],
		"precise.Exp10": precise.Exp10[T], "precise.Exp2": precise.Exp2[T], "precise.Expm1": precise.Expm1[T],
		"precise.Fabs": precise.Fabs[T], "precise.Fdim": precise.Fdim[T], "precise.Floor": precise.Floor[T],
		"precise.Fma": precise.Fma[T], "precise.Fmax": precise.Fmax[T], "precise.Fmin": precise.Fmin[T],
		"precise.Fmod": precise.Fmod[T], "precise.Frexp": precise.Frexp[T], "precise.Hypot": precise.Hypot[T],
		"precise.Ilogb": precise.Ilogb[T], "precise.Isfinite": precise.Isfinite[T], "precise.Isinf": precise.Isinf[T],
		"precise.Isnan": precise.Isnan[T], "precise.Isnormal": precise.Isnormal[T], "precise.Ldexp": precise.Ldexp[T],
		"precise.Lgamma": precise.Lgamma[T], "precise.Log": precise.Log[T], "precise.Log10": precise.Log10[T],
		"precise.Log1p": precise.Log1p[T], "precise.Log2": precise.Log2[T], "precise.Logb": precise.Logb[T],
		"precise.Modf": precise.Modf[T], "precise.Nearbyint": precise.Nearbyint[T],
		"precise.Nextafter": precise.Nextafter[T], "precise.Phi": precise.Phi[T], "precise.Pow": precise.Pow[T],
		"precise.Probit": precise.Probit[T], "precise.Rcbrt": precise.Rcbrt[T], "precise.Remainder": precise.Remainder[T],
		"precise.Remquo": precise.Remquo[T], "precise.Round": precise.Round[T], "precise.Rsqrt": precise.Rsqrt[T],
		"precise.Scalb": precise.Scalb[T], "precise.Scalbn": precise.Scalbn[T], "precise.Signbit": precise.Signbit[T],
		"precise.Sin": precise.Sin[T], "precise.Sincos": precise.Sincos[T], "precise.Sinh": precise.Sinh[T],
		"precise.Sinpi": precise.Sinpi[T], "precise.Sqrt": precise.Sqrt[T], "precise.Tan": precise.Tan[T],
		"precise.Tanh": precise.Tanh[T], "precise.Tanpi": precise.Tanpi[T], "precise.Tgamma": precise.Tgamma[T],
		"precise.Trunc":      precise.Trunc[T],
		"precise.Fpclassify": func(x T) int32 { return int32(precise.Fpclassify(x)) },

		"cmath.Abs": cmath.Abs[T], "cmath.Acos": cmath.Acos[T], "cmath.Acosh": cmath.Acosh[T], "cmath.Add": cmath.Add[T],
		"cmath.AddReal": cmath.AddReal[T], "cmath.Arg": cmath.Arg[T], "cmath.Asin": cmath.Asin[T],
		"cmath.Asinh": cmath.Asinh[T], "cmath.Atan": cmath.Atan[T], "cmath.Atanh": cmath.Atanh[T],
		"cmath.Conj": cmath.Conj[T], "cmath.Cos": cmath.Cos[T], "cmath.Cosh": cmath.Cosh[T],
		"cmath.DivReal": cmath.DivReal[T], "cmath.Exp": cmath.Exp[T], "cmath.Log": cmath.Log[T],
		"cmath.Log10": cmath.Log10[T], "cmath.Mul": cmath.Mul[T],
		"cmath.MulAdd": cmath.MulAdd[T], "cmath.MulReal": cmath.MulReal[T], "cmath.MulRealAdd": cmath.MulRealAdd[T],
		"cmath.Neg": cmath.Neg[T], "cmath.Norm": cmath.Norm[T], "cmath.Polar": cmath.Polar[T], "cmath.Pow": cmath.Pow[T],
		"cmath.PowReal": cmath.PowReal[T], "cmath.Proj": cmath.Proj[T], "cmath.RealDiv": cmath.RealDiv[T],
		"cmath.RealSub": cmath.RealSub[T], "cmath.Recip": cmath.Recip[T], "cmath.Sin": cmath.Sin[T],
		"cmath.Sinh": cmath.Sinh[T], "cmath.Sqrt": cmath.Sqrt[T], "cmath.Sub": cmath.Sub[T],
		"cmath.SubReal": cmath.SubReal[T], "cmath.Tan": cmath.Tan[T], "cmath.Tanh": cmath.Tanh[T],

		"fast.Acos": fast.Acos, "fast.Asin": fast.Asin, "fast.Atan": fast.Atan, "fast.Atan2": fast.Atan2,
		"fast.Ceil": fast.Ceil, "fast.Cos": fast.Cos, "fast.Cosh": fast.Cosh, "fast.Exp": fast.Exp, "fast.Exp2": fast.Exp2,
		"fast.Fabs": fast.Fabs, "fast.Floor": fast.Floor, "fast.Fmax": fast.Fmax, "fast.Fmin": fast.Fmin,
		"fast.Fmod": fast.Fmod, "fast.Frexp": fast.Frexp, "fast.Isfinite": fast.Isfinite, "fast.Isinf": fast.Isinf,
		"fast.Isnan": fast.Isnan, "fast.Ldexp": fast.Ldexp, "fast.Log": fast.Log, "fast.Log10": fast.Log10,
		"fast.Log2": fast.Log2, "fast.Modf": fast.Modf, "fast.Pow": fast.Pow, "fast.Round": fast.Round,
		"fast.Rsqrt": fast.Rsqrt, "fast.Signbit": fast.Signbit, "fast.Sin": fast.Sin, "fast.Sincos": fast.Sincos,
		"fast.Sinh": fast.Sinh, "fast.Sqrt": fast.Sqrt, "fast.Tan": fast.Tan, "fast.Tanh": fast.Tanh,
		"fast.Trunc": fast.Trunc,

		"cfast.Abs": cfast.Abs, "cfast.Acos": cfast.Acos, "cfast.Acosh": cfast.Acosh, "cfast.Arg": cfast.Arg,
		"cfast.Asin": cfast.Asin, "cfast.Asinh": cfast.Asinh, "cfast.Atan": cfast.Atan, "cfast.Atanh": cfast.Atanh,
		"cfast.Cos": cfast.Cos, "cfast.Cosh": cfast.Cosh, "cfast.Div": cfast.Div, "cfast.Exp": cfast.Exp,
		"cfast.Log": cfast.Log, "cfast.Log10": cfast.Log10, "cfast.Mul": cfast.Mul, "cfast.Norm": cfast.Norm,
		"cfast.Polar": cfast.Polar, "cfast.Pow": cfast.Pow, "cfast.PowReal": cfast.PowReal, "cfast.Recip": cfast.Recip,
		"cfast.Sin": cfast.Sin, "cfast.Sinh": cfast.Sinh, "cfast.Sqrt": cfast.Sqrt, "cfast.Tan": cfast.Tan,
		"cfast.Tanh": cfast.Tanh,
	}
}
