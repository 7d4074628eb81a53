//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// wide is significand·2^exponent: nearly twice T's precision, and a range that no formula here can leave. The
// significand stays within a few binades of 1, so the float operations on it meet no overflow, subnormal, infinity or
// NaN, which are what a GPU gets wrong. Each operation errs by at most 100u², u being T's unit roundoff.
//
// A zero is held as a signed infinitesimal, and an infinity as a huge number. The ordinary formulas then yield the
// limits that Annex G asks for, with the right signs, and need no branch for them.
type wide[T fp.Float] struct {
	significand pair.Pair[T]
	exponent    int32
}

// An infinity's square root outweighs any finite operand, and a zero's fourth root outweighs an infinity's square.
const (
	infiniteExponent = 1 << 14
	zeroExponent     = -1 << 22
)

// widen returns x exactly. A NaN becomes an infinity: the caller decides which parts of its result that spoils.
func widen[T fp.Float](x T) wide[T] {
	significand, exponent := elementary.Unpack(x)
	switch {
	case fp.IsZero(x):
		significand, exponent = 1, zeroExponent
	case !fp.IsFinite(x):
		significand, exponent = 1, infiniteExponent
	}
	return wide[T]{pair.Of(fp.CopySign(significand, x)), exponent}
}

// powerOfTwo returns 2^n.
func powerOfTwo[T fp.Float](n int32) wide[T] { return wide[T]{pair.Of[T](1), n} }

// normalized returns significand·2^exponent with its head between 1 and 2 in magnitude.
func normalized[T fp.Float](significand pair.Pair[T], exponent int32) wide[T] {
	if !fp.IsNormal(significand.Head) {
		return powerOfTwo[T](zeroExponent)
	}
	shift := int32(fp.Bits(fp.Abs(significand.Head))>>(fp.Precision[T]()-1)) - fp.MaxExponent[T]()
	return wide[T]{significand.Times(elementary.Pow2[T](-shift)), exponent + shift}
}

// rounded returns x as a T, with its sign even where it underflows. A subnormal is rounded twice.
func (x wide[T]) rounded() T { return fp.Scale(x.significand.Value(), x.exponent) }

// inUnitsOf returns x/2^exponent, which must not be huge, or zero where that is too small to show in a pair beside 1.
func (x wide[T]) inUnitsOf(exponent int32) pair.Pair[T] {
	var factor T
	if gap := x.exponent - exponent; gap > -2*fp.Precision[T]()-16 {
		factor = elementary.Pow2[T](gap)
	}
	return x.significand.Times(factor)
}

func (x wide[T]) isNegative() bool { return x.significand.Head < 0 }

// isZero reports whether x is an infinitesimal.
func (x wide[T]) isZero() bool { return x.exponent < zeroExponent/2 }

func (x wide[T]) withPositiveZero() wide[T] {
	if x.isZero() {
		return x.abs()
	}
	return x
}

func (x wide[T]) neg() wide[T] { return wide[T]{x.significand.Neg(), x.exponent} }

func (x wide[T]) abs() wide[T] {
	if x.isNegative() {
		return x.neg()
	}
	return x
}

// scaled returns x·2^n.
func (x wide[T]) scaled(n int32) wide[T] { return wide[T]{x.significand, x.exponent + n} }

// plus returns x + y for operands that do not cancel.
func (x wide[T]) plus(y wide[T]) wide[T] {
	if x.exponent < y.exponent {
		x, y = y, x
	}
	return wide[T]{x.significand.Add(y.inUnitsOf(x.exponent)), x.exponent}
}

// minus returns x − y, normalized, however much they cancel. Equal operands give +0.
func (x wide[T]) minus(y wide[T]) wide[T] { return x.plusCancelling(y.neg()) }

// plusCancelling returns x + y, as minus does.
func (x wide[T]) plusCancelling(y wide[T]) wide[T] {
	if x.exponent < y.exponent {
		x, y = y, x
	}
	return normalized(x.significand.AddCancelling(y.inUnitsOf(x.exponent)), x.exponent)
}

func (x wide[T]) times(y wide[T]) wide[T] {
	return wide[T]{x.significand.Mul(y.significand), x.exponent + y.exponent}
}

func (x wide[T]) squared() wide[T] { return x.times(x) }

func (x wide[T]) over(y wide[T]) wide[T] {
	return wide[T]{x.significand.Div(y.significand), x.exponent - y.exponent}
}

func (x wide[T]) sqrt() wide[T] {
	return wide[T]{x.significand.Times(elementary.Pow2[T](x.exponent & 1)).Sqrt(), x.exponent >> 1}
}

// normOf returns x² + y², and x² + y² − level with a small relative error however much that cancels. For that, each
// operand must be a single float, as from widen: the squares are then exact, and so is the larger square less the level
// wherever the smaller can cancel it.
func normOf[T fp.Float](x, y, level wide[T]) (norm, excess wide[T]) {
	if x.isSmallerThan(y) {
		x, y = y, x
	}
	larger, smaller := x.squared(), y.squared()
	return larger.plus(smaller), larger.minus(level).plusCancelling(smaller)
}

// isSmallerThan compares the magnitudes of two normalized numbers, by their heads.
func (x wide[T]) isSmallerThan(y wide[T]) bool {
	return x.exponent < y.exponent || x.exponent == y.exponent && fp.Abs(x.significand.Head) < fp.Abs(y.significand.Head)
}
