//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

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
	x, y := Sinh(-im, re)
	return y, -x
}

// Cos returns the cosine, cosh(iz).
func Cos[T fp.Float](re, im T) (T, T) { return Cosh(-im, re) }

// Tan returns the tangent, −i·tanh(iz).
func Tan[T fp.Float](re, im T) (T, T) {
	x, y := Tanh(-im, re)
	return y, -x
}

// sinh returns sinh x·cos y + i·cosh x·sin y. Here and in cosh, the errors of two factors add up to 1.05u.
func sinh[T fp.Float](re, im T) number[T] {
	if !elementary.IsModerate(re, growthLimit[T]()) || !isModerateAngle(im) {
		return sinhRare(re, im)
	}
	sinhX, coshX, scale := elementary.Hyperbolic(fp.Abs(re))
	return turnedModerately(sinhX, coshX, elementary.Pow2[T](scale), fp.SignBit(re), false, im)
}

func sinhRare[T fp.Float](re, im T) number[T] {
	if fp.IsNaN(re) || !fp.IsFinite(im) {
		return turnedByUnknown(re, 1, im)
	}
	sinhX, coshX := sinhCoshOf(widen(re))
	return turned(sinhX, coshX, im)
}

// cosh returns cosh x·cos y + i·sinh x·sin y.
func cosh[T fp.Float](re, im T) number[T] {
	if !elementary.IsModerate(re, growthLimit[T]()) || !isModerateAngle(im) {
		return coshRare(re, im)
	}
	sinhX, coshX, scale := elementary.Hyperbolic(fp.Abs(re))
	return turnedModerately(coshX, sinhX, elementary.Pow2[T](scale), false, fp.SignBit(re), im)
}

func coshRare[T fp.Float](re, im T) number[T] {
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
//
// With w the share of sinh²x in the divisor, the errors of sinh x and cos y reach the real part times |1 − 2w| and
// 2 − 2w, and the imaginary part times 2w and |2w − 1|. The error of sinh x passes 0.2u only where w > 0.1, and those of
// sin y and cos y are below u together. So each part is within 1.8u.
func tanh[T fp.Float](re, im T) number[T] {
	if !elementary.IsModerate(re, T(0.5*growthLimit[T]())) || !isModerateAngle(im) {
		return tanhRare(re, im)
	}
	sinhX, coshX, scale := elementary.Hyperbolic(fp.Abs(re))
	sinY, cosY := elementary.ReduceModerate(fp.Abs(im)).Sincos()
	unit := elementary.Pow2[T](scale)
	sinhX, coshX = sinhX.Times(unit), coshX.Times(unit)
	across, up := sinhX.Mul(coshX), sinY.Mul(cosY)
	x, y := bothOver(across, up, elementary.SumOfPositive(sinhX.Squared(), cosY.Squared()))
	return number[T]{fp.CopySign(x.Value(), re), withSign(y.Value(), fp.SignBit(im) != (up.Head < 0))}
}

func tanhRare[T fp.Float](re, im T) number[T] {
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
