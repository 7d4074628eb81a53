//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Log1p returns the natural logarithm of 1 + z, whose real part keeps its digits near 0, and wherever else |1 + z| is
// near 1. The cut is the real axis left of −1.
func Log1p[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](log1p(float64(re), float64(im)))
	}
	return partsOf[T](log1p(float32(re), float32(im)))
}

// log1p is log, with |1 + z|² − 1 taken as x² + y² + 2x, in which no digit of x is lost to the 1.
//
// The real part is within 0.9u while that sum cancels at most 10 bits, and so does 1 plus it. The angle has the rounding
// of 1 + x too: 1.35u.
func log1p[T fp.Float](re, im T) number[T] {
	y := fp.Abs(im)
	squares := elementary.SumOfSquares(fp.Abs(re), y)
	excess := pair.Sum(re+re, squares.Head)
	excess.Tail += squares.Tail
	if !elementary.AreModerate(re, im) || fp.Abs(excess.Head) < T(0x1p-10*squares.Head) || excess.Head < 0x1p-10-1 {
		return log1pRare(re, im)
	}
	height := elementary.Select(squares.Head == 0, re, T(0.5*elementary.Log1pOfPair(excess)))
	return number[T]{height, fp.CopySign(elementary.Atan2(y, 1+fp.Keep(re)).Value(), im)}
}

func log1pRare[T fp.Float](re, im T) number[T] {
	x, y := widen(re), widen(im).abs()
	_, excess := normOf(x, y, x.scaled(1).neg())
	across := x.plusCancelling(powerOfTwo[T](0))
	height := logOf(across.squared().plus(y.squared()), excess).scaled(-1).rounded()
	angle := fp.CopySign(angleOf(across, y).rounded(), im)
	switch {
	case eitherIsNaN(re, im):
		height, angle = fp.NaN[T](), fp.NaN[T]()
	case across.isZero() && y.isZero():
		height, angle = -fp.Inf[T](), im
	}
	if eitherIsInf(re, im) {
		height = fp.Inf[T]()
	}
	return number[T]{height, angle}
}
