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

// exactBits holds any sum of products of float64 values.
const exactBits = 4400

// complexComposites holds the functions of one finite argument that MPC lacks.
var complexComposites = map[string]func(w *workspace, z complexNumber) (re, im Value){
	"log1p": func(w *workspace, z complexNumber) (re, im Value) {
		// |1 + z|² − 1 is x·(x + 2) + y².
		excess := w.applyTo(exactBits, "fmma", z.re, w.applyTo(exactBits, "add", z.re, w.float(2)), z.im, z.im)
		if z.re.exponent == exponentOfZero && z.im.exponent == exponentOfZero {
			excess = z.re // as the real function keeps the sign of a zero
		}
		return w.valueOf("div", w.apply("log1p", excess), w.float(2)), w.valueOf("atan2", z.im, w.applyTo(exactBits, "add", z.re, w.float(1)))
	},
	"expm1": func(w *workspace, z complexNumber) (re, im Value) {
		im = w.valueOf("mul", w.apply("exp", z.re), w.apply("sin", z.im))
		if z.im.exponent == exponentOfZero {
			return w.valueOf("expm1", z.re), im
		}
		// The real part is not zero, so enough bits show it.
		for bits := uintptr(workingBits); ; bits *= 2 {
			re = w.valueOf("fms", w.applyTo(bits, "exp", z.re), w.applyTo(bits, "cos", z.im), w.float(1))
			if re.significand != 0 && re.exponent > 2*valueBits-int(bits) {
				return re, im
			}
		}
	},
	"rsqrt": func(w *workspace, z complexNumber) (re, im Value) {
		root, modulus := w.complex(workingBits), w.apply("hypot", z.re, z.im)
		call("mpc_sqrt", root.address(), z.address(), toNearest)
		if modulus.exponent == exponentOfZero {
			return Value{special: math.Inf(1)}, w.valueOf("neg", root.im)
		}
		return w.valueOf("div", root.re, modulus), w.valueOf("div", w.apply("neg", root.im), modulus)
	},
}

// valueOf returns the Value of an MPFR function.
func (w *workspace) valueOf(name string, args ...number) Value {
	result := w.number(valueBits)
	return result.value(result.set(name, towardZero, args...))
}

// apply returns an MPFR function's value at the working precision.
func (w *workspace) apply(name string, args ...number) number {
	return w.applyTo(workingBits, name, args...)
}

func (w *workspace) applyTo(bits uintptr, name string, args ...number) number {
	result := w.number(bits)
	result.set(name, toNearest, args...)
	return result
}
