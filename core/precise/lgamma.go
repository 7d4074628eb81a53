//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Lgamma returns ln|Γ(x)| and the sign of Γ(x), 1 or −1. The value is within 2 steps, also next to each of its zeros:
// 1, 2, and two in every unit below −2. It is +∞ for ±0, a negative integer or ±∞. The sign of those and of a NaN is 1,
// but for −0.
func Lgamma[T fp.Float](x T) (value T, sign int32) {
	if fp.IsF64[T]() {
		wide, sign := lgamma(float64(x))
		return T(wide), sign
	}
	narrow, sign := lgamma(float32(x))
	return T(narrow), sign
}

// lgamma takes a negative x to −ln|1/Γ(x)|, by the recurrence. That logarithm errs by 0.8u, and the reciprocal by
// 2^−16·u, which is 0.25u of a result of 2^−14; smaller results come from lgammaNearZero. Past the recurrence's limit it
// is −ln Γ(|x|) − ln|x·sin(πx)/π|, where the result is at least 6, and the terms err by an absolute 7u at most.
func lgamma[T fp.Float](x T) (value T, sign int32) {
	sign = 1
	if !isPositiveFinite(x) {
		if fp.SignBit(x) && elementary.Below(x, poleLimit) {
			x, sign = fp.Abs(x), -1
		}
		switch {
		case fp.IsNaN(x):
			return fp.NaN[T](), sign
		case isInteger(x):
			return fp.Inf[T](), sign
		}
	} else if x == 1 || x == 2 {
		return 0, sign
	}

	var direct, divisor pair.Pair[T]
	var scale int32
	byRecurrence := fp.SignBit(x) && elementary.Below(x, recurrenceLimit[T]())
	if !byRecurrence {
		direct, scale = lgammaOfPositive(fp.Abs(x))
	}
	switch {
	case scale != 0:
		return fp.Scale(direct.Value(), scale), sign
	case !fp.SignBit(x):
		return direct.Value(), sign
	case byRecurrence:
		_, divisor = gammaQuotient(x, int32(len(reciprocalGammaTerms64)))
	default:
		sin, _ := elementary.Sincospi(x)
		divisor = sin.MulFloat(-x).Mul(inversePi[T]())
	}
	if fp.SignBit(divisor.Head) {
		divisor, sign = divisor.Neg(), -1
	}
	value = -logInTwoParts(divisor.Normalized(), 0).Add(direct).Head
	if fp.Abs(value) < 0x1p-14 && x > -6 {
		value = lgammaNearZero(x)
	}
	return value, sign
}

// lgammaOfPositive returns ln Γ(x) as value·2^scale, where the scale is 0 unless the result may overflow.
//
// From 3 on it is Stirling's formula, where the logarithm costs 0.8u at most, and the series 0.35u. From 1 to 3 both
// zeros are taken out as exact factors, which leaves a polynomial that stays within 32% of 7/16: 1.2u. Below 1,
// ln Γ(x) = ln Γ(x + 1) − ln x, which cancels by a factor of 1.4 where the logarithm is at its worst: 1.5u.
func lgammaOfPositive[T fp.Float](x T) (value pair.Pair[T], scale int32) {
	var log pair.Pair[T]
	if x < 1 || x >= 3 {
		normal, exponent := x, int32(0)
		if !isModerate(x) {
			normal, exponent = elementary.Unpack(x)
		}
		log = logInTwoParts(pair.Of(normal), exponent)
	}
	if x >= 3 {
		// From here on only x·(ln x − 1) counts, so x can be scaled.
		if x >= 0x1p100 {
			x, scale = elementary.ShiftExponent(x, -32), 32
		}
		return stirling(x, log), scale
	}
	pastOne, pastTwo := fp.Keep(elementary.Select(x < 1, x, x-1)), fp.Keep(elementary.Select(x < 1, x-1, x-2))
	value = pair.Product(pastOne, pastTwo).Mul(pair.FastSum(7.0/16, lgammaSeries(pastTwo)))
	// The logarithm is zero or the larger term.
	sum := pair.FastSum(-log.Head, value.Head)
	return pair.Pair[T]{Head: sum.Head, Tail: sum.Tail + (value.Tail - log.Tail)}, 0
}

// lgammaNearZero returns ln|Γ(x)| where that is below 2^−14 and x is between −6 and −2, by four terms of Taylor's series
// at the zero. No float is nearer the zero than its head, so its tail's rounding costs u at most, and the rest 0.1u.
// Around the zeros below −6 the floats are too far apart to need this.
func lgammaNearZero[T fp.Float](x T) T {
	row := int32(T(-2*x)) - 4
	offset := pair.FastSum(fp.Keep(x)-zeroTerm[T](row, 0), -zeroTerm[T](row, 1))
	higher := fp.MulAdd(fp.MulAdd(zeroTerm[T](row, 6), offset.Head, zeroTerm[T](row, 5)), offset.Head, zeroTerm[T](row, 4))
	return pair.FastSum(zeroTerm[T](row, 2), fp.MulAdd(higher, offset.Head, zeroTerm[T](row, 3))).Mul(offset).Value()
}

func zeroTerm[T fp.Float](row, column int32) T {
	if fp.IsF64[T]() {
		return T(lgammaZeros64[row][column])
	}
	return T(lgammaZeros32[row][column])
}
