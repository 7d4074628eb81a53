package mpfr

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
