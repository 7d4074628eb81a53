//argand:kernel

package cmath

import "github.com/argand/argand/core/fp"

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

func sqrt[T fp.Float](re, im T) number[T] {
	_, major, minor := rootOf(re, im)
	larger, smaller := major.rounded(), minor.rounded()
	if eitherIsNaN(re, im) && !fp.IsInf(im) {
		smaller = fp.NaN[T]()
		if !fp.IsInf(re) {
			larger = smaller
		}
	}
	if fp.SignBit(re) {
		return number[T]{smaller, fp.CopySign(larger, im)}
	}
	return number[T]{larger, fp.CopySign(smaller, im)}
}

// rsqrt returns the conjugate of √z, over |z|. Its special values are those of Recip after Sqrt.
func rsqrt[T fp.Float](re, im T) number[T] {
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
