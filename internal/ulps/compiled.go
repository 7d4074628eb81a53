package ulps

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
)

type byFormat = map[fp.Format]evaluator

// compiled returns the kernel functions that are worth running as compiled Go: those that can be asked for billions of
// results. As a variable, the table would be linked into every program that imports package lab.
func compiled() map[string]byFormat {
	return map[string]byFormat{
		"precise.Acos":      unary(precise.Acos, precise.Acos),
		"precise.Acosh":     unary(precise.Acosh, precise.Acosh),
		"precise.Asin":      unary(precise.Asin, precise.Asin),
		"precise.Asinh":     unary(precise.Asinh, precise.Asinh),
		"precise.Atan":      unary(precise.Atan, precise.Atan),
		"precise.Atanh":     unary(precise.Atanh, precise.Atanh),
		"precise.Cbrt":      unary(precise.Cbrt, precise.Cbrt),
		"precise.Ceil":      unary(precise.Ceil, precise.Ceil),
		"precise.Cos":       unary(precise.Cos, precise.Cos),
		"precise.Cosh":      unary(precise.Cosh, precise.Cosh),
		"precise.Cospi":     unary(precise.Cospi, precise.Cospi),
		"precise.Erf":       unary(precise.Erf, precise.Erf),
		"precise.Erfc":      unary(precise.Erfc, precise.Erfc),
		"precise.Erfcinv":   unary(precise.Erfcinv, precise.Erfcinv),
		"precise.Erfinv":    unary(precise.Erfinv, precise.Erfinv),
		"precise.Exp":       unary(precise.Exp, precise.Exp),
		"precise.Exp10":     unary(precise.Exp10, precise.Exp10),
		"precise.Exp2":      unary(precise.Exp2, precise.Exp2),
		"precise.Expm1":     unary(precise.Expm1, precise.Expm1),
		"precise.Floor":     unary(precise.Floor, precise.Floor),
		"precise.Log":       unary(precise.Log, precise.Log),
		"precise.Log10":     unary(precise.Log10, precise.Log10),
		"precise.Log1p":     unary(precise.Log1p, precise.Log1p),
		"precise.Log2":      unary(precise.Log2, precise.Log2),
		"precise.Nearbyint": unary(precise.Nearbyint, precise.Nearbyint),
		"precise.Phi":       unary(precise.Phi, precise.Phi),
		"precise.Probit":    unary(precise.Probit, precise.Probit),
		"precise.Rcbrt":     unary(precise.Rcbrt, precise.Rcbrt),
		"precise.Round":     unary(precise.Round, precise.Round),
		"precise.Rsqrt":     unary(precise.Rsqrt, precise.Rsqrt),
		"precise.Sin":       unary(precise.Sin, precise.Sin),
		"precise.Sinh":      unary(precise.Sinh, precise.Sinh),
		"precise.Sinpi":     unary(precise.Sinpi, precise.Sinpi),
		"precise.Sqrt":      unary(precise.Sqrt, precise.Sqrt),
		"precise.Tan":       unary(precise.Tan, precise.Tan),
		"precise.Tanh":      unary(precise.Tanh, precise.Tanh),
		"precise.Tanpi":     unary(precise.Tanpi, precise.Tanpi),
		"precise.Tgamma":    unary(precise.Tgamma, precise.Tgamma),
		"precise.Trunc":     unary(precise.Trunc, precise.Trunc),
		"precise.Atan2":     binary(precise.Atan2, precise.Atan2),
		"precise.Hypot":     binary(precise.Hypot, precise.Hypot),
		"precise.Pow":       binary(precise.Pow, precise.Pow),
		"precise.Sincos":    {fp.F32: twoResults(precise.Sincos[float32]), fp.F64: twoResults(precise.Sincos[float64])},
		"precise.Lgamma":    unary(logGamma, logGamma),
	}
}

func logGamma[T fp.Float](x T) T {
	value, _ := precise.Lgamma(x)
	return value
}

func unary(f32 func(x float32) float32, f64 func(x float64) float64) byFormat {
	return byFormat{fp.F32: oneArgument(f32), fp.F64: oneArgument(f64)}
}

func binary(f32 func(x, y float32) float32, f64 func(x, y float64) float64) byFormat {
	return byFormat{fp.F32: twoArguments(f32), fp.F64: twoArguments(f64)}
}

func oneArgument[T fp.Float](f func(x T) T) evaluator {
	return func(_ context.Context, in, out [][]uint64) error {
		for row, x := range in[0] {
			out[0][row] = fp.Bits(f(fp.FromBits[T](x)))
		}
		return nil
	}
}

func twoArguments[T fp.Float](f func(x, y T) T) evaluator {
	return func(_ context.Context, in, out [][]uint64) error {
		for row, x := range in[0] {
			out[0][row] = fp.Bits(f(fp.FromBits[T](x), fp.FromBits[T](in[1][row])))
		}
		return nil
	}
}

func twoResults[T fp.Float](f func(x T) (first, second T)) evaluator {
	return func(_ context.Context, in, out [][]uint64) error {
		for row, x := range in[0] {
			first, second := f(fp.FromBits[T](x))
			out[0][row], out[1][row] = fp.Bits(first), fp.Bits(second)
		}
		return nil
	}
}
