// Package oracle says what the correctly rounded result of an operation is, by exact arithmetic in math/big. It is
// slow and plain on purpose, and takes nothing from the code that it judges but the names of the formats.
//
// Values are encodings, as in package fp. Where an operand is not finite the answer is never rounded, and comes from
// the CPU's float64.
package oracle

import (
	"fmt"
	"math"
	"math/big"

	"github.com/argand/argand/core/fp"
)

// Directed is a format with a way to round to it. A plain format rounds to nearest.
type Directed struct {
	Format   fp.Format
	Rounding fp.Rounding
}

// Target is what a result is rounded to.
type Target interface{ fp.Format | Directed }

// A layout is a format as its standard tabulates it.
type layout struct {
	precision   int
	minExponent int
	signBit     uint64
	largest     uint64
	nan         uint64 // without an infinity it follows largest; without a NaN it is −0
	overflow    uint64 // the magnitude that stands for an infinity
	unsigned    bool   // there is no −0
	rounding    fp.Rounding
}

var layouts = map[string]layout{
	"e4m3":     {4, -6, 0x80, 0x7e, 0x7f, 0x7f, false, 0},
	"e4m3fnuz": {4, -7, 0x80, 0x7f, 0x80, 0x80, true, 0},
	"e5m2fnuz": {3, -15, 0x80, 0x7f, 0x80, 0x80, true, 0},
	"e2m1fn":   {2, 0, 0x8, 0x7, 0x8, 0x7, false, 0},
	"e2m3fn":   {4, 0, 0x20, 0x1f, 0x20, 0x1f, false, 0},
	"e3m2fn":   {3, -2, 0x20, 0x1f, 0x20, 0x1f, false, 0},
	"e4m3ieee": likeIEEE(4, 3),
	"f16":      likeIEEE(5, 10),
	"bf16":     likeIEEE(8, 7),
	"tf32":     likeIEEE(8, 10),
	"f32":      likeIEEE(8, 23),
	"f64":      likeIEEE(11, 52),
}

func likeIEEE(exponentBits, fractionBits int) layout {
	inf := (uint64(1)<<exponentBits - 1) << fractionBits
	return layout{fractionBits + 1, 2 - 1<<(exponentBits-1), 1 << (exponentBits + fractionBits), inf - 1, inf + 1<<(fractionBits-1), inf, false, 0}
}

var layoutsByFormat = func() map[fp.Format]layout {
	all := map[fp.Format]layout{}
	for _, f := range fp.AllFormats() {
		l, found := layouts[f.String()]
		var exponentBits, fractionBits int
		if n, _ := fmt.Sscanf(f.String(), "e%dm%d", &exponentBits, &fractionBits); n == 2 && !found {
			l = likeIEEE(exponentBits, fractionBits)
		}
		all[f] = l
	}
	return all
}()

func layoutOf[F Target](f F) layout {
	directed, isDirected := any(f).(Directed)
	if !isDirected {
		directed.Format = any(f).(fp.Format)
	}
	l := layoutsByFormat[directed.Format]
	l.rounding = directed.Rounding
	return l
}

// Decode returns the value of an encoding.
func Decode[F Target](f F, x uint64) float64 {
	l := layoutOf(f)
	magnitude, hidden := x&^l.signBit, uint64(1)<<(l.precision-1)
	field, fraction := int(magnitude/hidden), magnitude%hidden
	var v float64
	switch {
	case magnitude == l.nan || magnitude > l.largest+1 || l.unsigned && x == l.nan:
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
func Encode[F Target](f F, v float64) uint64 {
	if math.IsNaN(v) {
		return layoutOf(f).nan
	}
	return Round(f, big.NewFloat(v))
}

// Round returns the encoding of x, rounded. An overflow keeps its sign if it can.
func Round[F Target](f F, x *big.Float) uint64 {
	l := layoutOf(f)
	magnitude := l.magnitudeOf(x)
	if l.rounding&fp.Saturate != 0 {
		magnitude = min(magnitude, l.largest)
	}
	if x.Signbit() && (magnitude != 0 || !l.unsigned) {
		return l.signBit | magnitude
	}
	return magnitude
}

func (l layout) magnitudeOf(x *big.Float) uint64 {
	direction := l.rounding &^ fp.Saturate
	outward := direction == fp.Up && !x.Signbit() || direction == fp.Down && x.Signbit()
	ceiling := l.overflow
	if direction != fp.Nearest && !outward && !x.IsInf() {
		ceiling = l.largest
	}
	exponent := max(x.MantExp(nil)-1, l.minExponent)
	if x.Sign() == 0 {
		return 0
	}
	if x.IsInf() || exponent > 1024 {
		return ceiling
	}

	steps := new(big.Float).SetMantExp(x, l.precision-1-exponent)
	whole, _ := steps.Abs(steps).Uint64()
	rest := steps.Sub(steps, new(big.Float).SetUint64(whole))
	if side := rest.Cmp(big.NewFloat(0.5)); outward && rest.Sign() > 0 || direction == fp.Nearest && (side > 0 || side == 0 && whole%2 == 1) {
		whole++
	}
	// Encodings count the values in order, and each binade passed holds 2^(precision−1) of them.
	return min(uint64(exponent-l.minExponent)<<(l.precision-1)+whole, ceiling)
}

// Ratio returns x/y rounded to the format, for a y that is not zero.
func Ratio[F Target](f F, x, y *big.Float) uint64 {
	// Every value and midpoint has fewer than 64 bits. So an inexact quotient, which lies strictly between the 64-bit one and
	// the next, rounds as anything else between those two does.
	q := new(big.Float).SetPrec(64).SetMode(big.ToZero).Quo(x, y)
	if q.Acc() != big.Exact {
		q = sum(f, q, new(big.Float).SetMantExp(q, -70))
	}
	return Round(f, q)
}

// exactBits holds any sum of products of float64s, which spans less than 2^2049 down to 2^−2148.
const exactBits = 4400

// sum and product are exact, and give a zero the sign that IEEE 754 does.
func sum[F Target](f F, x, y *big.Float) *big.Float {
	total := new(big.Float).SetPrec(exactBits).Add(x, y)
	if total.Sign() == 0 && x.Signbit() != y.Signbit() && layoutOf(f).rounding&^fp.Saturate == fp.Down {
		return big.NewFloat(math.Copysign(0, -1))
	}
	return total
}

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
