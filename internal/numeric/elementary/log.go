//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// NearestExponent returns the k that brings x·2^−k between √½ and √2, for a positive normal x.
func NearestExponent[T fp.Float](x T) int32 {
	// Taking away the encoding of √½ borrows from the exponent's field just when the significand is below √2.
	if fp.IsF64[T]() {
		return (int32(fp.Bits(x)>>32) - 0x3fe6a09e) >> 20
	}
	return (int32(fp.Bits(x)) - 0x3f3504f3) >> 23
}

// Log returns ln(x·2^scale), normalized, for an x whose head is positive and normal. The relative error is below
// 2^−32 in f32 and 2^−63 in f64: enough for a power, which multiplies it by up to 104 or 745.
func Log[T fp.Float](x pair.Pair[T], scale int32) pair.Pair[T] {
	if fp.IsF64[T]() {
		return pair.As[T](logOfPairByTable(float64(x.Head), float64(x.Tail), scale))
	}
	narrow := pair.As[float32](x)
	k := NearestExponent(narrow.Head)
	// The first term is a multiple of the head's last place, which is all that FastSum needs.
	return pair.As[T](fineLogOfReduced(k+scale, pair.FastSum(fp.Keep(ShiftExponent(narrow.Head, -k))-1, Scale(narrow.Tail, -k))))
}

// LogOfFloat is Log for an x without a tail.
func LogOfFloat[T fp.Float](x T, scale int32) pair.Pair[T] {
	if fp.IsF64[T]() {
		return pair.As[T](logOfPairByTable(float64(x), 0, scale))
	}
	k := NearestExponent(float32(x))
	return pair.As[T](fineLogOfReduced(k+scale, pair.Of(fp.Keep(ShiftExponent(float32(x), -k)-1))))
}

// fineLogOfReduced returns k·ln 2 + ln(1 + f) as Log does, for 1 + f between √½ and √2.
func fineLogOfReduced(k int32, f pair.Pair[float32]) pair.Pair[float32] {
	// ln(1 + f) = 2·atanh s = 2s + s³·(2/3 + s²·P(s²)), where s = f/(2 + f). Only the term in P is a single float,
	// and it is at most 2^−12.5 of the result.
	divisor := pair.FastSum(2, f.Head)
	s := f.Div(pair.Pair[float32]{Head: divisor.Head, Tail: divisor.Tail + f.Tail})
	square := pair.Product(s.Head, s.Head)
	square.Tail = fp.MulAdd(s.Head+s.Head, s.Tail, square.Tail)
	rounded := square.Value()
	factor := pair.FastSum(twoThirds[float32]().Head, fp.MulAdd(rounded, atanhSeries(rounded), twoThirds[float32]().Tail))
	cubic := square.Mul(s).Mul(factor)

	short, rest := SplitLn2[float32]()
	linear := pair.FastSum(float32(float32(k)*short), s.Head+s.Head)
	sum := pair.FastSum(linear.Head, cubic.Head)
	return pair.FastSum(sum.Head, fp.MulAdd(float32(k), rest, fp.MulAdd(2, s.Tail, cubic.Tail)+(linear.Tail+sum.Tail)))
}

// LogDeficit returns f − ln(1 + f) − extra, for 1 + f between √½ and √2, where extra is small.
//
// With s = f/(2 + f), ln(1 + f) = 2·atanh s = f − f²/2 + s·(f²/2 + s²·P(s²)). The quotient reaches only the last
// term, a twentieth of the logarithm at most, so even a loose division costs it just 0.45u. The roundings of f²/2 and
// of the difference add 0.35u.
func LogDeficit[T fp.Float](f, extra T) T {
	s := f / (2 + f)
	square, halfSquare := T(s*s), T(T(0.5*f)*f)
	return fp.Keep(halfSquare - fp.Keep(fp.MulAdd(s, fp.MulAdd(square, logSeries(square), halfSquare), extra)))
}

// LogOfReduced returns k·ln 2 + ln(1 + f) + extra. Of its last two roundings one is exact, unless the result is in a
// higher binade than the terms of LogDeficit, whose errors then count for half.
func LogOfReduced[T fp.Float](k int32, f, extra T) T {
	short, rest := SplitLn2[T]()
	return fp.MulAdd(T(k), short, fp.Keep(f-LogDeficit(f, fp.MulAdd(T(k), rest, extra))))
}

// LogOfReducedInTwoParts is LogOfReduced, normalized and not yet rounded. Its error is never more than an absolute 0.28u.
func LogOfReducedInTwoParts[T fp.Float](k int32, f, extra T) pair.Pair[T] {
	short, rest := SplitLn2[T]()
	sum := pair.FastSum(T(T(k)*short), f)
	return pair.FastSum(sum.Head, sum.Tail-LogDeficit(f, fp.MulAdd(T(k), rest, extra)))
}

// LogOfTail returns what the tail of a normalized f adds to ln(1 + f). It takes 1 − f for the derivative, which brings
// the logarithm's error to 0.9u.
func LogOfTail[T fp.Float](f pair.Pair[T]) T { return fp.MulAdd(-f.Head, f.Tail, f.Tail) }

// Log1pOfPair returns ln(1 + x) within 0.9u, and rounded, for a moderate 1 + x that is 2^12 times the tail or more.
func Log1pOfPair[T fp.Float](x pair.Pair[T]) T {
	// Where 2^−k − 1 is inexact, what it loses is far below the last place of k·ln 2.
	k := NearestExponent(1 + fp.Keep(x.Head))
	unit := Pow2[T](-k)
	f := pair.FastSum(unit-1, T(unit*x.Head))
	f = pair.FastSumOfKept(f.Head, fp.Keep(fp.MulAdd(unit, x.Tail, f.Tail)))
	return LogOfReduced(k, f.Head, LogOfTail(f))
}
