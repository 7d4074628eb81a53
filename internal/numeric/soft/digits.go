//argand:kernel

package soft

import "github.com/argand/argand/internal/numeric/word"

// Division and the square root find about a dozen bits a step. Each digit comes from a 16-bit reciprocal, and is
// never too large, nor too small by 2 or more; so the remainder stays in [0, 2·divisor), the next digit makes up the
// shortfall, and only the last needs a correction. The remainder fits a word although the terms that update it do
// not, which is harmless: they wrap.

// leadingBit returns the leading bit of an unpacked significand. Read as 1, it makes that a number in [1, 2).
func leadingBit[W word.Word]() W { return ^(^W(0) >> 1) >> 1 }

// topBits returns the highest n bits of x, for n ≤ 32.
func topBits[W word.Word](x W, n int32) uint32 { return uint32(shiftRight(x, word.Size[W]()-n)) }

// reciprocalOf returns 2^17/d for any d in [1, 2) whose first 16 bits are head: too small, by less than 1.5·2^−15 of
// its value.
func reciprocalOf(head uint32) uint32 { return 0xffffffff / (head + 1) }

// nextDigit estimates 2^bits·remainder/d. Cutting the remainder to 15 bits loses less than 2^−13 of remainder/d, and
// the reciprocal less than 0.75·2^−13; for bits ≤ 12 that is under one unit, and the last shift loses under one more.
func nextDigit[W word.Word](remainder W, reciprocal uint32, bits int32) W {
	return W(shiftRight(topBits(remainder, 15)*reciprocal, 30-bits))
}

// quotientBits returns the number of bits after the point in a result of divide: 30 or 60.
func quotientBits[W word.Word]() int32 { return word.Size[W]() / 32 * 30 }

// divide returns x·2^quotientBits / y, rounded down and then perhaps 1 too small, and the matching remainder.
// The leading bit of y is leadingBit, and x is less than 2y.
func divide[W word.Word](x, y W) (quotient, remainder W) {
	digitBits := 8 + word.Size[W]()/16
	reciprocal := reciprocalOf(topBits(y, 17))
	remainder = x
	for range quotientBits[W]() / digitBits {
		digit := nextDigit(remainder, reciprocal, digitBits)
		quotient = shiftLeft(quotient, digitBits) + digit
		remainder = shiftLeft(remainder, digitBits) - digit*y
	}
	return quotient, remainder
}

// divSignificands returns x/y as quotient·2^exponent, with the last bit set if that is inexact.
func divSignificands[W word.Word](f Format, x, y W) (quotient W, exponent int32) {
	if isShort[W](f) {
		short := uint32(x) / uint32(y>>16)
		return W(short | min(uint32(x)-short*uint32(y>>16), 1)), -16
	}
	quotient, remainder := divide(x, y)
	if remainder >= y {
		quotient++
	}
	if remainder != 0 && remainder != y {
		quotient |= 1
	}
	return quotient, -quotientBits[W]()
}

// shortRoot returns ⌊√x⌋ for x ≥ 2^30. A line is within 3.1% of it; two Newton steps leave it right or 1 too large.
func shortRoot(x uint32) uint32 {
	root := (x>>16)*11>>4 + 22500
	root = (root + x/root) >> 1
	root = min((root+x/root)>>1, 0xffff)
	if root*root > x {
		root--
	}
	return root
}

// sqrtSignificand returns the root of a radicand in [1, 4), with the last bit set if that is inexact. Both have
// three bits before the point.
func sqrtSignificand[W word.Word](f Format, radicand W) W {
	const headBits, digitBits = 15, 11
	head := shortRoot(topBits(radicand<<1, 32))
	reciprocal := reciprocalOf(head)

	// With unit the weight of the last digit, remainder = (radicand − root²)/unit. What root lacks is that over
	// √radicand + root, a divisor that head pins down as closely as it would in a division.
	unit := leadingBit[W]() >> (headBits + 1)
	root := W(head) * unit
	remainder := radicand<<headBits - W(head)*root
	for range (word.Size[W]() - 20) / digitBits {
		if isShort[W](f) {
			break
		}
		unit >>= digitBits
		digit := nextDigit(remainder, reciprocal, digitBits)
		increment := digit * unit
		remainder = remainder<<digitBits - digit*(root<<1+increment)
		root += increment
	}

	oneMore := root<<1 + unit
	if remainder >= oneMore {
		root += unit
	}
	if remainder != 0 && remainder != oneMore {
		root |= 1
	}
	return root
}
