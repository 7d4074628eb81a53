//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Asin returns the inverse sine, whose real part is in [−π/2, π/2]. The cuts are the real axis outside [−1, 1].
func Asin[T fp.Float](re, im T) (T, T) {
	angle, height := inverseSine(re, im, false)
	return fp.CopySign(angle, re), fp.CopySign(height, im)
}

// Acos returns the inverse cosine, whose real part is in [0, π]. The cuts are the real axis outside [−1, 1].
func Acos[T fp.Float](re, im T) (T, T) {
	angle, height := inverseSine(re, im, true)
	return angle, withSign(height, !fp.SignBit(im))
}

// Asinh returns the inverse hyperbolic sine, whose imaginary part is in [−π/2, π/2]. The cuts are the imaginary axis
// outside [−i, i].
func Asinh[T fp.Float](re, im T) (T, T) {
	angle, height := inverseSine(im, re, false)
	return fp.CopySign(height, re), fp.CopySign(angle, im)
}

// Acosh returns the inverse hyperbolic cosine, whose real part is not negative and whose imaginary part is in [−π, π].
// The cut is the real axis left of 1.
func Acosh[T fp.Float](re, im T) (T, T) {
	angle, height := inverseSine(re, im, true)
	return height, fp.CopySign(angle, im)
}

// inverseSine returns the magnitudes of the parts of asin z, or of its complement, acos z.
func inverseSine[T fp.Float](re, im T, complement bool) (angle, height T) {
	if fp.IsF64[T]() {
		return partsOf[T](ellipticCoordinates(float64(re), float64(im), complement))
	}
	return partsOf[T](ellipticCoordinates(float32(re), float32(im), complement))
}

// ellipticCoordinates does the work of inverseSine. With x + yi = sin(α + βi), x is sin α·cosh β and y is cos α·sinh β.
// So (sinh β + i·cos α)² = |z|² − 1 + 2yi, and one complex root gives both without cancelling. Then tan α is x over
// cos α·cosh β, which leaves α within 0.7u, and β = ln(sinh β + cosh β) is within 1.2u.
func ellipticCoordinates[T fp.Float](re, im T, complement bool) number[T] {
	if !avoidsBranchPoints(re, im) {
		return ellipticCoordinatesRare(re, im, complement)
	}
	x, y := fp.Abs(re), fp.Abs(im)
	_, inside := fromOne(x, y)
	// The tail may be larger than the head, but is a few u of the modulus at most, so only its first power counts.
	isOutside := fp.SignBit(inside.Head)
	size := inside.Times(elementary.Select[T](isOutside, -1, 1))
	norm := elementary.SumOfSquares(fp.Abs(inside.Head), y+y)
	norm.Tail = fp.MulAdd(inside.Head+inside.Head, inside.Tail, norm.Tail)
	_, larger, smaller := moderateRoot(norm, size, y+y)
	sinh, cos := elementary.SelectPair(isOutside, larger, smaller), elementary.SelectPair(isOutside, smaller, larger)

	radicand := elementary.SumOfPositive(sinh.Squared(), pair.Of[T](1))
	cosh := radicand.PositiveRoot()
	if !fp.IsF64[T]() && radicand.Head == 1 {
		cosh = pair.Pair[T]{Head: 1, Tail: T(0.5 * radicand.Tail)} // a loose root of 1 would drown a tiny β
	}
	excess := pair.FastSumOfKept(sinh.Head, fp.Keep(cosh.Head-1))
	excess.Tail += sinh.Tail + cosh.Tail

	// The side's tail enters by the derivative, in which the squares of the two sides add up to cosh²β.
	side := cos.Mul(cosh).Normalized()
	opposite, adjacent, slope := x, fp.Abs(side.Head), -x
	if complement {
		opposite, adjacent, slope = adjacent, re, re
	}
	angle := elementary.Atan2(opposite, adjacent)
	angle.Tail = fp.MulAdd(side.Tail, T(slope/radicand.Head), angle.Tail)
	return number[T]{fp.Abs(angle.Value()), fp.Abs(elementary.Log1pOfPair(excess))}
}

// ellipticCoordinatesRare uses the ellipse on which z lies, with foci ±1 and half major axis A = (|z + 1| + |z − 1|)/2:
// asin z = asin(x/A) + i·acosh A (Hull, Fairgrieve and Tang, 1997). Those two need A − x and A − 1, which cancel near
// the real axis. But A = max(x, 1) + lift, where lift is half of what the distances to the foci gain by leaving that
// axis, so both differences are sums of positive terms.
func ellipticCoordinatesRare[T fp.Float](re, im T, complement bool) number[T] {
	one := powerOfTwo[T](0)
	x, ySquared := widen(re).abs(), widen(im).squared()
	beyond := x.minus(one)
	lift := detour(x.plus(one), ySquared).plus(detour(beyond.abs(), ySquared)).scaled(-1)
	aLessX, aLessOne := lift, lift.plus(beyond.abs())
	if beyond.isNegative() {
		aLessX, aLessOne = aLessOne, aLessX
	}

	adjacent, opposite := aLessX.times(aLessX.plus(x.scaled(1))).sqrt(), x
	if complement {
		adjacent, opposite = widen(re), adjacent
	}
	excess := aLessOne.plus(aLessOne.times(aLessOne.plus(one.scaled(1))).sqrt())
	z := number[T]{angleOf(adjacent, opposite).rounded(), logOf(excess.plus(one), excess).rounded()}

	if eitherIsNaN(re, im) {
		z.im = fp.NaN[T]()
		if !fp.IsZero(re) {
			z.re = z.im
		}
	}
	if eitherIsInf(re, im) {
		z.im = fp.Inf[T]()
	}
	return z
}

// detour returns √(x² + y²) − x, for x ≥ 0.
func detour[T fp.Float](x, ySquared wide[T]) wide[T] {
	return ySquared.over(x.squared().plus(ySquared).sqrt().plus(x))
}
