//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// This file extends the real functions of package elementary to the whole range of wide numbers.

// lifted returns x·2^−shift, for the shift ≤ 0 that leaves it tiny but far from underflow. A function that is linear
// near zero can be evaluated there, and its result scaled back.
func (x wide[T]) lifted() (small pair.Pair[T], shift int32) {
	shift = min(x.exponent+fp.Precision[T]()+12, 0)
	return x.inUnitsOf(shift), shift
}

// saturated returns a normalized x, cut back to 320, or 2560 in f64, and the binary exponent that then stands for the
// rest of e^x. That exponential overflows even times the ratio of the smallest T to the largest.
func (x wide[T]) saturated() (argument wide[T], rest int32) {
	limit := wide[T]{pair.Of[T](1.25), 8}
	if fp.IsF64[T]() {
		limit.exponent = 11
	}
	switch {
	case x.isSmallerThan(limit):
		return x, 0
	case x.isNegative():
		return limit.neg(), -infiniteExponent
	}
	return limit, infiniteExponent
}

// expOf returns e^x, for a normalized x.
func expOf[T fp.Float](x wide[T]) wide[T] {
	argument, rest := x.saturated()
	significand, exponent := elementary.Exp(argument.inUnitsOf(0))
	return wide[T]{significand, exponent + rest}
}

// sinhCoshOf returns sinh x and cosh x, for an x that comes straight from widen.
func sinhCoshOf[T fp.Float](x wide[T]) (sinh, cosh wide[T]) {
	argument, rest := x.abs().saturated()
	small, shift := argument.lifted()
	odd, even, exponent := elementary.Hyperbolic(small.Head)
	sinh = normalized(odd, exponent+rest+shift)
	if x.isNegative() {
		sinh = sinh.neg()
	}
	return sinh, wide[T]{even, exponent + rest}
}

// sincosOf returns sin θ and cos θ, for a finite θ.
func sincosOf[T fp.Float](theta T) (sin, cos wide[T]) {
	x := widen(theta)
	x.exponent = min(x.exponent, 0)
	small, shift := x.lifted()
	if shift < 0 {
		theta = small.Head
	}
	odd, even := elementary.Reduce(theta).Sincos()
	return normalized(odd, shift), normalized(even, 0)
}

// lessQuarterTurns returns an angle of x half-turns, exactly, as a rest of about ¼ at most and a count of quarter turns
// modulo 4.
func lessQuarterTurns[T fp.Float](x wide[T]) (rest wide[T], quadrant int32) {
	// Past twice the precision, a pair says nothing of the angle anyway.
	x.exponent = min(x.exponent, 2*fp.Precision[T]()+2)
	small, shift := x.lifted()
	angle := pair.Sum(lessWholeTurns(small.Head), lessWholeTurns(small.Tail))
	quarters := fp.RoundToEven(angle.Head + angle.Head)
	rest = normalized(pair.FastSum(fp.MulAdd(-0.5, quarters, angle.Head), angle.Tail), shift)
	return rest, elementary.Integer(quarters)
}

// sincosOfHalfTurns returns the sine and cosine of πx plus some quarter turns.
func sincosOfHalfTurns[T fp.Float](x wide[T], quadrant int32) (sin, cos wide[T]) {
	rest, more := lessQuarterTurns(x)
	small, shift := rest.lifted()
	odd, even := elementary.Angle[T]{Rest: elementary.Pi[T]().Mul(small), Quadrant: quadrant + more}.Sincos()
	if (quadrant+more)&1 == 1 {
		return normalized(odd, 0), normalized(even, shift)
	}
	return normalized(odd, shift), normalized(even, 0)
}

func lessWholeTurns[T fp.Float](halfTurns T) T {
	return fp.Keep(halfTurns) - fp.Keep(T(2*fp.RoundToEven(T(0.5*halfTurns))))
}

// logOf returns ln x, given x − 1 too, which holds the digits that x has lost if it is near 1.
func logOf[T fp.Float](x, excess wide[T]) wide[T] {
	excess = normalized(excess.significand, excess.exponent)
	if excess.exponent < -fp.Precision[T]()/2-3 {
		// ln(1 + e) = e·(1 − e/2), to within u/64.
		correction := T(T(-0.5*excess.significand.Head) * excess.inUnitsOf(0).Head)
		return wide[T]{excess.significand.AddFloat(correction), excess.exponent}
	}
	return normalized(elementary.Log(x.significand, x.exponent), 0)
}

// angleOf returns the angle of the point (x, y), for y ≥ 0. One of them must be a single float: the error is then 1.35u.
func angleOf[T fp.Float](x, y wide[T]) wide[T] {
	// Moving a coordinate that is far the smaller up towards the other changes an angle near π/2 or π by less than u/16,
	// and one near 0 in proportion.
	larger := max(x.exponent, y.exponent)
	across, _ := x.scaled(-larger).lifted()
	up, shift := y.scaled(-larger).lifted()
	if x.isNegative() {
		shift = 0
	}
	return normalized(elementary.Atan2(up.Value(), across.Value()).Normalized(), shift)
}
