//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Pow returns z^w = exp(w·log z), for z = a + bi and w = c + di. Anything to the power 0 is 1. With u the unit
// roundoff, the normwise error is at most (2 + 256u·|w|·|log z|)·u.
//
// For a real w, the result's angle is an exact one plus wθ, where θ is z's angle from the nearest axis or diagonal, and
// errs by at most 256u²·|wθ|. So for a whole w up to 64, a part is within 4 steps unless it cancels to less than
// 2^−10·min(1, |wθ|) of the modulus: with |wθ| ≤ 8π, that error is below 0.4u of any larger part, even in f32.
func Pow[T fp.Float](a, b, c, d T) (re, im T) {
	if fp.IsF64[T]() {
		return partsOf[T](pow(float64(a), float64(b), float64(c), float64(d)))
	}
	return partsOf[T](pow(float32(a), float32(b), float32(c), float32(d)))
}

// PowReal returns (a + bi)^x.
func PowReal[T fp.Float](a, b, x T) (re, im T) { return Pow(a, b, x, 0) }

// pow takes log z to an absolute 2^−9·u, which costs at most 0.35u for parts of w below 128. With 0.1u from the
// exponential, 0.4u from the sine and cosine together, and the last rounding, the normwise error is 1.85u.
//
// It counts angles in quarter turns, in which those of the axes and diagonals are exact. The whole quarter turns in c
// times that exact angle are taken out before anything is added to it. The smaller part of the result then goes by what
// is left over at the end, and is within 2u unless the sum has cancelled 10 bits.
func pow[T fp.Float](a, b, c, d T) number[T] {
	// Below the real axis, z^w is the conjugate of conj(z)^conj(w).
	y, spin := fp.Abs(b), T(d*fp.CopySign(1, b))
	height := elementary.Log(elementary.SumOfSquares(fp.Abs(a), y).Normalized(), 0).Times(0.5)
	eighths, offset := elementary.FineAtan2(y, a)
	theta := elementary.Pi[T]().Times(0.25).MulFloat(eighths).Add(offset)
	growth := height.MulFloat(c).Sub(theta.MulFloat(spin))

	exactAngle, first, second := pair.Product(c, T(0.5*eighths)), offset.MulFloat(c), height.MulFloat(spin)
	whole := fp.RoundToEven(exactAngle.Head)
	exactAngle.Head = fp.Keep(exactAngle.Head - whole)
	angle := exactAngle.Add(first.Add(second).Mul(elementary.TwoOverPi[T]()))
	more := fp.RoundToEven(angle.Head)
	rest := pair.FastSum(angle.Head-more, angle.Tail)

	isReal := y == 0 && d == 0 && a > 0 && c != 0
	cancels := !isReal && fp.Abs(rest.Head) < fp.MulAdd(0x1p-10, fp.Abs(first.Head)+fp.Abs(second.Head), T(1/elementary.Reach[T]()))
	if !elementary.HasModerateDirection(a, b) || !elementary.IsModerate(c, 128) || !elementary.IsModerate(d, 128) ||
		!elementary.Below(growth.Head, growthLimit[T]()) || cancels {
		return powRare(a, b, c, d)
	}
	sin, cos := elementary.Angle[T]{Rest: rest.Mul(elementary.Pi[T]().Times(0.5)), Quadrant: elementary.Integer(fp.Keep(whole + more))}.Sincos()
	m, scale := elementary.Exp(growth)
	modulus := m.Times(elementary.Pow2[T](scale))
	return number[T]{modulus.RoundedProduct(cos), withSign(modulus.RoundedProduct(sin), fp.SignBit(b) != (sin.Head < 0 || isReal && c < 0))}
}

// powRare multiplies the error of log z by any w, so it takes a logarithm of its own, to a pair's full precision. It
// counts angles as pow does, in half-turns: so i² is −1 and nothing beside, and what is added to an exact angle keeps all
// its digits, however small it is.
func powRare[T fp.Float](a, b, c, d T) number[T] {
	if bothAreZero(c, d) {
		return number[T]{1, 0}
	}
	if eitherIsNaN(a, b) && !eitherIsInf(a, b) || eitherIsNaN(c, d) {
		return number[T]{fp.NaN[T](), fp.NaN[T]()}
	}
	// Below the real axis, z^w is the conjugate of conj(z)^conj(w).
	power, spin := widen(c), widen(withSign(d, fp.SignBit(d) != fp.SignBit(b)))
	if fp.IsZero(d) {
		spin = spin.squared() // so that a real exponent leaves the sign of a zero angle alone
	}
	x, y := directionOf(a, b)
	origin, offset := longArg(x, y)
	if eitherIsInf(a, b) {
		offset.exponent = zeroExponent // an infinity lies on an axis or a diagonal
	}
	height, pi := longLogAbs(a, b), wide[T]{elementary.Pi[T](), 0}
	growth := power.times(height).minus(spin.times(origin.plus(offset)).times(pi))
	exactAngle := power.times(origin)
	rest, quadrant := lessQuarterTurns(exactAngle)
	if rest.isZero() {
		rest.exponent = 4 * zeroExponent // below every other zero, so that it gives the sum no sign
	}
	angle := rest.plusCancelling(power.times(offset)).plusCancelling(spin.times(height).over(pi))

	// Only an infinite factor makes an exponent this large.
	const unbounded = infiniteExponent / 2
	if max(exactAngle.exponent, angle.exponent) > unbounded || eitherIsNaN(a, b) {
		limit := fp.NaN[T]()
		if growth.exponent > unbounded {
			limit = limitOfExp[T](growth.isNegative())
		}
		return turnedByUnknown(limit, limit, fp.CopySign(1, b))
	}
	modulus := expOf(growth)
	sin, cos := sincosOfHalfTurns(angle, quadrant)
	// On an axis, z's zero gives a zero part its sign. On a diagonal there is none, and equal terms cancel to +0.
	if x.exponent == y.exponent && angle.isZero() {
		sin, cos = sin.withPositiveZero(), cos.withPositiveZero()
	}
	if fp.SignBit(b) {
		sin = sin.neg()
	}
	return number[T]{modulus.times(cos).rounded(), modulus.times(sin).rounded()}
}

// longLogAbs returns ln|z|. With |z|² = m·2^k and m between √½ and √2, that is ½k·ln 2 + atanh((m − 1)/(m + 1)).
func longLogAbs[T fp.Float](re, im T) wide[T] {
	one := powerOfTwo[T](0)
	norm, excess := normOf(widen(re), widen(im), powerOfTwo[T](0))
	m := normalized(norm.significand, norm.exponent)
	k := m.exponent + elementary.NearestExponent(m.significand.Head)
	m = m.scaled(-k)
	if k != 0 {
		excess = m.minus(one)
	}
	binades := normalized(elementary.Ln2[T]().MulFloat(T(k)), -1)
	switch {
	case eitherIsInf(re, im):
		binades = powerOfTwo[T](infiniteExponent)
	case bothAreZero(re, im):
		binades = powerOfTwo[T](infiniteExponent).neg()
	}
	return binades.plus(oddSeries(excess.over(m.plus(one)), 1))
}

// longArg returns arg(x + yi)/π, for y ≥ 0, as that of the nearest axis or diagonal and an offset. It halves the offset
// for the series.
func longArg[T fp.Float](x, y wide[T]) (nearest, offset wide[T]) {
	const tanEighthOfPi = 0.41421356
	var origin, sense T = 0, 1
	if x.isNegative() {
		x, origin, sense = x.neg(), 1, -1
	}
	if x.isSmallerThan(y) {
		x, y, origin, sense = y, x, 0.5, -sense
	}
	if y.inUnitsOf(x.exponent).Head > T(tanEighthOfPi*x.significand.Head) {
		x, y, origin = x.plus(y), y.minus(x), origin+T(0.25*sense)
	}
	half := oddSeries(y.over(x.squared().plus(y.squared()).sqrt().plus(x)), -1)
	return widen(origin), half.over(wide[T]{elementary.Pi[T]().Times(sense), -1})
}

// oddSeries returns t + sign·t³/3 + t⁵/5 + …, for |t| ≤ 0.2: atanh t where sign is 1, and atan t where it is −1. Each
// term gains 4.6 bits. The terms past the first eleven are below 2^−55, so f64 sums them in plain floats and f32 not at
// all.
func oddSeries[T fp.Float](t wide[T], sign T) wide[T] {
	// This multiple of every odd number up to 21 makes the first eleven coefficients integers, exact even in f32.
	const multiple = 9 * 5 * 7 * 11 * 13 * 17 * 19
	square := t.squared().inUnitsOf(0).Times(sign)
	var rest T
	if fp.IsF64[T]() {
		for odd := int32(43); odd > 21; odd -= 2 {
			rest = fp.MulAdd(rest, square.Head, multiple/T(odd))
		}
	}
	sum := pair.Of(rest)
	for odd := int32(21); odd > 0; odd -= 2 {
		sum = sum.Mul(square).AddFloat(T(multiple / odd))
	}
	return t.times(wide[T]{sum.Div(pair.Of[T](multiple)), 0})
}
