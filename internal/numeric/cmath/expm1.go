//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Expm1 returns e^z − 1, whose real part keeps its digits near 0, and wherever else e^x·cos y is near 1.
func Expm1[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](expm1(float64(re), float64(im)))
	}
	return partsOf[T](expm1(float32(re), float32(im)))
}

// expm1 takes the real part as (e^x − 1)·cos y − (1 − cos y), from factors within 2^−10·u. That leaves it within 1.6u
// unless it cancels 9 bits, or y is so near a multiple of π/2 that the error of reducing it counts.
func expm1[T fp.Float](re, im T) number[T] {
	y := fp.Abs(im)
	angle := elementary.ReduceModerate(y)
	sin, cos, versine := angle.FineSincos()
	modulus, excess := elementary.FineExp(re)
	x := excess.Mul(cos).Sub(versine).Head
	if !elementary.IsModerate(re, growthLimit[T]()) || !isModerateAngle(im) ||
		fp.Abs(x) < T(0x1p-9*versine.Head) || fp.Abs(angle.Rest.Head) < T(0x1p-30*y) {
		return expm1Rare(re, im)
	}
	return number[T]{elementary.Select(x == 0, re, x), withSign(modulus.RoundedProduct(sin), fp.SignBit(im) != (sin.Head < 0))}
}

// expm1Rare takes the real part as e^x·cos y − 1, or for a small x as (e^x − 1)·cos y − sin²y/(1 + cos y). The first is
// within 1.5u unless its terms are within a factor of 2, and the second within 1.75u unless they are within one of 8.
func expm1Rare[T fp.Float](re, im T) number[T] {
	if fp.IsNaN(re) || !fp.IsFinite(im) {
		z := expOfUnknown(re, im)
		if fp.IsZero(z.re) {
			z.re = -1
		}
		return z
	}
	x, one := widen(re), powerOfTwo[T](0)
	modulus := expOf(x)
	sin, cos := sincosOf(im)
	gain, loss, binades := modulus, one, int32(1)
	if x.exponent < 0 && !cos.isNegative() {
		small, shift := x.lifted()
		binades = 3
		gain, loss = normalized(elementary.Expm1(small.Head), shift), sin.squared().over(one.plus(cos))
	}
	gain = gain.times(cos)
	gain, loss = normalized(gain.significand, gain.exponent), normalized(loss.significand, loss.exponent)
	excess := gain.minus(loss)
	if gain.isSmallerThan(loss.scaled(binades)) && loss.isSmallerThan(gain.scaled(binades)) && !gain.isNegative() && !gain.isZero() {
		excess = cancelledExpm1(re, im, modulus)
	}
	return number[T]{excess.rounded(), modulus.times(sin).rounded()}
}

// cancelledExpm1 returns e^x·cos y − 1 near the curve on which it is zero, given e^x.
//
// With p the precision, the x nearest to the curve cancels p bits, and the luckiest y of a binade p more. So the terms
// are needed to 3p bits, and a few for the number of binades. Both ways here leave at least 11 more than that in f32,
// and 19 in f64. That is an estimate by counting, as no bound is known on how near a pair of floats can come; in f32 the
// nearest pairs have been found by trying every y, and are in the tests.
func cancelledExpm1[T fp.Float](re, im T, modulus wide[T]) wide[T] {
	y := widen(im)
	if y.exponent >= -2*fp.Precision[T]()/3-2 {
		gap, scale := elementary.CosMinusExp(im, re)
		return modulus.times(normalized(gap, scale))
	}
	// Here x can be h = y²/2 exactly, which cancels any number of bits. The result is as good as its own ln(1 + ·), which
	// is x + ln cos y = (x − h) − h²/(3 − 1.6h) + O(h⁴), and the first difference is exact.
	h := y.squared().scaled(-1)
	divisor := wide[T]{pair.Pair[T]{Head: 3, Tail: T(-1.6 * h.inUnitsOf(0).Head)}, 0}
	return widen(re).minus(h).minus(h.squared().over(divisor))
}
