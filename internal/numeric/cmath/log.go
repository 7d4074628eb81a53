//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Log returns the natural logarithm, whose imaginary part is in [−π, π]. The cut is the negative real axis.
func Log[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](log(float64(re), float64(im)))
	}
	return partsOf[T](log(float32(re), float32(im)))
}

// Log10 returns Log divided by ln 10.
func Log10[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](log10(float64(re), float64(im)))
	}
	return partsOf[T](log10(float32(re), float32(im)))
}

// Arg returns the angle from the positive real axis, in [−π, π]: the imaginary part of Log.
func Arg[T fp.Float](re, im T) T { return precise.Atan2(im, re) }

func log[T fp.Float](re, im T) number[T] { return number[T]{logAbs(re, im, false), Arg(re, im)} }

// log10 rounds its real part once, so that a power of ten has a whole logarithm. The angle is rounded twice: 1.35u.
func log10[T fp.Float](re, im T) number[T] {
	return number[T]{logAbs(re, im, true), inBase10(Arg(re, im))}
}

func inBase10[T fp.Float](x T) T {
	if fp.IsNaN(x) || elementary.Below(x, elementary.ByWidth[T](0x1p-90, 0x1p-900)) && !fp.IsZero(x) {
		return inBase10Rare(x)
	}
	return fp.CopySign(elementary.Log10E[T]().MulFloat(x).Value(), x)
}

func inBase10Rare[T fp.Float](x T) T {
	if fp.IsNaN(x) {
		return x
	}
	return widen(x).times(wide[T]{elementary.Log10E[T](), 0}).rounded()
}

// logAbs returns half the natural or decimal logarithm of x² + y², within 0.9u. Beside the unit circle, 1 cancels the
// norm's head and then its tail, so the norm is held in three parts. The third is exact wherever it counts.
func logAbs[T fp.Float](re, im T, isDecimal bool) T {
	if !elementary.HasModerateDirection(re, im) {
		return logAbsRare(re, im, isDecimal)
	}
	big, small := elementary.Ordered(fp.Abs(re), fp.Abs(im))
	bigSquare, smallSquare := pair.Product(big, big), pair.Product(small, small)
	norm, lost := pair.FastSumOfKept(bigSquare.Head, smallSquare.Head), pair.Sum(bigSquare.Tail, smallSquare.Tail)
	tail := pair.Sum(norm.Tail, lost.Head)

	k := elementary.NearestExponent(norm.Head)
	unit := elementary.Pow2[T](-k)
	f := pair.FastSumOfKept(fp.Keep(fp.MulAdd(unit, norm.Head, -1)), T(unit*tail.Head))
	f.Tail = fp.Keep(fp.MulAdd(unit, fp.Keep(tail.Tail+lost.Tail), f.Tail))
	if isDecimal {
		return elementary.LogOfReducedInTwoParts(k, f.Head, elementary.LogOfTail(f)).RoundedProduct(elementary.Log10E[T]().Times(0.5))
	}
	return T(0.5 * elementary.LogOfReduced(k, f.Head, elementary.LogOfTail(f)))
}

func logAbsRare[T fp.Float](re, im T, isDecimal bool) T {
	switch {
	case eitherIsInf(re, im):
		return fp.Inf[T]()
	case eitherIsNaN(re, im):
		return fp.NaN[T]()
	case bothAreZero(re, im):
		return -fp.Inf[T]()
	}
	norm, excess := normOf(widen(re), widen(im), powerOfTwo[T](0))
	height := logOf(norm, excess).scaled(-1)
	if isDecimal {
		height = height.times(wide[T]{elementary.Log10E[T](), 0})
	}
	return height.rounded()
}

// directionOf returns z reflected into the upper half-plane, with a zero moved out along the real axis.
func directionOf[T fp.Float](re, im T) (x, y wide[T]) {
	x = widen(re)
	if bothAreZero(re, im) {
		x.exponent = 0
	}
	return x, widen(im).abs()
}
