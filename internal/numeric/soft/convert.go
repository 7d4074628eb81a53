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
	if magnitude >= Inf[W](f) {
		exponent = 1 << 30
	}
	return exponent
}

// Scale returns x·2^n, rounded once.
func Scale[W word.Word](f Format, x W, n int32) W {
	const pastEveryRange = 4096
	magnitude := Abs(f, x)
	significand, exponent := split(f, magnitude)
	result := (x ^ magnitude) | Round(f, significand, exponent+min(max(n, -pastEveryRange), pastEveryRange))
	if magnitude >= Inf[W](f) {
		result = x
	}
	return result
}

// RoundToEven returns the integer nearest to x, the even one at a tie.
func RoundToEven[W word.Word](f Format, x W) W {
	magnitude, one := Abs(f, x), One[W](f)
	_, exponent := split(f, magnitude)
	// In [1, 2) the units' place is the exponent's last bit, which is set: every bias is odd.
	fraction := shiftLeft(W(1), -exponent) - 1
	rounded := (magnitude + fraction>>1 + shiftRight(magnitude, -exponent)&1) &^ fraction
	if exponent >= 0 {
		rounded = magnitude
	}
	if magnitude < one {
		rounded = one
	}
	if magnitude <= one-MinNormal[W](f) {
		rounded = 0
	}
	return (x ^ magnitude) | rounded
}

// Convert returns x, a value of the format from, rounded to the format to.
func Convert[To, From word.Word](to, from Format, x From) To {
	magnitude := Abs(from, x)
	significand, exponent := split(from, magnitude)
	// A significand of f64 is cut to a word. A subnormal one then lacks bits, but is far below every other format.
	if word.Size[From]() > word.Size[To]() {
		excess := max(from.FractionBits()+1-word.Size[To](), 0)
		significand, exponent = shiftRightSticky(significand, excess), exponent+excess
	}
	result := Round(to, To(significand), exponent)
	if magnitude >= Inf[From](from) {
		result = Inf[To](to)
	}
	if x != magnitude {
		result |= SignMask[To](to)
	}
	if magnitude >= Inf[From](from)|1 {
		result = NaN[To](to)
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
	return sign | Round(f, W(magnitude), 0)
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
	if fractionBits < 0 || magnitude >= Inf[W](f) {
		whole = limit
	}
	if magnitude >= Inf[W](f)|1 {
		whole = 0
	}
	return int32(whole)
}
