//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Log returns the natural logarithm, whose imaginary part is in [−π, π]. The cut is the negative real axis.
func Log[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](log(float64(re), float64(im), powerOfTwo[float64](0)))
	}
	return partsOf[T](log(float32(re), float32(im), powerOfTwo[float32](0)))
}

// Log10 returns Log divided by ln 10.
func Log10[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](log(float64(re), float64(im), log10OfE[float64]()))
	}
	return partsOf[T](log(float32(re), float32(im), log10OfE[float32]()))
}

func log10OfE[T fp.Float]() wide[T] {
	const value, head32, head64 = 0.4342944819032518276511289189166050822944, 0x1.bcb7b2p-2, 0x1.bcb7b1526e50ep-2
	head, tail := elementary.ByWidth[T](head32, head64), elementary.ByWidth[T](value-head32, value-head64)
	return wide[T]{pair.Pair[T]{Head: head, Tail: tail}, 0}
}

// Arg returns the angle from the positive real axis, in [−π, π]: the imaginary part of Log.
func Arg[T fp.Float](re, im T) T {
	if fp.IsF64[T]() {
		return T(arg(float64(re), float64(im), powerOfTwo[float64](0)))
	}
	return T(arg(float32(re), float32(im), powerOfTwo[float32](0)))
}

// log returns factor·(½·ln(x² + y²) + i·arg z).
func log[T fp.Float](re, im T, factor wide[T]) number[T] {
	norm, excess := normOf(widen(re), widen(im), powerOfTwo[T](0))
	height := logOf(norm, excess).times(factor).scaled(-1).rounded()
	switch {
	case eitherIsInf(re, im):
		height = fp.Inf[T]()
	case eitherIsNaN(re, im):
		height = fp.NaN[T]()
	case bothAreZero(re, im):
		height = negated(fp.Inf[T]())
	}
	return number[T]{height, arg(re, im, factor)}
}

// arg returns factor·arg z.
func arg[T fp.Float](re, im T, factor wide[T]) T {
	x, y := directionOf(re, im)
	angle := angleOf(x, y).times(factor).rounded()
	if eitherIsNaN(re, im) {
		return fp.NaN[T]()
	}
	return fp.CopySign(angle, im)
}

// directionOf returns z reflected into the upper half-plane, with a zero moved out along the real axis.
func directionOf[T fp.Float](re, im T) (x, y wide[T]) {
	x = widen(re)
	if bothAreZero(re, im) {
		x.exponent = 0
	}
	return x, widen(im).abs()
}
