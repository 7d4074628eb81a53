//argand:kernel

package cmath

import "github.com/argand/argand/core/fp"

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

func exp[T fp.Float](re, im T) number[T] {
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
