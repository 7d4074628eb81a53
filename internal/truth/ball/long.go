package ball

import (
	"math/big"
	"math/bits"
)

// The kernels of the long rung, which mirror those of the short one. No big.Int is both a factor and the product, since
// package big would then allocate.

// limbAt returns 64 bits of |n|, from this place up. Places below 0 hold zeros.
//
//go:noinline
func limbAt(n *big.Int, place int64) (limb uint64) {
	words := n.Bits()
	for i := max(place, 0) / bits.UintSize; i < int64(len(words)) && i*bits.UintSize < place+64; i++ {
		if shift := i*bits.UintSize - place; shift >= 0 {
			limb |= uint64(words[i]) << (shift & 63)
		} else {
			limb |= uint64(words[i]) >> (-shift & 63)
		}
	}
	return limb
}

// lowestPlace returns the exponent of the last of the digits.
func (x *Ball) lowestPlace() int64 { return x.exp - int64(x.digits.BitLen()) }

// cut finishes a new ball as ±digits·2^place, truncated to the precision.
func (x *Ball) cut(negative bool, place int64, radius Bound) *Ball {
	digits := &x.digits
	length := int64(digits.BitLen())
	if length == 0 {
		return x.c.cancelled(radius)
	}
	x.hi, x.lo, x.exp = limbAt(digits, length-64), limbAt(digits, length-128), place+length
	x.size, x.negative, x.kind = boundOf(x.hi, x.exp), negative != (digits.Sign() < 0), regular
	dropped := int64(digits.TrailingZeroBits())
	if excess := length - x.c.bits; excess > dropped {
		dropped, radius = excess, radius.plus(Pow2(place+excess))
	}
	digits.Rsh(digits.Abs(digits), uint(dropped))
	return x.finished(radius)
}

func longSum(x, y *Ball, xNegative, yNegative bool, radius Bound) *Ball {
	c := x.c
	if x.exp-y.exp > c.bits {
		return c.imported(xNegative, &x.digits, x.lowestPlace(), radius.plus(Pow2(x.exp-c.bits)))
	}
	if x.lowestPlace() < y.lowestPlace() {
		x, y, xNegative, yNegative = y, x, yNegative, xNegative
	}
	z, place := c.next(), y.lowestPlace()
	if z.digits.Lsh(&x.digits, uint(x.lowestPlace()-place)); xNegative == yNegative {
		z.digits.Add(&z.digits, &y.digits)
	} else {
		z.digits.Sub(&z.digits, &y.digits)
	}
	return z.cut(xNegative, place, radius)
}

func longProduct(x, y *Ball, radius Bound) *Ball {
	z := x.c.next()
	z.digits.Mul(&x.digits, &y.digits)
	return z.cut(x.negative != y.negative, x.lowestPlace()+y.lowestPlace(), radius)
}

func longQuotient(x, y *Ball, radius Bound) *Ball {
	c := x.c
	shift := max(c.bits+int64(y.digits.BitLen()-x.digits.BitLen()), 0)
	z, rest, place := c.next(), &c.scratch[1], x.lowestPlace()-shift-y.lowestPlace()
	if z.digits.QuoRem(c.scratch[0].Lsh(&x.digits, uint(shift)), &y.digits, rest); rest.Sign() != 0 {
		radius = radius.plus(Pow2(place))
	}
	return z.cut(x.negative != y.negative, place, radius)
}

// longRoot finds a whole root by Newton's method, which falls from above until it is there.
func longRoot(x *Ball, radius Bound) *Ball {
	c := x.c
	shift := max(2*c.bits-int64(x.digits.BitLen()), 0)
	shift += (x.lowestPlace() - shift) & 1
	z, place := c.next(), (x.lowestPlace()-shift)/2
	root, square, quotient, rest := &z.digits, c.scratch[0].Lsh(&x.digits, uint(shift)), &c.scratch[1], &c.scratch[2]
	half := int64(square.BitLen()+1) / 2
	root.SetUint64(wholeRoot(limbAt(square, 2*half-64), limbAt(square, 2*half-128)))
	root.Lsh(root.Add(root, &c.One.digits), uint(half-64))
	for {
		quotient.QuoRem(square, root, rest)
		if order := quotient.Cmp(root); order >= 0 {
			if order > 0 || rest.Sign() != 0 {
				radius = radius.plus(Pow2(place))
			}
			return z.cut(false, place, radius)
		}
		root.Rsh(root.Add(root, quotient), 1)
	}
}

func longWhole(x *Ball) *Ball {
	z, place := x.c.next(), x.lowestPlace()
	z.digits.Rsh(&x.digits, uint(max(-place, 0)))
	return z.cut(x.negative, max(place, 0), Nothing)
}

// longSeries sums n terms in fixed point, in blocks of √n that share their powers of t. So it takes 2√n long products, and
// otherwise only small factors and divisors. A power errs by at most 8 units of the last place, and a step by 64.
func longSeries(s series, t *Ball) *Ball {
	c := t.c
	terms, tail := uint64(0), 2*bit
	for tail > Pow2(-c.goal) {
		terms++
		numerator, denominator := s.ratio(terms)
		tail = tail.times(t.size).times(above(numerator)).over(above(denominator) - slack)
	}
	block, point := uint64(1), c.goal+20
	for block*block < terms {
		block++
	}
	for uint64(len(c.powers)) <= block {
		c.powers = append(c.powers, big.Int{})
	}
	z := c.next()
	powers, sum, product, small, rest := c.powers, &z.digits, &c.scratch[0], &c.scratch[1], &c.scratch[2]
	powers[0].Lsh(&c.One.digits, uint(point))
	if shift := t.lowestPlace() + point; shift >= 0 {
		powers[1].Lsh(&t.digits, uint(shift))
	} else {
		powers[1].Rsh(&t.digits, uint(min(-shift, int64(t.digits.BitLen()))))
	}
	if t.negative {
		powers[1].Neg(&powers[1])
	}
	for i := uint64(2); i <= min(block, terms-1); i++ {
		powers[i].Rsh(product.Mul(&powers[i-1], &powers[1]), uint(point))
	}

	sum.Set(&powers[(terms-1)%block])
	for k := terms - 1; k > 0; k-- {
		if k%block == 0 {
			sum.Rsh(product.Mul(sum, &powers[block]), uint(point))
		}
		numerator, denominator := s.ratio(k)
		product.Mul(sum, small.SetUint64(numerator))
		sum.QuoRem(product, small.SetUint64(denominator), rest)
		sum.Add(sum, &powers[(k-1)%block])
	}
	return z.cut(false, -point, tail.plus(t.radius.times(2*bit)).plus(above(terms).times(Pow2(6-point))))
}

// longTurns returns x/2π less a whole number, from a product with as many more bits as x has before its point.
func longTurns(x *Ball) *Ball {
	c := x.c
	if x.exp > MaxBits {
		return c.Within(0)
	}
	extra := max(x.exp, 0)
	c.bits += extra
	turns := x.Mul(c.constant(turnsPerRadian))
	turns = turns.Sub(turns.nearestWhole())
	c.bits -= extra
	return turns
}
