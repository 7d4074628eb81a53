package ball

import (
	"math/big"
	"math/bits"
)

const (
	// ShortBits is the precision of the first rung.
	ShortBits = 128
	// ShortGoal is the most that a series is good to there.
	ShortGoal = 122
	// MaxBits is the highest precision. A sum of products of float64s spans 4,196 bits, so it is exact here, and a tie that
	// its least term breaks is seen with 400 bits to spare.
	MaxBits = 4608
	// MaxErfGammaBits is the highest precision of the error and gamma functions, which cost far more than the others. It
	// is enough to tell a difference of such values from the least float64.
	MaxErfGammaBits = 1280
)

// A Context owns some balls and says how precisely they are computed. It reuses them and their storage, so once it is
// warm it allocates nothing. Only one goroutine may use it at a time.
type Context struct {
	// NaN is the one that operations give. Its sign means nothing.
	Zero, Half, One, Two, Inf, NaN, Unknown *Ball
	// ErfGammaBits may be lowered from MaxErfGammaBits, to bound the time.
	ErfGammaBits int64

	bits int64 // of a long midpoint, or 0 on the short rung
	goal int64 // the bits to which series are summed

	balls       []*Ball
	used, fixed int
	scratch     [4]big.Int
	powers      []big.Int
}

// NewContext returns a context, which must be started before it is used.
func NewContext() *Context {
	// Made on the long rung, the small constants have both forms of midpoint.
	c := &Context{bits: ShortBits, ErfGammaBits: MaxErfGammaBits}
	c.Zero, c.Inf, c.NaN, c.Unknown = c.plain(zero), c.plain(infinite), c.plain(notANumber), c.plain(unknown)
	c.Half, c.One, c.Two = c.Dyadic(false, 1, -1), c.Int(1), c.Int(2)
	c.fixed = c.used
	return c
}

// StartShort discards all balls, and goes to the short rung, with series summed to so many bits.
func (c *Context) StartShort(goal int64) { c.used, c.bits, c.goal = c.fixed, 0, goal }

// StartLong discards all balls, and goes to the long rung, at a precision above ShortBits.
func (c *Context) StartLong(bits int64) { c.used, c.bits, c.goal = c.fixed, bits, bits }

func (c *Context) isLong() bool { return c.bits != 0 }

// next returns a ball that is free, with stale contents.
func (c *Context) next() *Ball {
	if c.used == len(c.balls) {
		c.grow()
	}
	z := c.balls[c.used]
	c.used++
	z.far, z.denominator = nil, nil
	return z
}

func (c *Context) grow() {
	more := make([]Ball, 64)
	for i := range more {
		more[i].c = c
		c.balls = append(c.balls, &more[i])
	}
}

// plain returns a ball that has no digits.
func (c *Context) plain(k kind) *Ball {
	z := c.next()
	z.hi, z.lo, z.exp, z.size, z.radius, z.negative, z.kind = 0, 0, 0, Nothing, Nothing, false, k
	return z
}

// Within returns a ball about 0. It never has the radius 0, so Within(Nothing) stands for a zero of unknown sign.
func (c *Context) Within(radius Bound) *Ball {
	return c.plain(centred).finished(max(radius, leastRadius))
}

// cancelled returns a ball whose midpoint came out as 0.
func (c *Context) cancelled(radius Bound) *Ball {
	if radius < Nothing/2 {
		return c.Zero
	}
	return c.Within(radius)
}

// Dyadic returns ±n·2^exp.
func (c *Context) Dyadic(negative bool, n uint64, exp int64) *Ball {
	if n == 0 {
		return c.Zero.NegIf(negative)
	}
	if c.isLong() {
		z := c.next()
		z.digits.SetUint64(n)
		return z.cut(negative, exp, Nothing)
	}
	zeros := bits.LeadingZeros64(n)
	return c.short(negative, n<<(zeros&63), 0, exp+int64(64-zeros), Nothing)
}

// Int returns n.
func (c *Context) Int(n int64) *Ball { return c.Dyadic(n < 0, uint64(max(n, -n)), 0) }

// Bool returns 1 for true, and 0 for false.
func (c *Context) Bool(b bool) *Ball {
	if b {
		return c.One
	}
	return c.Zero
}

// Big returns n·2^exp.
func (c *Context) Big(n *big.Int, exp int64) *Ball { return c.imported(n.Sign() < 0, n, exp, Nothing) }

func (c *Context) imported(negative bool, n *big.Int, exp int64, radius Bound) *Ball {
	length := int64(n.BitLen())
	switch {
	case length == 0:
		return c.cancelled(radius)
	case c.isLong():
		z := c.next()
		z.digits.Abs(n)
		return z.cut(negative, exp, radius)
	case length-int64(n.TrailingZeroBits()) > ShortBits:
		radius = radius.plus(Pow2(exp + length - ShortBits))
	}
	return c.short(negative, limbAt(n, length-64), limbAt(n, length-128), exp+length, radius)
}

// Float returns x, where nil is a NaN.
func (c *Context) Float(x *big.Float) *Ball {
	switch {
	case x == nil:
		return c.NaN
	case x.IsInf():
		return c.Inf.NegIf(x.Signbit())
	case x.Sign() == 0:
		return c.Zero.NegIf(x.Signbit())
	}
	var fraction big.Float
	exp, length := x.MantExp(&fraction), int(x.MinPrec())
	n, _ := fraction.SetMantExp(&fraction, length).Int(nil)
	return c.Big(n, int64(exp)-int64(length))
}

// FloatRange is the greatest binary exponent, either way, of a Float's result. Package big aligns the operands of a sum in
// full, so numbers further out would make its callers slow.
const FloatRange = 1 << 20

// Float returns the midpoint and the radius of x. A ball that is wholly beyond FloatRange gives an infinity or a zero, with
// the radius 0. Both are nil for a NaN, and where nothing can be said.
func (x *Ball) Float() (midpoint, radius *big.Float) {
	midpoint, radius = new(big.Float), new(big.Float)
	switch {
	case x.Lower() > Pow2(FloatRange):
		midpoint.SetInf(false)
	case x.Upper() < Pow2(-FloatRange) && x.HasSign():
	case x.Upper() > Pow2(2*FloatRange) || x.far != nil && x.Upper() >= Pow2(-FloatRange):
		return nil, nil
	case x.far != nil || x.exp < -2*FloatRange:
		radius.SetMantExp(big.NewFloat(1), int(max(x.Upper().Log2()+1, -FloatRange)))
	default:
		digits := &x.digits
		if !x.c.isLong() || x.kind == centred {
			digits = new(big.Int).SetUint64(x.hi)
			digits.Lsh(digits, 64).Add(digits, new(big.Int).SetUint64(x.lo))
		}
		midpoint.SetMantExp(midpoint.SetInt(digits), int(x.exp)-digits.BitLen())
		if x.radius != Nothing {
			// The chord 1 + t is above 2^t, for t from 0 to 1.
			radius.SetMantExp(big.NewFloat(float64(bit+x.radius&(bit-1))), int(max(x.radius.Log2(), -FloatRange))-8)
		}
	}
	if x.negative {
		midpoint.Neg(midpoint)
	}
	return midpoint, radius
}
