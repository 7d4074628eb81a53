//argand:kernel

package soft

import "github.com/argand/argand/internal/numeric/word"

// Ordinal returns the place of x among the values of the format, in ascending order. Both zeros are at SignMask, and
// Limit, with either sign, is one past the largest finite value. A NaN without a sign counts as positive.
func Ordinal[W word.Word](f Format, x W) W {
	signMask := SignMask[W](f)
	ordinal := signMask + x
	if x > signMask || x == signMask && f&unsignedZero == 0 {
		ordinal = signMask<<1 - x
	}
	return ordinal
}

// Steps returns the distance between the ordinals of x and y. It means nothing for a NaN, except for one that stands
// for an overflow. If that has no sign, it lies beyond the other value.
func Steps[W word.Word](f Format, x, y W) W {
	if f&unsignedZero != 0 && (x == SignMask[W](f) || y == SignMask[W](f)) {
		x, y = magnitudeOf(f, x), magnitudeOf(f, y)
	}
	from, to := Ordinal(f, x), Ordinal(f, y)
	return max(from, to) - min(from, to)
}

// ordered reports whether neither x nor y is a NaN.
func ordered[W word.Word](f Format, x, y W) bool {
	return max(magnitudeOf(f, x), magnitudeOf(f, y)) < firstNaN[W](f)
}

// Less reports whether x < y.
func Less[W word.Word](f Format, x, y W) bool {
	return ordered(f, x, y) && Ordinal(f, x) < Ordinal(f, y)
}

// LessEqual reports whether x ≤ y.
func LessEqual[W word.Word](f Format, x, y W) bool {
	return ordered(f, x, y) && Ordinal(f, x) <= Ordinal(f, y)
}

// Equal reports whether x = y: the zeros are equal, and a NaN equals nothing.
func Equal[W word.Word](f Format, x, y W) bool { return x == y && !IsNaN(f, x) || IsZero(f, x|y) }

// below orders the encodings that are not NaNs, with −0 before +0.
func below[W word.Word](f Format, x, y W) bool { return (x < y) != SignBit(f, x|y) }

// Min is Go's min: −0 is less than +0, and a NaN wins.
func Min[W word.Word](f Format, x, y W) W {
	result := y
	if below(f, x, y) {
		result = x
	}
	if !ordered(f, x, y) {
		result = NaN[W](f)
	}
	return result
}

// Max is Go's max: +0 is greater than −0, and a NaN wins.
func Max[W word.Word](f Format, x, y W) W {
	result := x
	if below(f, x, y) {
		result = y
	}
	if !ordered(f, x, y) {
		result = NaN[W](f)
	}
	return result
}
