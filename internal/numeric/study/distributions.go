//argand:kernel

package study

import (
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// isWide reports whether the format's encodings need 64-bit words.
func isWide(f soft.Format) bool { return f.FractionBits() > 23 }

// signed gives a magnitude the sign that the lowest random bit chooses.
func signed[W word.Word](f soft.Format, magnitude, random W) W {
	if !f.HasNegativeZero() && magnitude == 0 {
		return 0
	}
	return magnitude | -(random&1)&soft.SignMask[W](f)
}

// Between draws each part with a random sign, and a magnitude uniform among the encodings from low to high. Among
// normal values that makes the exponent uniform.
func Between(f soft.Format, key, index, low, high uint64) [4]uint64 {
	random := randomWords(key, index)
	var operands [4]uint64
	for i := range int32(4) {
		operands[i] = signed(f, low+below(random[i], high-low+1), random[i])
	}
	return operands
}

// Powers draws each part as ±2^n, with n uniform over all the format's exponents, those of subnormals included.
func Powers(f soft.Format, key, index uint64) [4]uint64 {
	random := randomWords(key, index)
	subnormals := uint32(f.FractionBits())
	normals := uint32((soft.Limit[uint64](f) - 1) >> (subnormals & 63))
	var operands [4]uint64
	for i := range int32(4) {
		n := below(uint32(random[i]>>32), subnormals+normals)
		power := uint64(1) << (n & 63)
		if n >= subnormals {
			power = uint64(n-subnormals+1) << (subnormals & 63)
		}
		operands[i] = signed(f, power, random[i])
	}
	return operands
}

// Circle draws each operand within a rounding or two of the unit circle: one part is uniform in (−1, 1), and the other
// follows from it.
func Circle(f soft.Format, key, index uint64) [4]uint64 {
	if isWide(f) {
		return circle[uint64](f, key, index)
	}
	return circle[uint32](f, key, index)
}

func circle[W word.Word](f soft.Format, key, index uint64) [4]uint64 {
	random := randomWords(key, index)
	one := soft.One[W](f)
	var operands [4]uint64
	for i := range int32(2) {
		choices := uint32(random[2*i+1])
		free := fractionOf(f, one, W(random[2*i]), uint32(random[2*i+1]>>32))
		bound := soft.Sqrt(f, soft.FMA(f, soft.Neg(f, free), free, one))
		if choices&4 != 0 {
			free, bound = bound, free
		}
		operands[2*i] = uint64(signed(f, free, W(choices)))
		operands[2*i+1] = uint64(signed(f, bound, W(choices>>1)))
	}
	return operands
}

// fractionOf returns a value between 0 and whole, about uniform in value, with a full significand: each binade is half
// as likely as the one above it.
func fractionOf[W word.Word](f soft.Format, whole, random W, coins uint32) W {
	binade := soft.MinNormal[W](f)
	drop := W(uint32(word.LeadingZeros(coins)))*binade + random&(binade-1)
	result := whole - drop
	if drop > whole {
		// Among subnormals, uniform encodings are uniform values.
		result = below(random, min(whole, binade))
	}
	return result
}

// Cancelling draws a, c and d as Between does, and then b so that ac + bd or bc − ad loses from half of its digits to
// all of them. The cube of the range must fit the format.
func Cancelling(f soft.Format, key, index, low, high uint64) [4]uint64 {
	if isWide(f) {
		return cancelling[uint64](f, key, index, low, high)
	}
	return cancelling[uint32](f, key, index, low, high)
}

func cancelling[W word.Word](f soft.Format, key, index, low, high uint64) [4]uint64 {
	operands := Between(f, key, index, low, high)
	random := Scramble(^key + index*weyl)
	a, c, d := W(operands[0]), W(operands[2]), W(operands[3])
	if random&1 != 0 {
		// Turning the divisor by a right angle moves the cancellation to the imaginary part.
		c, d = soft.Neg(f, d), c
	}
	balance := soft.Div(f, soft.Mul(f, soft.Neg(f, a), c), d)
	keptBits := below(uint32(random>>32), uint32(f.FractionBits()/2+1))
	nudge := uint32(random) >> 1 & (1<<(keptBits&31) - 1)
	operands[1] = uint64(balance ^ W(nudge))
	return operands
}
