//argand:kernel

package soft

import "github.com/argand/argand/internal/numeric/word"

// Quotient returns (a + bi) / (c + di) with each part correctly rounded. It is divide.Exact on encodings, and that
// function's comment says what zeros, infinities and NaNs give.
func Quotient[W word.Word](f Format, a, b, c, d W) (re, im W) {
	signMask, inf := SignMask[W](f), Limit[W](f)
	dividendSize, divisorSize := max(magnitudeOf(f, a), magnitudeOf(f, b)), max(magnitudeOf(f, c), magnitudeOf(f, d))
	zeroDivisor := divisorSize == 0
	infiniteQuotient := divisorSize < inf && (IsInf(f, a) || IsInf(f, b))
	zeroQuotient := dividendSize < inf && (IsInf(f, c) || IsInf(f, d))
	finite := max(dividendSize, divisorSize) < inf

	// Annex G's recovery needs the signs of the same two numerators, with an infinite operand replaced by its direction.
	x, y := factorsOf(f, a, b, infiniteQuotient)
	u, v := factorsOf(f, c, d, zeroQuotient)
	bigSquare, smallSquare := byExponent(product(f, u, u), product(f, v, v))
	divisor := sumOf(f, bigSquare, smallSquare)

	// The imaginary part is the real part for the dividend b − ai.
	overZero := a
	for range 2 {
		big, small := byExponent(product(f, x, u), product(f, y, v))
		numerator := sumOf(f, big, small)
		m, exponent, undecided := estimateRatio(f, numerator, divisor)
		if undecided && finite && !zeroDivisor {
			big.negative, small.negative = big.negative != numerator.negative, small.negative != numerator.negative
			m = settle(m, exponent, big, small, bigSquare, smallSquare)
		}
		sign := signIf[W](f, numerator.negative)
		part := round(f, sign, m, exponent)

		if infiniteQuotient {
			part = inf
		}
		if zeroQuotient {
			part = 0
		}
		valid := finite || zeroQuotient || infiniteQuotient && numerator.significand != 0
		if zeroDivisor {
			sign, part = (overZero^c)&signMask, inf
			valid = !IsZero(f, overZero) && !IsNaN(f, overZero)
		}
		part = pack(f, sign, part)
		if !valid {
			part = NaN[W](f)
		}

		re, im = im, part
		x.negative = !x.negative
		x, y, overZero = y, x, b
	}
	return re, im
}

// factorsOf unpacks the parts of an operand. If it is infinite, an infinite part becomes ±1 and the other ±0.
func factorsOf[W word.Word](f Format, re, im W, infinite bool) (x, y factor[W]) {
	if infinite {
		re, im = direction(f, re), direction(f, im)
	}
	return factorOf(f, re), factorOf(f, im)
}

func direction[W word.Word](f Format, x W) W {
	unit := x & SignMask[W](f)
	if IsInf(f, x) {
		unit |= One[W](f)
	}
	return unit
}

// estimateRatio returns m·2^exponent, which rounds as the true ratio q = |N|/D does unless it is undecided. An
// undecided m is the only boundary between two roundings that q can be on either side of.
//
// With p the precision, call the numbers of p + 1 bits the grid. Every boundary is on it: the midpoints of normal
// and of subnormal values, the threshold of overflow, and under a direction the values themselves.
//
// The numerator and the divisor are each within one unit in their last place, a relative error below 2^−30 (2^−62 in
// the wide word). Their ratio is scaled to below 2^31 (2^61), so each moves it by less than 2 units, and divide loses
// less than 2 more: the estimate is within 6 units of q. That ratio is above 2^29 (2^59), so the grid points around
// it are at least 16 units apart. If the estimate is more than 6 units from them all, none lies between it and q.
// Otherwise q is less than 12 units from one, and no other lies between those two.
func estimateRatio[W word.Word](f Format, numerator, divisor factor[W]) (m W, exponent int32, undecided bool) {
	const doubt = 6
	estimate, _ := divide(numerator.significand, divisor.significand|leadingBit[W]())
	exponent = numerator.exponent - divisor.exponent - quotientBits[W]()

	length := word.Size[W]() - word.LeadingZeros(estimate)
	spacing := shiftLeft(W(1), length-f.FractionBits()-2)
	nearest := (estimate + doubt) & -spacing
	// When rounding to nearest among normal values, only the odd grid points are boundaries.
	isBoundary := nearest&spacing != 0 || exponent+length < 2-f.Bias() || f&directed != 0
	undecided = estimate != 0 && estimate+doubt-nearest <= 2*doubt && isBoundary
	if undecided {
		estimate = nearest
	}
	return estimate, exponent, undecided
}

// A triple is a three-word integer in two's complement.
type triple[W word.Word] struct{ high, middle, low W }

// settle returns m + 1, m or m − 1 as the true ratio is above, at or below m·2^exponent: by the sign of
//
//	big + small − m·2^exponent·(bigSquare + smallSquare).
//
// The four terms may be thousands of bits apart, so they are summed by Horner's rule in descending order of exponent:
// the sum so far is shifted up to the next term's scale, and that term is added. With w the size of a word, and m cut
// to its p + 2 bits or fewer, each term is an integer below 2^(2w+p) ≤ 2^(3w−8). A shift is exact, unless it would
// take the sum past 2^(3w−2), where it stops. The sum is then at least 2^(3w−3), so the terms that remain can change
// neither its sign nor that of the true sum, which is larger still.
func settle[W word.Word](m W, exponent int32, big, small, bigSquare, smallSquare term[W]) W {
	const exhausted = -1 << 20
	trailingZeros := word.Size[W]() - 1 - word.LeadingZeros(m&-m)
	bigSquare.exponent += exponent + trailingZeros
	smallSquare.exponent += exponent + trailingZeros
	bigSquare.negative, smallSquare.negative = true, true

	var sum triple[W]
	scale := max(big.exponent, bigSquare.exponent)
	for range 4 {
		next, multiplier := big, W(1)
		if big.exponent >= bigSquare.exponent {
			big, small.exponent = small, exhausted
		} else {
			next, multiplier = bigSquare, shiftRight(m, trailingZeros)
			bigSquare, smallSquare.exponent = smallSquare, exhausted
		}
		sum = sum.shiftedUp(scale-next.exponent).plusProduct(next, multiplier)
		scale = next.exponent
	}
	return m + (sum.signFill() | min(sum.high|sum.middle|sum.low, 1))
}

// signFill returns a word of ones if t is negative, and 0 otherwise.
func (t triple[W]) signFill() W { return -shiftRight(t.high, word.Size[W]()-1) }

// shiftedUp returns t·2^n, with n cut so that two leading bits still repeat the sign.
func (t triple[W]) shiftedUp(n int32) triple[W] {
	size, fill := word.Size[W](), t.signFill()
	leading, skipped := t.high, int32(0)
	if leading == fill {
		leading, skipped = t.middle, size
	}
	if leading == fill {
		leading, skipped = t.low, 2*size
	}
	n = min(n, max(skipped+word.LeadingZeros(leading^fill)-2, 0))

	high, middle, low := t.high, t.middle, t.low
	if n >= size {
		high, middle, low = middle, low, 0
	}
	if n >= 2*size {
		high, middle = middle, 0
	}
	return triple[W]{
		shiftLeft(high, n) | spillLeft(middle, n),
		shiftLeft(middle, n) | spillLeft(low, n),
		shiftLeft(low, n),
	}
}

// plusProduct returns t plus the signed significand of x times multiplier. It subtracts as t − p = ^(^t + p).
func (t triple[W]) plusProduct(x term[W], multiplier W) triple[W] {
	var flip W
	if x.negative {
		flip = ^flip
	}
	carry, lowProduct := word.MulWide(x.low, multiplier)
	highProduct, middleProduct := word.MulWide(x.high, multiplier)

	low := (t.low ^ flip) + lowProduct
	carry += carryOf(low, lowProduct)
	partial := middleProduct + carry
	middle := (t.middle ^ flip) + partial
	high := (t.high ^ flip) + highProduct + carryOf(partial, carry) + carryOf(middle, partial)
	return triple[W]{high ^ flip, middle ^ flip, low ^ flip}
}
