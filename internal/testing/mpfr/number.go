package mpfr

import (
	"math"
	"unsafe"
)

// MPFR's rounding modes.
const (
	toNearest  = 0
	towardZero = 1
)

// The exponents by which MPFR marks the numbers that have no significand.
const (
	exponentOfZero = math.MinInt64 + 1
	exponentOfNaN  = math.MinInt64 + 2
	exponentOfInf  = math.MinInt64 + 3
)

// header is mpfr_t on a 64-bit Unix. An mpc_t is two of them.
type header struct {
	precision int64
	sign      int32
	exponent  int64
	limbs     *uint64
}

type number struct{ *header }

type complexNumber struct{ re, im number }

func (n number) address() uintptr { return uintptr(unsafe.Pointer(n.header)) }

func (z complexNumber) address() uintptr { return z.re.address() }

// set makes n the value of an MPFR function, and reports whether it was rounded.
func (n number) set(name string, mode uintptr, args ...number) (inexact bool) {
	addresses := []uintptr{n.address()}
	for _, arg := range args {
		addresses = append(addresses, arg.address())
	}
	return call("mpfr_"+name, append(addresses, mode)...) != 0
}

// value reads a number of valueBits that was rounded toward zero.
func (n number) value(inexact bool) Value {
	sign := float64(n.sign)
	switch n.exponent {
	case exponentOfNaN:
		return Value{special: math.NaN()}
	case exponentOfInf:
		return Value{special: math.Inf(int(n.sign))}
	case exponentOfZero:
		return Value{special: math.Copysign(0, sign)}
	}
	significand := *n.limbs
	if inexact {
		significand |= 1
	}
	return Value{sign: sign, significand: significand, exponent: int(n.exponent) - 1}
}

// A workspace owns the numbers of one evaluation. It also keeps their headers alive, and on the heap, while C holds
// their addresses.
type workspace struct{ headers []*[2]header }

func (w *workspace) allocate() number {
	w.headers = append(w.headers, new([2]header))
	return number{&w.headers[len(w.headers)-1][0]}
}

func (w *workspace) number(bits uintptr) number {
	n := w.allocate()
	call("mpfr_init2", n.address(), bits)
	return n
}

func (w *workspace) float(x float64) number {
	n := w.number(valueBits)
	setFloat(n, x)
	return n
}

func (w *workspace) complex(bits uintptr) complexNumber {
	re := w.allocate()
	call("mpc_init2", re.address(), bits)
	return complexNumber{re, number{&w.headers[len(w.headers)-1][1]}}
}

func (w *workspace) free() {
	for _, parts := range w.headers {
		for i := range parts {
			if parts[i].limbs != nil {
				call("mpfr_clear", number{&parts[i]}.address())
			}
		}
	}
}
