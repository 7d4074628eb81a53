//argand:kernel

// Package newton solves s·(z³ − 1) = 0 by Newton's method, dividing by a chosen scheme. The scale s cancels in the
// mathematics, so a power of two changes no bit of a division that is right over the whole range.
package newton

import (
	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
)

// How an iteration ends.
const (
	One       uint32 = iota // at the root 1
	Upper                   // at the root above the real axis
	Lower                   // at the root below it
	Unsettled               // at no root within MaxSteps
	NotFinite               // at a NaN or an infinity
	Outcomes
)

// MaxSteps is enough to come back from 10^10, since far from the roots a step takes off a third.
const MaxSteps = 64

const sin60 = 0.866025403784438646763723170752936183

// quotient stands in for the scheme, which WithScheme puts in its place.
func quotient[T fp.Float](a, b, c, d T) (re, im T) { return divide.Naive(a, b, c, d) }

// Division is (a + bi) / (c + di), and what the scheme makes of it.
type Division[T fp.Float] struct{ a, b, c, d, re, im T }

// Step returns z − s·(z³ − 1) / (3s·z²), and its division.
func Step[T fp.Float](x, y, scale T) (re, im T, division Division[T]) {
	xy := T(x * y)
	squareRe, squareIm := T(x*x)-T(y*y), xy+xy
	cubeRe, cubeIm := T(squareRe*x)-T(squareIm*y), T(squareRe*y)+T(squareIm*x)
	slope := T(3 * scale)
	a, b, c, d := T(scale*(cubeRe-1)), T(scale*cubeIm), T(slope*squareRe), T(slope*squareIm)
	re, im = quotient(a, b, c, d)
	return x - re, y - im, Division[T]{a, b, c, d, re, im}
}

// outcomeAt takes z for a root once each part has half of its digits, which one more step would double.
func outcomeAt[T fp.Float](x, y T) uint32 {
	var rootRe, rootIm T = -0.5, sin60
	outcome := Upper
	if fp.SignBit(y) {
		rootIm, outcome = -sin60, Lower
	}
	if !fp.SignBit(x) {
		rootRe, rootIm, outcome = 1, 0, One
	}
	tolerance := fp.Scale(T(1), -(fp.Precision[T]()+1)/2)
	if fp.Abs(x-rootRe) > tolerance || fp.Abs(y-rootIm) > tolerance {
		outcome = Unsettled
	}
	if !fp.IsFinite(x) || !fp.IsFinite(y) {
		outcome = NotFinite
	}
	return outcome
}

// Solve iterates from x + yi, and returns how that ends and after how many steps. It stops at a step that goes nowhere.
func Solve[T fp.Float](x, y, scale T) (outcome, steps uint32) {
	for range MaxSteps {
		re, im, _ := Step(x, y, scale)
		outcome = outcomeAt(re, im)
		steps++
		if outcome != Unsettled || fp.Bits(re) == fp.Bits(x) && fp.Bits(im) == fp.Bits(y) {
			break
		}
		x, y = re, im
	}
	return outcome, steps
}
