//argand:kernel

package cmath

import "github.com/argand/argand/core/fp"

// Sinh returns the hyperbolic sine.
func Sinh[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](sinh(float64(re), float64(im)))
	}
	return partsOf[T](sinh(float32(re), float32(im)))
}

// Cosh returns the hyperbolic cosine.
func Cosh[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](cosh(float64(re), float64(im)))
	}
	return partsOf[T](cosh(float32(re), float32(im)))
}

// Tanh returns the hyperbolic tangent.
func Tanh[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](tanh(float64(re), float64(im)))
	}
	return partsOf[T](tanh(float32(re), float32(im)))
}

// Sin returns the sine, −i·sinh(iz).
func Sin[T fp.Float](re, im T) (T, T) {
	x, y := Sinh(negated(im), re)
	return y, negated(x)
}

// Cos returns the cosine, cosh(iz).
func Cos[T fp.Float](re, im T) (T, T) { return Cosh(negated(im), re) }

// Tan returns the tangent, −i·tanh(iz).
func Tan[T fp.Float](re, im T) (T, T) {
	x, y := Tanh(negated(im), re)
	return y, negated(x)
}

// sinh returns sinh x·cos y + i·cosh x·sin y.
func sinh[T fp.Float](re, im T) number[T] {
	if fp.IsNaN(re) || !fp.IsFinite(im) {
		return turnedByUnknown(re, 1, im)
	}
	sinhX, coshX := sinhCoshOf(widen(re))
	return turned(sinhX, coshX, im)
}

// cosh returns cosh x·cos y + i·sinh x·sin y.
func cosh[T fp.Float](re, im T) number[T] {
	if fp.IsNaN(re) || !fp.IsFinite(im) {
		var coshX T = 1
		if fp.IsInf(re) {
			coshX = fp.Inf[T]()
		}
		return turnedByUnknown(coshX, re, im)
	}
	sinhX, coshX := sinhCoshOf(widen(re))
	return turned(coshX, sinhX, im)
}

// tanh returns (sinh x·cosh x + i·sin y·cos y) / (sinh²x + cos²y), whose divisor cannot cancel even at a pole.
func tanh[T fp.Float](re, im T) number[T] {
	if fp.IsNaN(re) || !fp.IsFinite(im) {
		if fp.IsInf(re) {
			return number[T]{fp.CopySign(1, re), fp.CopySign(0, im)}
		}
		return turnedByUnknown(re, 1, im)
	}
	sinhX, coshX := sinhCoshOf(widen(re))
	sinY, cosY := sincosOf(im)
	divisor := sinhX.squared().plus(cosY.squared())
	return number[T]{sinhX.times(coshX).over(divisor).rounded(), sinY.times(cosY).over(divisor).rounded()}
}
