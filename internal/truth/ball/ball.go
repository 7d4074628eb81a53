// Package ball is real arithmetic with rigorous error bounds. A Ball is a midpoint and a radius, and the result of an
// operation contains its true value at every point of its operands. An exact operation keeps the radius 0, and zeros,
// infinities and NaNs behave as in IEEE 754.
//
// A Context works on one of two rungs: short midpoints of two 64-bit limbs, or long ones of any precision. Only the
// kernels in short.go and long.go know which. Everything else is written once.
//
// A few small functions with many callers are kept from being inlined, to shorten the page's download.
package ball

import (
	"math"
	"math/big"
)

type kind uint8

const (
	regular kind = iota // finite, with a midpoint that is not 0
	centred             // a radius about 0
	zero                // exactly ±0
	infinite
	notANumber
	unknown // may be anything, even a NaN
)

// A Ball encloses a real number. It never changes, and lasts until its Context is started again.
type Ball struct {
	// The midpoint is ±0.hi,lo·2^exp, and the top bit of hi is set. On the long rung those are the leading bits of digits.
	hi, lo       uint64
	exp          int64
	size, radius Bound // size is an upper bound of the midpoint's
	negative     bool
	kind         kind
	c            *Context

	// If far is set, all of the above is multiplied by e^far.
	far *Ball
	// If denominator is set, the value is exactly the quotient of these two exact balls.
	numerator, denominator *Ball

	digits big.Int
}

// Context returns the context that made x.
func (x *Ball) Context() *Context { return x.c }

// IsFinite reports whether x is known to be finite.
func (x *Ball) IsFinite() bool { return x.kind <= zero }

// IsZero reports whether x is exactly ±0.
func (x *Ball) IsZero() bool { return x.kind == zero }

// IsInf reports whether x is ±∞.
func (x *Ball) IsInf() bool { return x.kind == infinite }

// IsNaN reports whether x is known to have no value.
func (x *Ball) IsNaN() bool { return x.kind == notANumber }

// IsUnknown reports whether nothing is known of x.
func (x *Ball) IsUnknown() bool { return x.kind == unknown }

// IsExact reports whether x is finite and equal to its midpoint.
func (x *Ball) IsExact() bool { return x.IsFinite() && x.radius == Nothing && x.far == nil }

// SignBit returns the sign of the midpoint.
func (x *Ball) SignBit() bool { return x.negative }

// HasSign reports whether SignBit holds for the whole ball.
func (x *Ball) HasSign() bool { return x.kind == zero || x.IsNonzero() }

// IsNonzero reports whether x is known to be above or below 0.
func (x *Ball) IsNonzero() bool { return x.clearance() != Nothing }

// IsPositive reports whether x is known to be above 0.
func (x *Ball) IsPositive() bool { return !x.negative && x.IsNonzero() }

// IsNegative reports whether x is known to be below 0.
func (x *Ball) IsNegative() bool { return x.negative && x.IsNonzero() }

// Equals reports whether x is known to equal a finite y.
func (x *Ball) Equals(y *Ball) bool { return x.Sub(y).IsZero() }

// clearance returns a lower bound of |x|, without the factor e^far.
//
//go:noinline
func (x *Ball) clearance() Bound {
	low := x.size - slack
	switch gap := low - x.radius; {
	case x.kind == infinite:
		return Unbounded
	case x.kind != regular || gap < bit:
		return Nothing
	case gap < negligible:
		return low - bit
	}
	return low - 1
}

// Upper returns an upper bound of |x|.
func (x *Ball) Upper() Bound {
	switch {
	case !x.IsFinite() || x.far != nil && !x.far.negative:
		return Unbounded
	case x.far != nil:
		return x.size.plus(x.radius).over(x.farFactor())
	}
	return x.size.plus(x.radius)
}

// Lower returns a lower bound of |x|.
func (x *Ball) Lower() Bound {
	low := x.clearance()
	switch {
	case x.far == nil || low == Nothing:
		return low
	case x.far.negative:
		return Nothing
	}
	return low.times(x.farFactor())
}

// Accuracy returns about how many leading bits of x are right. It is 0 or less if x may be 0, unless it is exactly that.
func (x *Ball) Accuracy() int64 {
	switch {
	case x.kind == centred || x.kind == unknown:
		return 0
	case x.radius == Nothing:
		return math.MaxInt32
	}
	return x.size.over(x.radius).Log2()
}

// estimate returns the leading bits of the midpoint, which must be below 2^62. It only steers; no bound rests on it.
func (x *Ball) estimate() float64 {
	if x.kind != regular || x.far != nil || x.exp < -60 {
		return 0
	}
	value := float64(float64(int64(x.hi>>11)) * math.Float64frombits(uint64(1023-53+x.exp)<<52))
	if x.negative {
		return -value
	}
	return value
}

// clone returns a copy that may be changed until it is handed out. It forgets that x is a quotient.
func (x *Ball) clone() *Ball {
	z := x.c.next()
	z.assign(x)
	return z
}

func (x *Ball) assign(y *Ball) {
	x.hi, x.lo, x.exp, x.size, x.radius, x.negative, x.kind, x.far = y.hi, y.lo, y.exp, y.size, y.radius, y.negative, y.kind, y.far
	if x.c.isLong() {
		x.digits.Set(&y.digits)
	}
}

// midpoint returns x without its radius.
func (x *Ball) midpoint() *Ball {
	switch x.kind {
	case centred:
		return x.c.Zero
	case regular:
		x = x.clone()
		x.radius = Nothing
	}
	return x
}

// Neg returns −x.
func (x *Ball) Neg() *Ball {
	if x == x.c.NaN || x.kind == unknown {
		return x
	}
	z := x.clone()
	z.negative = !x.negative
	if x.denominator != nil {
		z.numerator, z.denominator = x.numerator.Neg(), x.denominator
	}
	return z
}

// NegIf returns −x if the condition holds, and else x.
//
//go:noinline
func (x *Ball) NegIf(condition bool) *Ball {
	if condition {
		return x.Neg()
	}
	return x
}

// Abs returns |x|. Where x may be 0, the ball has negative numbers too.
func (x *Ball) Abs() *Ball {
	if x.denominator != nil && !x.HasSign() {
		x = x.clone()
	}
	return x.NegIf(x.negative)
}

// CopySign returns x with the sign of y.
func (x *Ball) CopySign(y *Ball) *Ball {
	if y.HasSign() || y.IsNaN() || x.IsNaN() {
		return x.Abs().NegIf(y.negative)
	}
	return x.c.Within(x.Upper())
}

// WithZeroLike returns x, but an exact 0 takes the sign of y.
func (x *Ball) WithZeroLike(y *Ball) *Ball {
	if x.kind == zero {
		return x.CopySign(y)
	}
	return x
}

// Scale returns x·2^n.
func (x *Ball) Scale(n int64) *Ball {
	if x.kind > centred || n == 0 {
		return x
	}
	z := x.clone()
	if x.denominator != nil {
		z.numerator, z.denominator = x.numerator.Scale(n), x.denominator
	}
	if x.kind == regular {
		z.exp, z.size = x.exp+n, x.size.times(Pow2(n))
	}
	return z.finished(x.radius.times(Pow2(n)))
}

// widened returns a ball with all that is within a distance of x.
func (x *Ball) widened(distance Bound) *Ball { return x.Add(x.c.Within(distance)) }

// finished gives a new ball its radius.
func (x *Ball) finished(radius Bound) *Ball {
	if radius < Nothing/2 {
		radius = Nothing
	} else {
		radius = max(radius, leastRadius)
	}
	if x.radius = radius; uint64(x.exp+mostExponent) > 2*mostExponent || radius > mostRadius {
		return x.reined()
	}
	return x
}
