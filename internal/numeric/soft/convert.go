//argand:kernel

package soft

import "github.com/argand/argand/internal/numeric/word"

// Exponent returns ⌊log₂|x|⌋, of a subnormal too. Zero gives −2^30; an infinity or a NaN gives 2^30.
func Exponent[W word.Word](f Format, x W) int32 {
	magnitude := Abs(f, x)
	significand, exponent := split(f, magnitude)
	exponent += word.Size[W]() - 1 - word.LeadingZeros(significand)
	if magnitude == 0 {
		exponent = -1 << 30
	}
	if magnitude >= Limit[W](f) {
		exponent = 1 << 30
	}
	return exponent
}

// Scale returns x·2^n, rounded once.
func Scale[W word.Word](f Format, x W, n int32) W {
	const pastEveryRange = 4096
	sign, magnitude := x&SignMask[W](f), magnitudeOf(f, x)
	significand, exponent := split(f, magnitude)
	scaled := round(f, sign, significand, exponent+min(max(n, -pastEveryRange), pastEveryRange))
	if magnitude >= Limit[W](f) {
		scaled = magnitude
	}
	return packUnlessNaN(f, x, scaled)
}

// packUnlessNaN gives a magnitude the sign of x. If x is a NaN the magnitude must be its own, and it stays as it is.
func packUnlessNaN[W word.Word](f Format, x, magnitude W) W {
	if f&saturating != 0 && IsNaN(f, x) {
		return x
	}
	return pack(f, x&SignMask[W](f), magnitude)
}

// RoundToEven returns the integer nearest to x, the even one at a tie.
func RoundToEven[W word.Word](f Format, x W) W {
	magnitude, one := magnitudeOf(f, x), One[W](f)
	significand, exponent := split(f, magnitude)
	fraction := shiftLeft(W(1), -exponent) - 1
	rounded := (magnitude + fraction>>1 + shiftRight(significand, -exponent)&1) &^ fraction
	// In a format with a short range, the largest values have fractions, and ½ may be subnormal.
	if exponent >= 0 || f.Bias() < f.FractionBits() && magnitude >= Limit[W](f) {
		rounded = magnitude
	}
	if magnitude < one {
		rounded = one
	}
	if magnitude <= max(one-MinNormal[W](f), one>>1) {
		rounded = 0
	}
	return packUnlessNaN(f, x, rounded)
}

// Convert returns x, a value of the format from, rounded to the format to.
func Convert[To, From word.Word](to, from Format, x From) To {
	sign, magnitude := signIf[To](to, SignBit(from, x)), magnitudeOf(from, x)
	significand, exponent := split(from, magnitude)
	// A significand of f64 is cut to a word. A subnormal one then lacks bits, but is far below every other format.
	if word.Size[From]() > word.Size[To]() {
		excess := max(from.FractionBits()+1-word.Size[To](), 0)
		significand, exponent = shiftRightSticky(significand, excess), exponent+excess
	}
	rounded := round(to, sign, To(significand), exponent)
	if magnitude >= Limit[From](from) {
		rounded = Limit[To](to)
	}
	result := pack(to, sign, rounded)
	if magnitude >= firstNaN[From](from) {
		result = NaN[To](to)
		// As in ml_dtypes, that −0 is negated for a negative NaN.
		if !to.HasNaN() {
			result ^= sign
		}
	}
	return result
}

// FromInt32 returns n, rounded to the format.
func FromInt32[W word.Word](f Format, n int32) W {
	var sign W
	magnitude := uint32(n)
	if n < 0 {
		sign, magnitude = SignMask[W](f), -magnitude
	}
	return pack(f, sign, round(f, sign, W(magnitude), 0))
}

// ToInt32 returns x without its fraction. A value out of range gives the nearest int32, and a NaN gives 0.
func ToInt32[W word.Word](f Format, x W) int32 {
	magnitude := Abs(f, x)
	significand, exponent := Unpack(f, magnitude)
	fractionBits := 32 - word.Size[W]() - exponent
	whole := topBits(significand, 32) >> uint32(min(fractionBits, 31)&31)
	limit := uint32(1<<31 - 1)
	if x != magnitude {
		whole, limit = -whole, 1<<31
	}
	if fractionBits < 0 || magnitude >= Limit[W](f) {
		whole = limit
	}
	if magnitude >= firstNaN[W](f) {
		whole = 0
	}
	return int32(whole)
}
