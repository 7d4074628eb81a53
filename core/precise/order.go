//argand:kernel

package precise

import "github.com/argand/argand/core/fp"

// Fmax returns the greater of x and y, taking +0 to be above −0. If just one is a NaN, it returns the other.
func Fmax[T fp.Float](x, y T) T {
	if fp.IsNaN(x) || !fp.IsNaN(y) && precedes(x, y) {
		return y
	}
	return x
}

// Fmin returns the lesser of x and y, taking −0 to be below +0. If just one is a NaN, it returns the other.
func Fmin[T fp.Float](x, y T) T {
	if fp.IsNaN(x) || !fp.IsNaN(y) && precedes(y, x) {
		return y
	}
	return x
}

// Nextafter returns the neighbour of x in the direction of y, or y if they are equal.
func Nextafter[T fp.Float](x, y T) T {
	switch {
	case fp.IsNaN(x) || fp.IsNaN(y):
		return fp.NaN[T]()
	case fp.Bits(x) == fp.Bits(y) || fp.IsZero(x) && fp.IsZero(y):
		return y
	case fp.IsZero(x):
		return fp.CopySign(fp.FromBits[T](1), y)
	case precedes(x, y) == fp.SignBit(x):
		return fp.CopySign(fp.FromBits[T](fp.Bits(fp.Abs(x))-1), x) // not every format has −0
	}
	return fp.FromBits[T](fp.Bits(x) + 1)
}

// precedes reports whether x < y, or x is −0 and y is +0, from their encodings. Neither may be a NaN.
func precedes[T fp.Float](x, y T) bool {
	if fp.SignBit(x) || fp.SignBit(y) {
		return fp.Bits(x) > fp.Bits(y)
	}
	return fp.Bits(x) < fp.Bits(y)
}
