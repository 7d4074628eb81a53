// Package oracle says what the correctly rounded result of an operation is, by exact arithmetic in math/big. It is
// slow and plain on purpose, and takes nothing from the code that it judges but the names of the formats.
//
// Values are encodings, as in package fp. Where an operand is not finite the answer is never rounded, and comes from
// the CPU's float64.
package oracle

import (
	"math"
	"math/big"

	"github.com/argand/argand/core/fp"
)

// A layout is a format as its standard tabulates it.
type layout struct {
	precision   int
	minExponent int
	signBit     uint64
	largest     uint64
	nan         uint64 // in e4m3 it follows largest, where the others have their infinity
}

var layouts = map[fp.Format]layout{
	fp.E4M3: {4, -6, 0x80, 0x7e, 0x7f},
	fp.E5M2: {3, -14, 0x80, 0x7b, 0x7e},
	fp.F16:  {11, -14, 0x8000, 0x7bff, 0x7e00},
	fp.BF16: {8, -126, 0x8000, 0x7f7f, 0x7fc0},
	fp.F32:  {24, -126, 0x8000_0000, 0x7f7f_ffff, 0x7fc0_0000},
	fp.F64:  {53, -1022, 0x8000_0000_0000_0000, 0x7fef_ffff_ffff_ffff, 0x7ff8_0000_0000_0000},
}

// Decode returns the value of an encoding.
func Decode(f fp.Format, x uint64) float64 {
	l := layouts[f]
	magnitude, hidden := x&^l.signBit, uint64(1)<<(l.precision-1)
	field, fraction := int(magnitude/hidden), magnitude%hidden
	var v float64
	switch {
	case magnitude == l.nan || magnitude > l.largest+1:
		v = math.NaN()
	case magnitude > l.largest:
		v = math.Inf(1)
	case field == 0:
		v = math.Ldexp(float64(fraction), l.minExponent-l.precision+1)
	default:
		v = math.Ldexp(float64(hidden+fraction), l.minExponent+field-l.precision)
	}
	if x != magnitude {
		return math.Copysign(v, -1)
	}
	return v
}

// Encode returns v rounded to the format.
func Encode(f fp.Format, v float64) uint64 {
	if math.IsNaN(v) {
		return layouts[f].nan
	}
	return Round(f, big.NewFloat(v))
}

// Round returns the encoding nearest to x, the even one at a tie. An overflow keeps its sign, in e4m3 too.
func Round(f fp.Format, x *big.Float) uint64 {
	l := layouts[f]
	var sign uint64
	if x.Signbit() {
		sign = l.signBit
	}
	exponent := max(x.MantExp(nil)-1, l.minExponent)
	if x.Sign() == 0 {
		return sign
	}
	if x.IsInf() || exponent > 1024 {
		return sign | (l.largest + 1)
	}

	steps := new(big.Float).SetMantExp(x, l.precision-1-exponent)
	whole, _ := steps.Abs(steps).Uint64()
	rest := steps.Sub(steps, new(big.Float).SetUint64(whole))
	if side := rest.Cmp(big.NewFloat(0.5)); side > 0 || side == 0 && whole%2 == 1 {
		whole++
	}
	// Encodings count the values in order, and each binade passed holds 2^(precision−1) of them.
	return sign | min(uint64(exponent-l.minExponent)<<(l.precision-1)+whole, l.largest+1)
}

// Ratio returns x/y rounded to the format, for a y that is not zero.
func Ratio(f fp.Format, x, y *big.Float) uint64 {
	// Every midpoint has fewer than 64 bits. So an inexact quotient, which lies strictly between the 64-bit one and the
	// next, rounds as anything else between those two does.
	q := new(big.Float).SetPrec(64).SetMode(big.ToZero).Quo(x, y)
	if q.Acc() != big.Exact {
		q = sum(q, new(big.Float).SetMantExp(q, -70))
	}
	return Round(f, q)
}

// exactBits holds any sum of products of float64s, which spans less than 2^2049 down to 2^−2148.
const exactBits = 4400

// sum and product are exact, and give a zero the sign that IEEE 754 does.
func sum(x, y *big.Float) *big.Float { return new(big.Float).SetPrec(exactBits).Add(x, y) }

func product(x, y float64) *big.Float {
	return new(big.Float).SetPrec(128).Mul(big.NewFloat(x), big.NewFloat(y))
}

func finite(values ...float64) bool {
	for _, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}
