//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Exp returns e^z.
func Exp[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](exp(float64(re), float64(im)))
	}
	return partsOf[T](exp(float32(re), float32(im)))
}

// Polar returns r·(cos θ + i·sin θ), for an r of either sign.
func Polar[T fp.Float](r, theta T) (re, im T) {
	if fp.IsF64[T]() {
		return partsOf[T](polar(float64(r), float64(theta)))
	}
	return partsOf[T](polar(float32(r), float32(theta)))
}

// growthLimit returns the size below which e^x, times a moderate number, can be held in two parts.
func growthLimit[T fp.Float]() T { return elementary.ByWidth[T](48, 480) }

func isModerateAngle[T fp.Float](theta T) bool {
	return elementary.IsModerate(theta, elementary.AngleLimit[T]())
}

// exp multiplies an exponential within 0.1u by a sine and a cosine within 0.65u.
func exp[T fp.Float](re, im T) number[T] {
	if !elementary.Below(re, growthLimit[T]()) || !isModerateAngle(im) {
		return expRare(re, im)
	}
	m, scale := elementary.Exp(pair.Of(re))
	return turnedModerately(m, m, elementary.Pow2[T](scale), false, false, im)
}

// turnedModerately returns unit·(±a·cos θ ± i·b·sin θ), for a power of two, sizes a and b, and a moderate θ. Signs are
// kept apart, since a GPU's product may lose that of a zero.
func turnedModerately[T fp.Float](a, b pair.Pair[T], unit T, minusA, minusB bool, theta T) number[T] {
	sin, cos := elementary.ReduceModerate(fp.Abs(theta)).Sincos()
	return number[T]{
		withSign(T(unit*a.RoundedProduct(cos)), minusA != (cos.Head < 0)),
		withSign(T(unit*b.RoundedProduct(sin)), minusB != fp.SignBit(theta) != (sin.Head < 0)),
	}
}

func expRare[T fp.Float](re, im T) number[T] {
	if fp.IsNaN(re) || !fp.IsFinite(im) {
		return expOfUnknown(re, im)
	}
	modulus := expOf(widen(re))
	return turned(modulus, modulus, im)
}

// expOfUnknown returns e^z where the real part is a NaN, or the angle is not finite.
func expOfUnknown[T fp.Float](re, im T) number[T] {
	modulus := fp.NaN[T]()
	if fp.IsInf(re) {
		modulus = limitOfExp[T](fp.SignBit(re))
	}
	return turnedByUnknown(modulus, modulus, im)
}

// limitOfExp returns e^∞, or e^−∞.
func limitOfExp[T fp.Float](negative bool) T {
	if negative {
		return 0
	}
	return fp.Inf[T]()
}

func polar[T fp.Float](r, theta T) number[T] {
	if !elementary.IsModerate(r, elementary.Reach[T]()) || !isModerateAngle(theta) {
		return polarRare(r, theta)
	}
	size := pair.Of(fp.Abs(r))
	return turnedModerately(size, size, 1, fp.SignBit(r), fp.SignBit(r), theta)
}

func polarRare[T fp.Float](r, theta T) number[T] {
	if fp.IsNaN(r) || !fp.IsFinite(theta) {
		return turnedByUnknown(r, r, theta)
	}
	modulus := widen(r)
	return turned(modulus, modulus, theta)
}

// turned returns a·cos θ + i·b·sin θ, for a finite θ.
func turned[T fp.Float](a, b wide[T], theta T) number[T] {
	sin, cos := sincosOf(theta)
	return number[T]{a.times(cos).rounded(), b.times(sin).rounded()}
}

// turnedByUnknown is turned where θ is not finite, or a and b are NaN. A zero factor still makes a zero part, and an
// infinite modulus leaves an infinite real part as its mark. Only the classes of a and b matter.
func turnedByUnknown[T fp.Float](a, b, theta T) number[T] {
	z := number[T]{fp.NaN[T](), fp.NaN[T]()}
	if fp.IsZero(a) || fp.IsInf(a) {
		z.re = a
	}
	if fp.IsZero(b) || fp.IsZero(theta) {
		z.im = withSign[T](0, fp.SignBit(theta))
	}
	return z
}
