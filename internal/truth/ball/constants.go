package ball

import (
	"math/bits"
	"sync/atomic"
)

type constant uint8

const (
	pi constant = iota
	ln2
	ln10
	turnsPerRadian
	erfSlope    // 2/√π
	halfLnTwoPi // the constant of Stirling's series
	constantCount
)

// Constants are computed when they are first needed, to the next of 256, 512, 1024, … bits. So what a context sees depends
// only on its own precision, and not on what was asked before.
const leastLevel, levels = 256, 8

var constants [constantCount][levels]atomic.Pointer[Ball]

func levelOf(precision int64) int { return bits.Len64(uint64(max(precision, 1)-1) / leastLevel) }

// contextAt returns a new context with the precision of a level, and some to spare.
func contextAt(level int) *Context {
	c := NewContext()
	c.StartLong(leastLevel<<level + 64)
	return c
}

// to returns a long ball that all goroutines share. It has no context, so it can only be read.
func (k constant) to(precision int64) *Ball {
	level := levelOf(precision)
	x := constants[k][level].Load()
	if x == nil {
		x = k.computed(contextAt(level)).detached()
		constants[k][level].Store(x)
	}
	return x
}

func (k constant) computed(c *Context) *Ball {
	switch k {
	case pi:
		return c.Int(5).Recip().smallAtan().Scale(2).Sub(c.Int(239).Recip().smallAtan()).Scale(2)
	case ln2:
		return c.Int(3).Recip().smallAtanh().Scale(1)
	case ln10:
		return c.Int(10).Log()
	case turnsPerRadian:
		return c.Half.Div(pi.computed(c))
	case erfSlope:
		return c.Two.Div(pi.computed(c).Sqrt())
	}
	return pi.computed(c).Scale(1).Log().Scale(-1)
}

func (x *Ball) detached() *Ball {
	z := &Ball{hi: x.hi, lo: x.lo, exp: x.exp, radius: x.radius, negative: x.negative}
	z.digits.Set(&x.digits)
	return z
}

// adopted returns a detached ball at the context's precision.
func (c *Context) adopted(x *Ball) *Ball {
	if c.isLong() {
		return c.imported(x.negative, &x.digits, x.lowestPlace(), x.radius)
	}
	return c.short(x.negative, x.hi, x.lo, x.exp, x.radius.plus(Pow2(x.exp-ShortBits)))
}

func (c *Context) constant(k constant) *Ball { return c.adopted(k.to(c.bits)) }

// Pi returns π.
func (c *Context) Pi() *Ball { return c.constant(pi) }

// Ln2 returns the natural logarithm of 2.
func (c *Context) Ln2() *Ball { return c.constant(ln2) }

// Ln10 returns the natural logarithm of 10.
func (c *Context) Ln10() *Ball { return c.constant(ln10) }
