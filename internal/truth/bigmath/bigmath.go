// Package bigmath says what the true value of a function is, by textbook series in math/big. Like package oracle it is
// slow and plain on purpose, and shares nothing with the code that it judges. Unlike MPFR it runs in WebAssembly.
package bigmath

import (
	"math"
	"math/big"
)

// A Function takes finite arguments, a complex one as two, and returns its real results and the parts of its complex
// ones, or nil where it has no value. Each is good to 90 bits, or else is far outside the range of float64, as the true
// one is. The sign of a zero result means nothing.
type Function func(args ...float64) []*big.Float

// Lookup finds a function by its name in package functions.
func Lookup(name string) (Function, bool) {
	if f, found := algebraic()[name]; found {
		return f.at(exactBits, exactBits), true
	}
	// Rounding the noise away makes a result that should be exact, such as 3², exact.
	const trustedBits = 120
	f, found := transcendental()[name]
	return f.at(workingBits, trustedBits), found
}

type formula func(x []number) []number

func (f formula) at(argumentBits, resultBits uint) Function {
	return func(args ...float64) (results []*big.Float) {
		defer func() {
			if failure := recover(); failure != nil {
				if _, isNaN := failure.(big.ErrNaN); !isNaN {
					panic(failure)
				}
			}
		}()
		numbers := make([]number, len(args))
		for i, arg := range args {
			numbers[i] = of(arg).to(argumentBits)
		}
		for _, result := range f(numbers) {
			results = append(results, result.to(resultBits).Float)
		}
		return results
	}
}

func unary(f func(x number) number) formula {
	return func(x []number) []number { return []number{f(x[0])} }
}

func binary(f func(x, y number) number) formula {
	return func(x []number) []number { return []number{f(x[0], x[1])} }
}

func toPoint(f func(x []number) point) formula {
	return func(x []number) []number {
		z := f(x)
		return []number{z.re, z.im}
	}
}

func pointAt(x []number, i int) point { return point{x[i], x[i+1]} }

func onPoint(f func(z point) point) formula {
	return toPoint(func(x []number) point { return f(pointAt(x, 0)) })
}

func onPoints(f func(z, w point) point) formula {
	return toPoint(func(x []number) point { return f(pointAt(x, 0), pointAt(x, 2)) })
}

func withReal(f func(z point, x number) point) formula {
	return toPoint(func(x []number) point { return f(pointAt(x, 0), x[2]) })
}

// rotated makes f(iz)/i, which takes sinh to sin, and asin to asinh.
func rotated(f func(z point) point) formula {
	return onPoint(func(z point) point { return f(z.timesI()).overI() })
}

// circular makes the sine, the cosine or the tangent of a function that gives the first two.
func circular(both func(x number) (sin, cos number), choose func(sin, cos number) number) formula {
	return unary(func(x number) number { return choose(both(x)) })
}

func first(x, _ number) number  { return x }
func second(_, y number) number { return y }

// The tables are functions so that a program that looks nothing up does not link them.
func transcendental() map[string]formula {
	return map[string]formula{
		"exp":   unary(exp),
		"exp2":  unary(func(x number) number { return exp(x.mul(ln2())) }),
		"exp10": unary(func(x number) number { return exp(x.mul(ln10())) }),
		"expm1": unary(expm1),
		"log":   unary(log),
		"log2":  unary(func(x number) number { return log(x).div(ln2()) }),
		"log10": unary(func(x number) number { return log(x).div(ln10()) }),
		"log1p": unary(log1p),
		"pow":   binary(pow),
		"sqrt":  unary(number.sqrt),
		"rsqrt": unary(func(x number) number { return one.div(x.sqrt()) }),
		"cbrt":  unary(cbrt),
		"rcbrt": unary(func(x number) number { return one.div(cbrt(x)) }),
		"hypot": binary(hypot),

		"sin":   circular(sincos, first),
		"cos":   circular(sincos, second),
		"tan":   circular(sincos, number.div),
		"sinpi": circular(sincospi, first),
		"cospi": circular(sincospi, second),
		"tanpi": circular(sincospi, number.div),
		"sincos": func(x []number) []number {
			sin, cos := sincos(x[0])
			return []number{sin, cos}
		},
		"asin":  unary(func(x number) number { return atan2(x, cathetus(x)) }),
		"acos":  unary(func(x number) number { return atan2(cathetus(x), x) }),
		"atan":  unary(atan),
		"atan2": binary(atan2),
		"sinh":  unary(sinh),
		"cosh":  unary(cosh),
		"tanh":  unary(func(x number) number { return sinh(x).div(cosh(x)) }),
		"asinh": unary(asinh),
		"acosh": unary(acosh),
		"atanh": unary(atanh),

		"erf":     unary(erf),
		"erfc":    unary(erfc),
		"erfinv":  unary(erfinv),
		"erfcinv": unary(erfcinv),
		"phi":     unary(func(x number) number { return erfc(x.neg().div(two.sqrt())).scale(-1) }),
		"probit":  unary(func(x number) number { return erfcinv(x.scale(1)).mul(two.sqrt()).neg() }),
		"lgamma":  unary(lgamma),
		"tgamma":  unary(tgamma),

		"cabs":      binary(hypot),
		"carg":      binary(func(re, im number) number { return atan2(im, re) }),
		"cpolar":    toPoint(func(x []number) point { return polar(x[0], x[1]) }),
		"cexp":      onPoint(cexp),
		"clog":      onPoint(clog),
		"clog10":    onPoint(func(z point) point { return clog(z).over(ln10()) }),
		"csqrt":     onPoint(csqrt),
		"clog1p":    onPoint(clog1p),
		"cexpm1":    onPoint(cexpm1),
		"crsqrt":    onPoint(func(z point) point { return csqrt(z).conj().over(hypot(z.re, z.im)) }),
		"cpow":      onPoints(cpow),
		"cpow_real": withReal(func(z point, x number) point { return cpow(z, point{x, zero}) }),
		"csinh":     onPoint(csinh),
		"ccosh":     onPoint(ccosh),
		"ctanh":     onPoint(ctanh),
		"csin":      rotated(csinh),
		"ccos":      onPoint(func(z point) point { return ccosh(z.timesI()) }),
		"ctan":      rotated(ctanh),
		"casin":     onPoint(casin),
		"cacos":     onPoint(cacos),
		"catan":     rotated(catanh),
		"casinh":    rotated(casin),
		"cacosh":    onPoint(cacosh),
		"catanh":    onPoint(catanh),
	}
}

func same(x []number) []number { return x }

// inFloat64 makes a formula of one of Go's functions that round nothing.
func inFloat64(f func(x float64) float64) formula {
	return unary(func(x number) number { return of(f(x.float())) })
}

func inFloat64s(f func(x, y float64) float64) formula {
	return binary(func(x, y number) number { return of(f(x.float(), y.float())) })
}

func scalb(x, n number) number {
	if !n.IsInt() {
		return undefined()
	}
	return x.scale(int(max(-farOut.float(), min(n.float(), farOut.float()))))
}

// algebraic functions are exact, but for one division at the end.
func algebraic() map[string]formula {
	return map[string]formula{
		"add": binary(number.add), "sub": binary(number.sub), "mul": binary(number.mul), "div": binary(number.div),
		"neg": unary(number.neg), "fabs": unary(number.abs), "copysign": binary(number.withSignOf),
		"ldexp": binary(scalb), "scalbn": binary(scalb), "scalb": binary(scalb),
		"from_f32": same, "to_f32": same, "cfrom_f32": same, "cto_f32": same, "cmplx": same, "cproj": same,

		"ceil": inFloat64(math.Ceil), "floor": inFloat64(math.Floor), "trunc": inFloat64(math.Trunc),
		"round": inFloat64(math.Round), "nearbyint": inFloat64(math.RoundToEven), "logb": inFloat64(math.Logb),
		"fmax": inFloat64s(math.Max), "fmin": inFloat64s(math.Min),
		"fmod": inFloat64s(math.Mod), "remainder": inFloat64s(math.Remainder), "remquo": inFloat64s(math.Remainder),

		"fma":   func(x []number) []number { return []number{x[0].mul(x[1]).add(x[2])} },
		"fdim":  binary(func(x, y number) number { return x.sub(of(min(x.float(), y.float()))) }),
		"frexp": unary(func(x number) number { return x.scale(-x.exponent()) }),
		"modf": func(x []number) []number {
			whole := of(math.Trunc(x[0].float()))
			return []number{x[0].sub(whole), whole}
		},

		"creal": binary(first), "cimag": binary(second), "cneg": onPoint(point.neg), "conj": onPoint(point.conj),
		"cadd": onPoints(point.add), "cmul": onPoints(point.mul), "cmul_accurate": onPoints(point.mul), "cdiv": onPoints(point.div),
		"cadd_real": withReal(point.plus), "cmul_real": withReal(point.times), "cdiv_real": withReal(point.over),

		"cnorm":        binary(func(re, im number) number { return point{re, im}.norm() }),
		"crecip":       onPoint(point{one, zero}.div),
		"csub":         onPoints(func(z, w point) point { return z.add(w.neg()) }),
		"csub_real":    withReal(func(z point, x number) point { return z.plus(x.neg()) }),
		"real_csub":    toPoint(func(x []number) point { return pointAt(x, 1).neg().plus(x[0]) }),
		"real_cdiv":    toPoint(func(x []number) point { return point{x[0], zero}.div(pointAt(x, 1)) }),
		"cmuladd":      toPoint(func(x []number) point { return pointAt(x, 0).mul(pointAt(x, 2)).add(pointAt(x, 4)) }),
		"cmuladd_real": toPoint(func(x []number) point { return pointAt(x, 0).times(x[2]).add(pointAt(x, 3)) }),
	}
}
