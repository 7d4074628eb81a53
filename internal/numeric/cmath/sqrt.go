//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Sqrt returns the square root whose real part is not negative. The cut is the negative real axis. As on every cut,
// the sign of the zero part chooses the side: √(−4 + 0i) is 2i, and √(−4 − 0i) is −2i.
func Sqrt[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](sqrt(float64(re), float64(im)))
	}
	return partsOf[T](sqrt(float32(re), float32(im)))
}

// Rsqrt returns 1/√z, whose real part is not negative. The cut is the negative real axis.
func Rsqrt[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](rsqrt(float64(re), float64(im)))
	}
	return partsOf[T](rsqrt(float32(re), float32(im)))
}

// rootOf returns |z| and the sizes of the parts of √z. The larger is √((|z| + |x|)/2), and their product is |y|/2.
func rootOf[T fp.Float](re, im T) (modulus, larger, smaller wide[T]) {
	x, y := widen(re).abs(), widen(im).abs()
	modulus = x.squared().plus(y.squared()).sqrt()
	larger = modulus.plus(x).scaled(-1).sqrt()
	return modulus, larger, y.over(larger).scaled(-1)
}

// moderateRoot is rootOf in pairs, for |x| and |y| that are not both zero. Its errors are of the order of u², but for
// u/4 where a loose square root leaves the modulus in a lower binade than x.
func moderateRoot[T fp.Float](norm, x pair.Pair[T], y T) (modulus, larger, smaller pair.Pair[T]) {
	modulus = norm.PositiveRoot()
	sum := pair.FastSumOfKept(modulus.Head, fp.Keep(x.Head))
	sum.Tail += modulus.Tail + x.Tail
	larger = sum.Times(0.5).PositiveRoot()
	reciprocal := 0.5 / larger.Head
	return modulus, larger, pair.Of(y).DivByReciprocal(larger.Times(2), T(y*reciprocal), reciprocal)
}

func sqrt[T fp.Float](re, im T) number[T] {
	if !elementary.AreModerate(re, im) {
		return sqrtRare(re, im)
	}
	x, y := fp.Abs(re), fp.Abs(im)
	norm := elementary.SumOfSquares(x, y)
	_, larger, smaller := moderateRoot(norm, pair.Of(x), y)
	isZero := norm.Head == 0
	return placed(elementary.Select(isZero, 0, larger.Value()), elementary.Select(isZero, 0, smaller.Value()), fp.SignBit(re), im)
}

// placed returns a root, given the sizes of its parts.
func placed[T fp.Float](larger, smaller T, isLeft bool, imSign T) number[T] {
	return number[T]{fp.Abs(elementary.Select(isLeft, smaller, larger)), fp.CopySign(elementary.Select(isLeft, larger, smaller), imSign)}
}

func sqrtRare[T fp.Float](re, im T) number[T] {
	_, major, minor := rootOf(re, im)
	larger, smaller := major.rounded(), minor.rounded()
	if eitherIsNaN(re, im) && !fp.IsInf(im) {
		smaller = fp.NaN[T]()
		if !fp.IsInf(re) {
			larger = smaller
		}
	}
	return placed(larger, smaller, fp.SignBit(re), im)
}

// rsqrt returns the conjugate of √z, over |z|.
func rsqrt[T fp.Float](re, im T) number[T] {
	if !elementary.HasModerateDirection(re, im) {
		return rsqrtRare(re, im)
	}
	x, y := fp.Abs(re), fp.Abs(im)
	modulus, larger, smaller := moderateRoot(elementary.SumOfSquares(x, y), pair.Of(x), y)
	larger, smaller = bothOver(larger, smaller, modulus)
	return placed(larger.Value(), smaller.Value(), fp.SignBit(re), -im)
}

// bothOver divides two numbers by one, with a single division.
func bothOver[T fp.Float](x, y, divisor pair.Pair[T]) (pair.Pair[T], pair.Pair[T]) {
	reciprocal := 1 / divisor.Head
	return x.DivByReciprocal(divisor, T(x.Head*reciprocal), reciprocal), y.DivByReciprocal(divisor, T(y.Head*reciprocal), reciprocal)
}

// rsqrtRare has the special values of Recip after Sqrt.
func rsqrtRare[T fp.Float](re, im T) number[T] {
	modulus, major, minor := rootOf(re, im)
	x, y := major.over(modulus).rounded(), minor.over(modulus).rounded()
	switch {
	case bothAreZero(re, im):
		y = 0
	case eitherIsNaN(re, im) && !eitherIsInf(re, im):
		x, y = fp.NaN[T](), fp.NaN[T]()
	case fp.SignBit(re):
		x, y = y, x
	}
	return number[T]{x, withSign(y, !fp.SignBit(im))}
}
