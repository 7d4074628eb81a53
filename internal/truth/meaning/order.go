package meaning

import "github.com/argand/argand/internal/truth/ball"

// An order is a set of the ways in which one number may stand to another. With a NaN it is empty.
type order uint8

const (
	below order = 1 << iota
	same
	above
	unsettled = below | same | above
)

func orderOf(x, y number) order {
	switch gap := x.Sub(y); {
	case x.IsNaN() || y.IsNaN():
		return 0
	case x == y || gap.IsZero() || gap.IsNaN():
		return same
	case gap.IsNegative():
		return below
	case gap.IsPositive():
		return above
	}
	return unsettled
}

func compare(x, y number, wanted order) number {
	found := orderOf(x, y)
	if found == unsettled {
		return x.Context().Unknown
	}
	return x.Context().Bool(found&wanted != 0)
}

// extreme returns whichever of x and y is above the other, or below. Of two zeros it takes −0 to be the lower, as IEEE 754
// does, but C allows either.
func extreme(x, y number, wanted order) Value {
	result := Value{Re: y}
	switch found := orderOf(x, y); {
	case found == wanted || y.IsNaN():
		result.Re = x
	case found == unsettled:
		result.Re = y.Add(x.Context().Within(x.Sub(y).Upper()))
	case x.IsZero() && y.IsZero() && x.SignBit() != y.SignBit():
		result.Re, result.Parts[0] = x.Abs().NegIf(wanted == below), EitherSign
	}
	return result
}

func fdim(x, y number) number {
	switch orderOf(x, y) {
	case below, same:
		return x.Context().Zero
	case unsettled:
		return x.Context().Within(x.Sub(y).Upper())
	}
	return x.Sub(y)
}

// copysign cannot say what sign a NaN lends that an operation made.
func copysign(x, y number) Value {
	result := Value{Re: x.CopySign(y)}
	if y == y.Context().NaN {
		result.Parts[0] = EitherSign
	}
	return result
}

func signbit(x number) Value {
	c := x.Context()
	switch {
	case x == c.NaN:
		return Value{Re: c.Zero, Latitude: Unspecified}
	case x.HasSign() || x.IsNaN():
		return Value{Re: c.Bool(x.SignBit())}
	}
	return Value{Re: c.Unknown}
}

// The classes of fpclassify, as glibc numbers them.
const (
	classNaN = iota
	classInfinite
	classZero
	classSubnormal
	classNormal
)

func fpclassify(f *ball.Format, x, _ number) number {
	c := x.Context()
	switch rounding := x.Round(f); {
	case !rounding.IsDecided:
		return c.Unknown
	case f.IsNaN(rounding.Encoding):
		return c.Int(classNaN)
	case f.IsInf(rounding.Encoding):
		return c.Int(classInfinite)
	case f.IsZero(rounding.Encoding):
		return c.Int(classZero)
	case f.IsSubnormal(rounding.Encoding):
		return c.Int(classSubnormal)
	}
	return c.Int(classNormal)
}

func isnormal(f *ball.Format, x, _ number) number {
	return compare(fpclassify(f, x, nil), x.Context().Int(classNormal), same)
}

// nextafter steps from one correctly rounded operand toward the other. A step past the largest value is an overflow.
func nextafter(f *ball.Format, x, y number) number {
	c := x.Context()
	from, to := x.Round(f), y.Round(f)
	if !from.IsDecided || !to.IsDecided {
		return c.Unknown
	}
	start, target := c.Decode(f, from.Encoding), c.Decode(f, to.Encoding)
	direction, next := orderOf(target, start), from.Encoding+1
	switch {
	case direction == 0:
		return c.NaN
	case direction == same:
		return target.CopySign(y)
	case start.IsZero():
		return c.Decode(f, 1).NegIf(direction == below)
	case start.SignBit() != (direction == below):
		if next = from.Encoding - 1; f.IsNaN(next) { // where −0 would be
			next = 0
		}
	}
	n, exp := f.Unpack(next &^ f.Sign)
	return c.Dyadic(start.SignBit(), n, exp)
}
