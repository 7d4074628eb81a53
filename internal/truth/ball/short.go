package ball

import (
	"math"
	"math/bits"
)

// The kernels of the short rung. Each takes regular operands and the radius that they pass on, truncates its result to 128
// bits, and adds what that lost to the radius.

// short returns a ball whose hi has its top bit set.
func (c *Context) short(negative bool, hi, lo uint64, exp int64, radius Bound) *Ball {
	z := c.next()
	z.hi, z.lo, z.exp, z.size, z.negative, z.kind = hi, lo, exp, boundOf(hi, exp), negative, regular
	return z.finished(radius)
}

// normalized is short for any limbs.
func (c *Context) normalized(negative bool, hi, lo uint64, exp int64, radius Bound) *Ball {
	if hi == 0 {
		if lo == 0 {
			return c.cancelled(radius)
		}
		hi, lo, exp = lo, 0, exp-64
	}
	zeros := uint(bits.LeadingZeros64(hi)) & 63
	return c.short(negative, hi<<zeros|lo>>1>>(63-zeros), lo<<zeros, exp-int64(zeros), radius)
}

// shiftedDown returns two limbs over 2^n, and something other than 0 if bits were lost.
func shiftedDown(hi, lo uint64, n int64) (high, low, lost uint64) {
	switch s := uint(n) & 63; {
	case n < 64:
		return hi >> s, lo>>s | hi<<1<<(63-s), lo << 1 << (63 - s)
	case n < 128:
		return 0, hi >> s, lo | hi<<1<<(63-s)
	}
	return 0, 0, 1
}

// shortSum adds the magnitudes of x and y, with these signs. The exponent of x is not the less.
func shortSum(x, y *Ball, xNegative, yNegative bool, radius Bound) *Ball {
	hi, lo, lost := shiftedDown(y.hi, y.lo, x.exp-y.exp)
	exp := x.exp
	var carry uint64
	if xNegative == yNegative {
		lo, carry = bits.Add64(x.lo, lo, 0)
		if hi, carry = bits.Add64(x.hi, hi, carry); carry != 0 {
			hi, lo, lost, exp = 1<<63|hi>>1, hi<<63|lo>>1, lost|lo&1, exp+1
		}
	} else {
		lo, carry = bits.Sub64(x.lo, lo, 0)
		if hi, carry = bits.Sub64(x.hi, hi, carry); carry != 0 {
			hi, lo = negatedLimbs(hi, lo)
			xNegative = yNegative
		}
	}
	if lost != 0 {
		radius = radius.plus(Pow2(exp - ShortBits))
	}
	if hi>>63 == 0 {
		return x.c.normalized(xNegative, hi, lo, exp, radius)
	}
	return x.c.short(xNegative, hi, lo, exp, radius)
}

func negatedLimbs(hi, lo uint64) (high, low uint64) {
	low, borrow := bits.Sub64(0, lo, 0)
	return -hi - borrow, low
}

func shortProduct(x, y *Ball, radius Bound) *Ball {
	hi, lo := bits.Mul64(x.hi, y.hi)
	var third, fourth, carry uint64
	if x.lo|y.lo != 0 {
		third, fourth = bits.Mul64(x.lo, y.lo)
		upper, lower := bits.Mul64(x.hi, y.lo)
		third, carry = bits.Add64(third, lower, 0)
		lo, carry = bits.Add64(lo, upper, carry)
		hi += carry
		upper, lower = bits.Mul64(x.lo, y.hi)
		third, carry = bits.Add64(third, lower, 0)
		lo, carry = bits.Add64(lo, upper, carry)
		hi += carry
	}
	shift := ^hi >> 63
	hi, lo, third = hi<<shift|lo>>63&shift, lo<<shift|third>>63&shift, third<<shift
	exp := x.exp + y.exp - int64(shift)
	if third|fourth != 0 {
		radius = radius.plus(Pow2(exp - ShortBits))
	}
	return x.c.short(x.negative != y.negative, hi, lo, exp, radius)
}

func shortQuotient(x, y *Ball, radius Bound) *Ball {
	top, middle, bottom, exp := x.hi, x.lo, uint64(0), x.exp-y.exp
	if x.hi > y.hi || x.hi == y.hi && x.lo >= y.lo {
		top, middle, bottom, exp = x.hi>>1, x.hi<<63|x.lo>>1, x.lo<<63, exp+1
	}
	hi, top, middle := quotientLimb(top, middle, bottom, y)
	lo, top, middle := quotientLimb(top, middle, 0, y)
	if top|middle != 0 {
		radius = radius.plus(Pow2(exp - ShortBits))
	}
	return x.c.short(x.negative != y.negative, hi, lo, exp, radius)
}

// quotientLimb divides three limbs by the two of y, which must be above the first two. The quotient of the leading limbs
// is at most 2 too high, so y is added back until the remainder is not negative.
func quotientLimb(top, middle, bottom uint64, y *Ball) (quotient, restHi, restLo uint64) {
	var overflow uint64
	if top < y.hi {
		quotient, restHi = bits.Div64(top, middle, y.hi)
	} else {
		quotient = math.MaxUint64
		restHi, overflow = bits.Add64(middle, y.hi, 0)
	}
	upper, lower := bits.Mul64(quotient, y.lo)
	restLo, borrow := bits.Sub64(bottom, lower, 0)
	restHi, borrow = bits.Sub64(restHi, upper, borrow)
	for borrow > overflow {
		quotient--
		restLo, overflow = bits.Add64(restLo, y.lo, 0)
		restHi, overflow = bits.Add64(restHi, y.hi, overflow)
	}
	return quotient, restHi, restLo
}

// shortRoot takes √(s² + r) as s + r/2s. In units of the last place that is at most 1 too high, the division is at most 1
// too low, and a bit lost to an odd exponent is worth ½.
func shortRoot(x *Ball, radius Bound) *Ball {
	odd := x.exp & 1
	hi, lo, lost := shiftedDown(x.hi, x.lo, odd)
	root, exp := wholeRoot(hi, lo), (x.exp+odd)/2
	upper, lower := bits.Mul64(root, root)
	restLo, borrow := bits.Sub64(lo, lower, 0)
	restHi := hi - upper - borrow
	if restHi|restLo|lost != 0 {
		radius = radius.plus(Pow2(exp - ShortBits + 1))
	}
	fraction := uint64(math.MaxUint64)
	if half := restHi<<63 | restLo>>1; half < root {
		fraction, _ = bits.Div64(half, restLo<<63, root)
	}
	return x.c.short(false, root, fraction, exp, radius)
}

// wholeRoot returns ⌊√n⌋ for two limbs from 2^126 up. A step of Newton's method from above never goes below that.
func wholeRoot(hi, lo uint64) uint64 {
	root := uint64(math.MaxUint64)
	if guess := uint64(int64(math.Sqrt(float64(int64(hi>>2)))*(1<<17))) + 2; guess < 1<<48 {
		root = guess << 16
	}
	if hi < root {
		quotient, _ := bits.Div64(hi, lo, root)
		sum, carry := bits.Add64(root, quotient, 0)
		root = carry<<63 | sum>>1
	}
	for {
		if upper, lower := bits.Mul64(root, root); upper < hi || upper == hi && lower <= lo {
			return root
		}
		root--
	}
}

// shortWhole drops the fraction of a midpoint that is at least 1.
func shortWhole(x *Ball) *Ball {
	hi, lo, _ := shiftedDown(x.hi, x.lo, max(ShortBits-x.exp, 0))
	return x.c.normalized(x.negative, hi, lo, max(x.exp, ShortBits), Nothing)
}

// shortSeries sums a series by Horner's rule, in fixed point with one bit before the point. The late terms, which t makes
// small, take one limb. A step errs by 3 units of its last place in one limb and 5 in two, and as |t| ≤ ¾ all the steps
// together by four times that.
func shortSeries(s series, t *Ball) *Ball {
	table, goal := s.coefficients(), Pow2(-min(t.c.goal, ShortGoal))
	terms, power := 1, t.size
	for terms < len(table)-1 && table[terms].size.times(power) > goal-2*bit {
		terms, power = terms+1, power.times(t.size)
	}
	radius := table[terms].size.times(power).plus(t.radius).times(2 * bit).plus(Pow2(-ShortGoal))
	wide, narrowError := 0, Pow2(-59)
	for wide < terms && narrowError > goal {
		wide, narrowError = wide+1, narrowError.times(t.size)
	}
	if wide < terms {
		radius = radius.plus(narrowError)
	}

	tHi, tLo, _ := shiftedDown(t.hi, t.lo, -t.exp)
	var hi, lo, carry uint64
	for k := terms - 1; k >= wide; k-- {
		if hi, _ = bits.Mul64(hi, tHi); t.negative {
			hi = -hi
		}
		hi += table[k].hi
	}
	for k := wide - 1; k >= 0; k-- {
		first, _ := bits.Mul64(hi, tLo)
		second, _ := bits.Mul64(lo, tHi)
		hi, lo = bits.Mul64(hi, tHi)
		lo, carry = bits.Add64(lo, first, 0)
		hi += carry
		lo, carry = bits.Add64(lo, second, 0)
		if hi += carry; t.negative {
			hi, lo = negatedLimbs(hi, lo)
		}
		lo, carry = bits.Add64(lo, table[k].lo, 0)
		hi += table[k].hi + carry
	}
	return t.c.normalized(false, hi, lo, 1, radius)
}

// shortTurnsRange is the greatest exponent that shortTurns takes, and shortTurnsBits has the bits of 1/2π that it reads.
const shortTurnsRange, shortTurnsBits = 1800, 2048

// shortTurns returns x/2π less a whole number, as Payne and Hanek do. Each limb of x meets the 192 bits of 1/2π that give
// its product a fraction. The bits after those are worth 1 unit of the last place, and so is each product's truncation.
func shortTurns(x *Ball) *Ball {
	if x.exp > shortTurnsRange {
		return x.c.Within(0)
	}
	factor := turnsPerRadian.to(shortTurnsBits)
	var hi, lo, carry uint64
	for i, limb := range [2]uint64{x.hi, x.lo} {
		if limb == 0 {
			continue
		}
		point := int64(64*(i+1)) - x.exp - factor.lowestPlace()
		third, _ := bits.Mul64(limb, limbAt(&factor.digits, point-192))
		upper, lower := bits.Mul64(limb, limbAt(&factor.digits, point-128))
		lo, carry = bits.Add64(lo, third, 0)
		hi += carry
		lo, carry = bits.Add64(lo, lower, 0)
		hi += carry + upper + limb*limbAt(&factor.digits, point-64)
	}
	return x.c.normalized(x.negative, hi, lo, 0, x.radius.over(2*bit).plus(Pow2(3-ShortBits)))
}
