//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Exp returns e^x, within 1 step.
//
//argand:widen
func Exp[T fp.Float](x T) T { return exp(x) }

// Exp2 returns 2^x, within 1 step, and exactly for an integer.
//
//argand:widen
func Exp2[T fp.Float](x T) T { return exp2(x) }

// Exp10 returns 10^x, within 1 step, and exactly where that is representable.
//
//argand:widen
func Exp10[T fp.Float](x T) T { return exp10(x) }

// exp reduces x to k·ln 2 + r, so that e^x = 2^k·e^r. In f64, k counts sixty-fourths. A result is inside if it is far
// from the ends of the range, so that 2^k need only be added to its exponent.
func exp[T fp.Float](x T) T {
	isInside := elementary.Below(x, elementary.ByWidth[T](86, 707))
	if !(isInside || elementary.Below(x, expLimit[T]())) {
		return expRare(x)
	}
	if fp.IsF64[T]() {
		steps, head, rest := elementary.ReduceToSteps(float64(x))
		return T(expOfSteps(steps, head+rest, isInside))
	}
	k, head, rest := elementary.ReduceByLn2(float32(x))
	return T(expReduced(k, head, rest, isInside))
}

// exp2 splits off the nearest k, exactly, and multiplies what is left by ln 2: in f32, in two parts. Its errors are
// then those of expReduced, but for the rounding of r.
func exp2[T fp.Float](x T) T {
	isInside := elementary.Below(x, elementary.ByWidth[T](124, 1020))
	if !(isInside || elementary.Below(x, elementary.ByWidth[T](160, 1100))) {
		return expRare(x)
	}
	if fp.IsF64[T]() {
		// The last place of this sum is a sixty-fourth.
		shifted := float64(x) + 0x1.8p46
		return T(expOfSteps(int32(fp.Bits(shifted)), float64((float64(x)-(shifted-0x1.8p46))*(64*elementary.StepLn2)), isInside))
	}
	k := fp.RoundToEven(x)
	fraction := float32(fp.Keep(x - k))
	head, lost := fp.TwoProduct(fraction, elementary.Ln2[float32]().Head)
	excess := fp.Keep(head + fp.Keep(fp.MulAdd(float32(fraction*fraction), exp2Series(fraction), lost)))
	return T(scaled(1+excess, elementary.Integer(k), isInside))
}

// exp10 takes k·log₁₀ 2 from x, and multiplies what is left by ln 10. In f32 the sum with 1 is held in two parts, so the
// error is below 0.45u, which leaves exact powers exact.
func exp10[T fp.Float](x T) T {
	const log2Of10 = 3.321928094887362
	isInside := elementary.Below(x, elementary.ByWidth[T](37, 307))
	if !(isInside || elementary.Below(x, elementary.ByWidth[T](50, 330))) {
		return expRare(x)
	}
	if fp.IsF64[T]() {
		short, rest := splitLog10Of2[float64]()
		steps, n := elementary.NearestStep(float64(float64(x) * (64 * log2Of10)))
		left := fp.MulAdd(n, -rest/64, fp.MulAdd(n, -short/64, float64(x)))
		return T(expOfSteps(steps, float64(left*ln10[float64]().Head), isInside))
	}
	short, rest := splitLog10Of2[float32]()
	k := fp.RoundToEven(float32(float32(x) * log2Of10))
	left := fp.Keep(fp.MulAdd(k, -short, fp.Keep(float32(x))))
	r := ln10[float32]().Mul(pair.Pair[float32]{Head: left, Tail: float32(k * -rest)})
	whole, sum := r.Value(), pair.FastSumOfKept(1, r.Head)
	m := sum.Head + fp.Keep(fp.MulAdd(float32(whole*whole), expSeries(whole), fp.Keep(sum.Tail+r.Tail)))
	return T(scaled(m, elementary.Integer(k), isInside))
}

// scaled returns m·2^k. A subnormal result is rounded twice, the first time at least a place further down.
func scaled[T fp.Float](m T, k int32, isInside bool) T {
	if isInside {
		return elementary.ShiftExponent(m, k)
	}
	return fp.Scale(m, k)
}

// expOfSteps returns 2^(steps/64)·e^r, with the error of its core, 0.03u.
func expOfSteps(steps int32, r float64, isInside bool) float64 {
	head, tail, scale := elementary.ExpOfSteps(steps, r)
	return scaled(head+tail, scale, isInside)
}

// expReduced returns 2^k·e^(head + rest), for |head + rest| < 0.347.
//
// The error is below 0.75u: the sum that is added to 1 is rounded (0.35u), and so are r (0.1u) and the series (0.2u),
// and the fit adds 0.07u.
func expReduced(k int32, head, rest float32, isInside bool) float32 {
	r := head + rest
	excess := fp.Keep(head + fp.Keep(fp.MulAdd(float32(r*r), expSeries(r), rest)))
	return scaled(1+excess, k, isInside)
}

// expLimit returns a size from which e^x is sure to round to zero or to overflow.
func expLimit[T fp.Float]() T { return elementary.ByWidth[T](110, 760) }

// expRare returns an exponential that is out of range: +∞, or 0 for a negative x.
func expRare[T fp.Float](x T) T {
	switch {
	case fp.IsNaN(x):
		return fp.NaN[T]()
	case fp.SignBit(x):
		return 0
	}
	return fp.Inf[T]()
}
