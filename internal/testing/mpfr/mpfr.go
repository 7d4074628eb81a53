// Package mpfr gives tests correctly rounded references from the GNU MPFR and MPC libraries, loaded at run time.
package mpfr

import (
	"fmt"
	"sync"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/testenv"
)

var loadOnce = sync.OnceValue(load)

// Require loads the libraries. Without them it fails the test in CI, and elsewhere skips it.
func Require(t testing.TB) {
	t.Helper()
	if err := loadOnce(); err != nil {
		testenv.Missing(t, fmt.Errorf("MPFR 4.2 and MPC 1.3 are needed (apt-get install libmpfr6 libmpc3): %w", err))
	}
}

// Real returns the value of a real function, after Require. The name is C's ("log1p", "atan2", "tgamma", "sinpi",
// "rsqrt"), one of "add", "sub", "mul" and "div", or a key of composites. It may be called concurrently.
func Real(name string, args ...float64) Value {
	var w workspace
	defer w.free()
	operands := make([]number, len(args))
	for i, arg := range args {
		operands[i] = w.float(arg)
	}
	result := w.number(valueBits)
	if composite, ok := composites[name]; ok {
		return result.value(composite(&w, result, operands))
	}
	if own, ok := mpfrNames[name]; ok {
		name = own
	}
	return result.value(result.set(name, towardZero, operands...))
}

// Minus returns f(x) − head, where f is one of MPFR's own functions: the tail that head would need to be exact.
func Minus(head float64, f string, x float64) float64 {
	var w workspace
	defer w.free()
	return w.valueOf("sub", w.apply(f, w.float(x)), w.float(head)).Round(fp.F64)
}

// Complex returns the parts of a complex function, after Require. The name is MPC's: "sqrt", "log10", "pow", "mul",
// "fma"; or a key of complexComposites. MPC can take seconds where an operand's parts are hundreds of binades apart, or huge.
func Complex(name string, args ...complex128) (re, im Value) {
	var w workspace
	defer w.free()
	result := w.complex(valueBits)
	addresses := []uintptr{result.address()}
	for _, arg := range args {
		operand := w.complex(valueBits)
		setFloat(operand.re, real(arg))
		setFloat(operand.im, imag(arg))
		if composite, ok := complexComposites[name]; ok {
			return composite(&w, operand)
		}
		addresses = append(addresses, operand.address())
	}
	// MPC packs both parts' rounding modes into one integer, and both ternary values into another.
	ternary := call("mpc_"+name, append(addresses, towardZero|towardZero<<4)...)
	return result.re.value(ternary&3 != 0), result.im.value(ternary>>2&3 != 0)
}

// mpfrNames holds the functions that MPFR does not call by their C names.
var mpfrNames = map[string]string{
	"tgamma": "gamma", "fabs": "abs", "fdim": "dim", "fmax": "max", "fmin": "min",
	"ceil": "rint_ceil", "floor": "rint_floor", "trunc": "rint_trunc", "round": "rint_round", "nearbyint": "rint_roundeven",
}
