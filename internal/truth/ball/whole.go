package ball

import "math/bits"

// nearestWhole returns the whole number nearest to the midpoint, the further from 0 at a tie. It has the sign of x. For a
// far x it is 0, which is no help if x is huge.
func (x *Ball) nearestWhole() *Ball {
	c := x.c
	switch {
	case x.kind != regular || x.far != nil || x.exp < 0:
		return c.Zero.NegIf(x.negative)
	case x.exp == 0:
		return c.One.NegIf(x.negative)
	}
	whole := x.truncated()
	if rest := x.midpoint().Sub(whole); rest.kind == regular && rest.exp == 0 {
		return whole.Add(c.One.NegIf(x.negative))
	}
	return whole
}

// truncated drops the fraction of a midpoint that is at least 1.
func (x *Ball) truncated() *Ball {
	if x.c.isLong() {
		return longWhole(x)
	}
	return shortWhole(x)
}

// Split returns a whole number near a finite x, and x less that. The rest is at most ½, unless the ball is wide.
func (x *Ball) Split() (whole, rest *Ball) {
	whole = x.nearestWhole()
	return whole, x.Sub(whole)
}

// IsWhole reports whether a finite x is a whole number, and whether that is known.
func (x *Ball) IsWhole() (isWhole, known bool) {
	if x.IsExact() {
		return x.kind == zero || x.LastBit() >= 0, true
	}
	_, rest := x.Split()
	return false, rest.IsNonzero() && rest.Upper() < 0
}

// Int64 returns x if it is exactly a whole number below 2^limit, where the limit is at most 63.
func (x *Ball) Int64(limit int64) (n int64, ok bool) {
	if !x.IsExact() || x.kind == regular && (x.exp > limit || x.LastBit() < 0) {
		return 0, false
	}
	if n = int64(x.hi >> uint(64-x.exp)); x.negative {
		n = -n
	}
	return n, true
}

// LowBits returns an exact whole number's magnitude modulo 2^32, with its sign.
func (x *Ball) LowBits() int64 {
	if x.exp > 32 {
		x = x.Sub(x.Scale(-32).truncated().Scale(32))
	}
	n, _ := x.Int64(32)
	return n
}

// Floor returns ⌊x⌋.
func (x *Ball) Floor() *Ball {
	if x.kind > centred {
		return x
	}
	switch whole, rest := x.Split(); {
	case rest.Upper() >= 0 || !rest.HasSign():
		return x.widened(0)
	case rest.IsNegative():
		return whole.Sub(x.c.One)
	default:
		return whole
	}
}

// Ceil returns ⌈x⌉.
func (x *Ball) Ceil() *Ball { return x.Neg().Floor().Neg() }

// Trunc returns x without its fraction.
func (x *Ball) Trunc() *Ball {
	switch {
	case x.Upper() < 0:
		return x.Mul(x.c.Zero)
	case x.negative:
		return x.Ceil()
	}
	return x.Floor()
}

// Nearest returns the whole number nearest to x. At a tie it is the even one, or else the further from 0.
func (x *Ball) Nearest(tiesToEven bool) *Ball {
	if x.kind > centred {
		return x
	}
	whole, rest := x.Split()
	switch excess := rest.Abs().Sub(x.c.Half); {
	case !excess.IsNegative() && !excess.IsZero():
		return x.widened(0)
	case excess.IsZero() && tiesToEven && whole.LowBits()&1 != 0:
		whole = whole.Add(rest.Scale(1))
	}
	return whole.CopySign(x)
}

// Binade returns ⌊log₂|x|⌋, if x is finite and that is the same all over its ball.
func (x *Ball) Binade() (binade int64, known bool) {
	if x.kind != regular || x.far != nil {
		return 0, false
	}
	significand := x.Abs().Scale(1 - x.exp)
	excess := significand.Sub(x.c.One)
	return x.exp - 1, (excess.IsZero() || excess.IsPositive()) && significand.Sub(x.c.Two).IsNegative()
}

// LastBit returns the exponent of the last bit that is set in a midpoint that is not 0.
func (x *Ball) LastBit() int64 {
	switch {
	case x.c.isLong():
		return x.lowestPlace() + int64(x.digits.TrailingZeroBits())
	case x.lo != 0:
		return x.exp - 128 + int64(bits.TrailingZeros64(x.lo))
	}
	return x.exp - 64 + int64(bits.TrailingZeros64(x.hi))
}
