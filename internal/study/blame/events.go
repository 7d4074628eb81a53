// Package blame finds the operation that spoiled a formula's value at one point, and says whether the formula or the
// problem is at fault. It asks the reference what the value would be if some operations were exact and others as computed.
package blame

import (
	"fmt"
	"math"
	"math/big"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
)

// The events: what an operation can do beyond an ordinary rounding.
const (
	Overflow      = "overflow"
	Underflow     = "underflow"
	Cancellation  = "cancellation"
	Invalid       = "invalid"
	Magnification = "magnification" // of an operand's error, by a function that is steep there
	BranchCut     = "branch cut"
	Jump          = "jump"       // a comparison, or a function such as floor, goes the other way
	Inaccuracy    = "inaccuracy" // of a scheme, or of the fast tier
)

// Verb returns an event as what an operation does.
func Verb(event string) string {
	return map[string]string{
		Overflow: "overflows", Underflow: "underflows", Cancellation: "cancels", Invalid: "fails", Magnification: "magnifies an error",
		BranchCut: "is on the wrong side of its branch cut", Jump: "goes the other way", Inaccuracy: "is inaccurate",
	}[event]
}

// Roughly writes a number to three digits.
func Roughly(x *big.Float) string {
	// Decimals take long to find at a huge exponent.
	if exponent := x.MantExp(nil); max(exponent, -exponent) > 1<<15 || x.IsInf() {
		return "a number far outside every format"
	}
	return x.Text('g', 3)
}

// Factor writes a gain or a condition number to two digits.
func Factor(x float64) string {
	if x >= math.MaxFloat64 {
		return "more than 1e+308"
	}
	return fmt.Sprintf("%.2g", x)
}

// OutOfRange describes the overflow or the underflow, if any, in which an exact result became a value of a format.
func OutOfRange(f fp.Format, value uint64, exact *big.Float, flushes bool) (event, note string) {
	switch nearly, _ := exact.Float64(); {
	case f.Abs(value) == f.Max() && f.Overflows(nearly):
		return Overflow, fmt.Sprintf("%s is beyond the largest %v, %s, and stops there", Roughly(exact), f, numeral.Brief(f, f.Max()))
	case !f.IsFinite(value) && !f.HasInfinity():
		return Overflow, fmt.Sprintf("%s is beyond the largest %v, %s, and in %v an overflow is a NaN", Roughly(exact), f, numeral.Brief(f, f.Max()), f)
	case !f.IsFinite(value):
		return Overflow, fmt.Sprintf("%s is beyond the largest %v, %s", Roughly(exact), f, numeral.Brief(f, f.Max()))
	case f.IsNormal(value) || exact.Cmp(big.NewFloat(f.Float64(value))) == 0:
		return "", ""
	case f.IsZero(value) && flushes:
		return Underflow, fmt.Sprintf("%s is below the smallest normal %v, %s, and is flushed to zero", Roughly(exact), f, numeral.Brief(f, f.MinNormal()))
	case f.IsZero(value):
		return Underflow, fmt.Sprintf("%s is below the smallest %v, %s, and becomes zero", Roughly(exact), f, numeral.Brief(f, 1))
	case f.Abs(value) == 1 && math.Abs(nearly) <= f.Float64(1)/2:
		return Underflow, fmt.Sprintf("%s is below the smallest %v, %s, and is rounded to that", Roughly(exact), f, numeral.Brief(f, 1))
	}
	kept := f.Exponent(value) - f.Exponent(1) + 1
	return Underflow, fmt.Sprintf("%s is subnormal in %v, and keeps %d of %d bits", Roughly(exact), f, kept, f.Precision())
}
