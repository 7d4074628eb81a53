//argand:kernel

package cmath

import "github.com/argand/argand/core/fp"

// Sqrt returns the square root whose real part is not negative. The cut is the negative real axis.
func Sqrt[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](sqrt(float64(re), float64(im)))
	}
	return partsOf[T](sqrt(float32(re), float32(im)))
}

// sqrt finds the root's larger part as √((|z| + |x|)/2), and the smaller from their product being |y|/2.
func sqrt[T fp.Float](re, im T) number[T] {
	x, y := widen(re).abs(), widen(im).abs()
	root := x.squared().plus(y.squared()).sqrt().plus(x).scaled(-1).sqrt()
	larger, smaller := root.rounded(), y.over(root).scaled(-1).rounded()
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
