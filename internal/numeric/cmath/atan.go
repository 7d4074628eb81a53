//argand:kernel

package cmath

import "github.com/argand/argand/core/fp"

// Atanh returns the inverse hyperbolic tangent, whose imaginary part is in [−π/2, π/2]. The cuts are the real axis
// outside [−1, 1].
func Atanh[T fp.Float](re, im T) (T, T) {
	if fp.IsF64[T]() {
		return partsOf[T](atanh(float64(re), float64(im)))
	}
	return partsOf[T](atanh(float32(re), float32(im)))
}

// Atan returns the inverse tangent, whose real part is in [−π/2, π/2]. The cuts are the imaginary axis outside [−i, i].
func Atan[T fp.Float](re, im T) (T, T) {
	y, x := Atanh(im, re)
	return x, y
}

// atanh returns, in the first quadrant, ¼·ln(1 + 4x/|z − 1|²) + ½i·arg(1 − |z|² + 2yi).
func atanh[T fp.Float](re, im T) number[T] {
	one := powerOfTwo[T](0)
	x, y := widen(re).abs(), widen(im).abs()
	beyond := x.minus(one)
	ratio := x.scaled(2).over(beyond.squared().plus(y.squared()))
	_, excess := normOf(x, y, one)
	height := logOf(ratio.plus(one), ratio).scaled(-2).rounded()
	angle := angleOf(excess.neg(), y.scaled(1)).scaled(-1).rounded()

	if beyond.exponent == zeroExponent && fp.IsZero(im) {
		height, angle = fp.Inf[T](), 0
	}
	if eitherIsNaN(re, im) && !fp.IsInf(im) {
		angle = fp.NaN[T]()
		if !fp.IsZero(re) && !fp.IsInf(re) {
			height = angle
		}
	}
	return number[T]{fp.CopySign(height, re), fp.CopySign(angle, im)}
}
