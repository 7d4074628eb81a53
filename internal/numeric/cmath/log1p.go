//argand:kernel

package cmath

import "github.com/argand/argand/core/fp"

// Log1p returns the natural logarithm of 1 + z, whose real part keeps its digits near 0, and wherever else |1 + z| is
// near 1. The cut is the real axis left of −1.
func Log1p[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](log1p(float64(re), float64(im)))
	}
	return partsOf[T](log1p(float32(re), float32(im)))
}

// log1p is log, with |1 + z|² − 1 taken as x² + y² + 2x, in which no digit of x is lost to the 1.
func log1p[T fp.Float](re, im T) number[T] {
	x, y := widen(re), widen(im).abs()
	_, excess := normOf(x, y, x.scaled(1).neg())
	across := x.plusCancelling(powerOfTwo[T](0))
	height := logOf(across.squared().plus(y.squared()), excess).scaled(-1).rounded()
	angle := fp.CopySign(angleOf(across, y).rounded(), im)
	switch {
	case eitherIsNaN(re, im):
		height, angle = fp.NaN[T](), fp.NaN[T]()
	case across.isZero() && y.isZero():
		height, angle = negated(fp.Inf[T]()), im
	}
	if eitherIsInf(re, im) {
		height = fp.Inf[T]()
	}
	return number[T]{height, angle}
}
