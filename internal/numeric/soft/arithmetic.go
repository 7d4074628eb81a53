//argand:kernel

package soft

import "github.com/argand/argand/internal/numeric/word"

// Add returns x + y.
func Add[W word.Word](f Format, x, y W) W {
	signMask, inf := SignMask[W](f), Limit[W](f)
	a, b := magnitudeOf(f, x), magnitudeOf(f, y)
	big, small := max(a, b), min(a, b)
	opposite := (x^y)&signMask != 0
	sign := x & signMask
	if a != big {
		sign = y & signMask
	}

	// Bits are shifted out only if the exponents are far apart, and then at most one leading bit cancels.
	guardBits := word.Size[W]() - 2 - f.FractionBits()
	bigSignificand, exponent := split(f, big)
	smallSignificand, smallExponent := split(f, small)
	addend := shiftRightSticky(shiftLeft(smallSignificand, guardBits), exponent-smallExponent)
	if opposite {
		addend = -addend
	}
	magnitude := round(f, sign, shiftLeft(bigSignificand, guardBits)+addend, exponent-guardBits)

	cancels := opposite && big == small
	if cancels {
		sign = 0
		if f.cancelsToNegative() {
			sign = signMask
		}
	}
	if big >= inf {
		magnitude = inf
	}
	result := pack(f, sign, magnitude)
	if big >= firstNaN[W](f) || big == inf && cancels {
		result = NaN[W](f)
	}
	return result
}

// Sub returns x − y.
func Sub[W word.Word](f Format, x, y W) W { return Add(f, x, Neg(f, y)) }

// Mul returns x·y.
func Mul[W word.Word](f Format, x, y W) W {
	sign, inf := (x^y)&SignMask[W](f), Limit[W](f)
	a, b := magnitudeOf(f, x), magnitudeOf(f, y)
	aSignificand, aExponent := Unpack(f, a)
	bSignificand, bExponent := Unpack(f, b)
	high, low := mulSignificands(f, aSignificand, bSignificand)
	if low != 0 {
		high |= 1
	}
	magnitude := round(f, sign, high, aExponent+bExponent+word.Size[W]())

	big := max(a, b)
	if big >= inf {
		magnitude = inf
	}
	result := pack(f, sign, magnitude)
	if big >= firstNaN[W](f) || big == inf && high == 0 {
		result = NaN[W](f)
	}
	return result
}

// isShort reports whether an unpacked significand lies in the upper half of a 32-bit word, with room to spare, so
// that one machine instruction multiplies or divides two of them.
func isShort[W word.Word](f Format) bool { return word.Size[W]() == 32 && f.FractionBits() < 12 }

// mulSignificands returns the full product of two unpacked significands.
func mulSignificands[W word.Word](f Format, x, y W) (high, low W) {
	if isShort[W](f) {
		return (x >> 16) * (y >> 16), 0
	}
	return word.MulWide(x, y)
}

// Div returns x / y.
func Div[W word.Word](f Format, x, y W) W {
	sign, inf := (x^y)&SignMask[W](f), Limit[W](f)
	a, b := magnitudeOf(f, x), magnitudeOf(f, y)
	aSignificand, aExponent := Unpack(f, a)
	bSignificand, bExponent := Unpack(f, b)
	// A zero divisor is replaced by a power of two. Its exponent then makes the quotient overflow, unless that is truncated.
	quotient, exponent := divSignificands(f, aSignificand, bSignificand|leadingBit[W]())
	magnitude := round(f, sign, quotient, exponent+aExponent-bExponent)

	if a >= inf || f&directed != 0 && b == 0 {
		magnitude = inf
	}
	if b >= inf {
		magnitude = 0
	}
	result := pack(f, sign, magnitude)
	if max(a, b) >= firstNaN[W](f) || a == b && (a == 0 || a == inf) {
		result = NaN[W](f)
	}
	return result
}

// Sqrt returns √x.
func Sqrt[W word.Word](f Format, x W) W {
	significand, exponent := Unpack(f, magnitudeOf(f, x))
	// The radicand is made a number in [1, 4) times an even power of two. Zero is replaced by 1, to be overwritten.
	scale := exponent + word.Size[W]() - 2
	radicand := shiftRight(significand|leadingBit[W](), 1-scale&1)
	result := round(f, 0, sqrtSignificand(f, radicand), scale>>1-(word.Size[W]()-3))

	// As unsigned integers, the negative values lie above the NaNs.
	if x >= Limit[W](f) {
		result = NaN[W](f)
	}
	if significand == 0 {
		result = x
	}
	if f.HasInfinity() && x == Limit[W](f) {
		result = pack(f, 0, x)
	}
	return result
}

// FMA returns x·y + z with one rounding.
func FMA[W word.Word](f Format, x, y, z W) W {
	signMask, inf := SignMask[W](f), Limit[W](f)
	a, b, c := magnitudeOf(f, x), magnitudeOf(f, y), magnitudeOf(f, z)
	productSign := (x ^ y) & signMask
	addend := factorOf(f, z)
	big, small := byExponent(product(f, factorOf(f, x), factorOf(f, y)), addend.term())
	result := sumOf(f, big, small).rounded(f)

	bigFactor := max(a, b)
	if c >= inf {
		result = pack(f, z&signMask, c)
	}
	if bigFactor >= inf {
		result = pack(f, productSign, inf)
	}
	if max(bigFactor, c) >= firstNaN[W](f) || bigFactor == inf && (min(a, b) == 0 || z == (productSign|inf)^signMask) {
		result = NaN[W](f)
	}
	return result
}

// SumOfProducts returns a·b + c·d with one rounding, for finite operands. A sum that is exactly zero is −0 only if
// both products are; when rounding down, it is +0 only if both are.
func SumOfProducts[W word.Word](f Format, a, b, c, d W) W {
	big, small := byExponent(product(f, factorOf(f, a), factorOf(f, b)), product(f, factorOf(f, c), factorOf(f, d)))
	return sumOf(f, big, small).rounded(f)
}
