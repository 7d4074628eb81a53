package mpfr

import "math"

// workingBits is the precision of a composite's intermediate results.
const workingBits = 256

// composites holds the functions that are not one plain call of MPFR. Each sets result, rounding toward zero, and
// reports whether that was inexact.
var composites = map[string]func(w *workspace, result number, args []number) (inexact bool){
	"rcos": func(w *workspace, result number, args []number) bool {
		return result.set("mul", towardZero, args[0], w.apply("cos", args[1]))
	},
	"rsin": func(w *workspace, result number, args []number) bool {
		return result.set("mul", towardZero, args[0], w.apply("sin", args[1]))
	},
	"rcbrt": func(w *workspace, result number, args []number) bool {
		return result.set("div", towardZero, w.float(1), w.apply("cbrt", args[0]))
	},
	// MPFR takes the reciprocal root of −0 to be +∞, where IEEE 754 and C have −∞.
	"rsqrt": func(w *workspace, result number, args []number) bool {
		return result.set("div", towardZero, w.float(1), w.apply("sqrt", args[0]))
	},
	"scalb": func(w *workspace, result number, args []number) bool {
		// A fractional power has no value. Any other is clamped, so that MPFR's own range does not round it.
		power := args[1]
		if power.exponent != exponentOfInf {
			if w.apply("frac", power).exponent != exponentOfZero {
				return result.set("set", towardZero, w.float(math.NaN()))
			}
			power = w.apply("max", w.apply("min", power, w.float(1e4)), w.float(-1e4))
		}
		return result.set("mul", towardZero, args[0], w.apply("exp2", power))
	},
	"phi": func(w *workspace, result number, args []number) bool {
		z := w.apply("div", w.apply("neg", args[0]), w.apply("sqrt", w.float(2)))
		return result.set("div", towardZero, w.errorFunction("erfc", z), w.float(2))
	},
	"erfinv": func(w *workspace, result number, args []number) bool {
		return result.set("set", towardZero, w.erfinv(w.rounded(args[0])))
	},
	"erfcinv": func(w *workspace, result number, args []number) bool {
		return result.set("set", towardZero, w.erfcinv(w.rounded(args[0])))
	},
	"probit": func(w *workspace, result number, args []number) bool {
		// Taking it from zero, where a negation would do, makes probit ½ a +0.
		z := w.apply("sub", w.float(0), w.erfcinv(2*w.rounded(args[0])))
		return result.set("mul", towardZero, z, w.apply("sqrt", w.float(2)))
	},
	"lgamma": func(w *workspace, result number, args []number) bool {
		sign := w.allocate()
		return call("mpfr_lgamma", result.address(), sign.address(), args[0].address(), towardZero) != 0
	},
}

// apply returns an MPFR function's value at the working precision.
func (w *workspace) apply(name string, args ...number) number {
	result := w.number(workingBits)
	result.set(name, toNearest, args...)
	return result
}
