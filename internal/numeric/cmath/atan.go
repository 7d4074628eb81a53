//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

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
// The logarithm is within 0.9u, and the angle, with the rounding of its first coordinate, within 1.35u.
func atanh[T fp.Float](re, im T) number[T] {
	if !avoidsBranchPoints(re, im) {
		return atanhRare(re, im)
	}
	x, y := fp.Abs(re), fp.Abs(im)
	distance, inside := fromOne(x, y)
	height := elementary.Log1pOfPair(pair.Of(T(4 * x)).Div(distance))
	return number[T]{fp.CopySign(T(0.25*height), re), fp.CopySign(T(0.5*elementary.Atan2(y+y, inside.Value()).Value()), im)}
}

// avoidsBranchPoints reports whether the parts are moderate, and z is not ±1.
func avoidsBranchPoints[T fp.Float](re, im T) bool {
	return elementary.AreModerate(re, im) && (fp.Abs(re) != 1 || im != 0)
}

// fromOne returns |z − 1|² within a few u², and 1 − |z|² within a few u²·|1 − z²|, for z in the first quadrant. The
// second is 2(1 − x) less the first, and both those are at most 2|1 − z²|.
func fromOne[T fp.Float](x, y T) (distance, inside pair.Pair[T]) {
	gap := pair.Sum(1, -x)
	distance = elementary.SumOfSquares(fp.Abs(gap.Head), y)
	twice := gap.Times(2)
	distance.Tail = fp.MulAdd(gap.Head, twice.Tail, distance.Tail)
	inside = pair.Sum(twice.Head, -distance.Head)
	inside.Tail += twice.Tail - distance.Tail
	return distance, inside
}

func atanhRare[T fp.Float](re, im T) number[T] {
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
