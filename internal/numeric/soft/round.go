//argand:kernel

package soft

import "github.com/argand/argand/internal/numeric/word"

// zeroExponent is given to a zero, so that it sorts below every other value, and so do its products.
const zeroExponent = -1 << 14

// shiftLeft returns x << n for n below the size of W. The mask spares both compilers a test of n.
func shiftLeft[W word.Word](x W, n int32) W { return x << uint32(n&(word.Size[W]()-1)) }

// shiftRight returns x >> n for n below the size of W.
func shiftRight[W word.Word](x W, n int32) W { return x >> uint32(n&(word.Size[W]()-1)) }

// shiftRightSticky returns x >> n for any n ≥ 0, with the last bit set if a set bit was shifted out.
func shiftRightSticky[W word.Word](x W, n int32) W {
	last := uint32(word.Size[W]() - 1)
	count := min(uint32(n), last)
	kept := x >> (count & last)
	if kept<<(count&last) != x {
		kept |= 1
	}
	return kept
}

// split returns the integer and the power of two whose product is magnitude, an encoding without its sign.
func split[W word.Word](f Format, magnitude W) (significand W, exponent int32) {
	binade := max(int32(magnitude>>(f&63))-1, 0)
	return magnitude - W(uint32(binade))<<(f&63), binade + 1 - f.Bias() - f.FractionBits()
}

// Unpack returns magnitude, a finite encoding without its sign, as significand·2^exponent, with the significand's
// leading bit one below the top of the word.
func Unpack[W word.Word](f Format, magnitude W) (significand W, exponent int32) {
	significand, exponent = split(f, magnitude)
	shift := word.LeadingZeros(significand) - 1
	exponent -= shift
	if magnitude == 0 {
		exponent = zeroExponent
	}
	return shiftLeft(significand, shift), exponent
}

// Round returns the encoding of significand·2^exponent, rounded. An inexact significand has its last bit set, and at
// least two bits more than the format keeps.
func Round[W word.Word](f Format, significand W, exponent int32) W {
	return pack(f, 0, round(f, 0, significand, exponent))
}

// round is Round for a number of either sign, and returns a magnitude up to Limit. It is the only place that rounds.
func round[W word.Word](f Format, sign, significand W, exponent int32) W {
	zeros := word.LeadingZeros(significand)
	// The hidden bit adds 1 to the exponent field, so binade counts from one below it, and is negative for a subnormal.
	binade := exponent - zeros + word.Size[W]() - 2 + f.Bias()
	aligned := shiftRightSticky(shiftLeft(significand, zeros), 1+max(-binade, 0))

	// Just under half a step carries for all that is above a tie; the last kept bit makes an odd tie carry too.
	dropped := word.Size[W]() - 2 - f.FractionBits()
	increment, ceiling := shiftLeft(W(1), dropped-1)-1+shiftRight(aligned, dropped)&1, Limit[W](f)
	if f&directed != 0 {
		increment = shiftLeft(W(1), dropped) - 1
		if sign != 0 && f&truncatesNegative != 0 || sign == 0 && f&truncatesPositive != 0 {
			increment, ceiling = 0, ceiling-1
		}
	}

	// A carry out of the significand lands in the exponent field, as it should.
	field := W(uint32(min(max(binade, 0), 2*f.Bias()+1)))
	magnitude := min(field<<(f&63)+shiftRight(aligned+increment, dropped), ceiling)
	if significand == 0 {
		magnitude = 0
	}
	return magnitude
}

// pack returns the result that has a sign, 0 or SignMask, and a magnitude up to Limit.
func pack[W word.Word](f Format, sign, magnitude W) W {
	if f&(allFinite|saturating) == 0 {
		return sign | magnitude
	}
	return packRare(f, sign, magnitude)
}

func packRare[W word.Word](f Format, sign, magnitude W) W {
	if f&saturating != 0 || !f.HasNaN() {
		magnitude = min(magnitude, Limit[W](f)-1)
	}
	return withSign(f, sign, magnitude)
}

// cancelsToNegative reports whether x − x is −0, as it is when rounding down.
func (f Format) cancelsToNegative() bool { return f&directed == truncatesPositive }
