package mpfr

import (
	"math/big"
	"runtime"
	"unsafe"
)

// A Calculator chains MPFR's and MPC's functions at any precision, rounding to nearest, with exponents up to 2^62. It must be
// closed by the goroutine that made it, which frees its numbers.
type Calculator struct {
	// Bits is the precision of the next result.
	Bits int
	w    workspace
}

// A Number is a value of a Calculator.
type Number struct{ n number }

// NewCalculator returns a calculator, after Require.
func NewCalculator(bits int) *Calculator {
	runtime.LockOSThread() // MPFR keeps its range and its flags for each thread
	setRange(1<<62 - 1)
	call("mpfr_clear_flags")
	return &Calculator{Bits: bits}
}

// Close frees the calculator's numbers.
func (c *Calculator) Close() {
	c.w.free()
	setRange(1<<30 - 1)
	runtime.UnlockOSThread()
}

func setRange(exponent int64) {
	call("mpfr_set_emax", uintptr(exponent))
	call("mpfr_set_emin", uintptr(-exponent))
}

// LeftRange reports whether any result so far has overflowed or underflowed.
func (c *Calculator) LeftRange() bool { return call("mpfr_overflow_p")|call("mpfr_underflow_p") != 0 }

// HasRounded reports whether any result was inexact since it was last called.
func (c *Calculator) HasRounded() bool {
	defer call("mpfr_clear_inexflag")
	return call("mpfr_inexflag_p") != 0
}

// Float returns x.
func (c *Calculator) Float(x float64) Number { return Number{c.w.float(x)} }

// Real returns the value of a function by its name in C or in MPFR, such as "log1p", "fmma" or "const_pi".
func (c *Calculator) Real(name string, args ...Number) Number {
	operands := make([]number, len(args))
	for i, arg := range args {
		operands[i] = arg.n
	}
	if own, ok := mpfrNames[name]; ok {
		name = own
	}
	if name == "lgamma" {
		result := c.w.number(uintptr(c.Bits))
		call("mpfr_lgamma", result.address(), c.w.allocate().address(), operands[0].address(), toNearest)
		return Number{result}
	}
	return Number{c.w.applyTo(uintptr(c.Bits), name, operands...)}
}

// Holds returns the value of one of MPFR's predicates, such as "less_p" or "integer_p".
func (c *Calculator) Holds(name string, args ...Number) bool {
	var addresses []uintptr
	for _, arg := range args {
		addresses = append(addresses, arg.n.address())
	}
	return call("mpfr_"+name, addresses...) != 0
}

// Complex returns the value of a function by its name in MPC.
func (c *Calculator) Complex(name string, args ...[2]Number) [2]Number {
	result := c.w.complex(uintptr(c.Bits))
	addresses := []uintptr{result.address()}
	for _, arg := range args {
		operand := c.w.complex(uintptr(max(arg[0].n.precision, arg[1].n.precision)))
		operand.re.set("set", toNearest, arg[0].n)
		operand.im.set("set", toNearest, arg[1].n)
		addresses = append(addresses, operand.address())
	}
	call("mpc_"+name, append(addresses, toNearest)...)
	return [2]Number{{result.re}, {result.im}}
}

// Exponent returns the e for which 2^(e−1) ≤ |x| < 2^e, and 0 if there is none.
func (x Number) Exponent() int64 {
	if x.n.exponent <= exponentOfInf {
		return 0
	}
	return x.n.exponent
}

// Big returns x, or nil for a NaN. An exponent beyond ±limit is cut back to that.
func (x Number) Big(limit int64) *big.Float {
	result := new(big.Float)
	switch x.n.exponent {
	case exponentOfNaN:
		return nil
	case exponentOfInf:
		result.SetInf(false)
	case exponentOfZero:
	default:
		limbs := unsafe.Slice((*big.Word)(unsafe.Pointer(x.n.limbs)), (x.n.precision+63)/64)
		result.SetInt(new(big.Int).SetBits(limbs))
		result.SetMantExp(result, int(max(-limit, min(x.n.exponent, limit)))-64*len(limbs))
	}
	if x.n.sign < 0 {
		result.Neg(result)
	}
	return result
}
