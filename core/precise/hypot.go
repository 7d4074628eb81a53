//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// Hypot returns √(x² + y²), within 1 step, and overflows only if that value does. It is +∞ if either argument is
// infinite, even if the other is a NaN.
//
//argand:widen
func Hypot[T fp.Float](x, y T) T { return hypot(x, y) }

// hypot holds the sum of squares and its root in two parts, so the error is below 100u². Where the larger argument is
// moderate, a square that underflows does not count.
func hypot[T fp.Float](x, y T) T {
	big, small := byMagnitude(x, y)
	var scale int32
	if !isModerate(big) && !fp.IsZero(big) {
		if !fp.IsFinite(big) || !fp.IsFinite(small) {
			return hypotRare(big, small)
		}
		big, scale = elementary.UnpackRare(big)
		small = fp.Scale(small, -scale)
	}
	root := elementary.SumOfOrderedSquares(big, small).Sqrt().Value()
	if scale != 0 {
		return fp.Scale(root, scale)
	}
	return root
}

// hypotRare takes sizes that are not both finite.
func hypotRare[T fp.Float](big, small T) T {
	if fp.IsInf(big) || fp.IsInf(small) {
		return fp.Inf[T]()
	}
	return fp.NaN[T]()
}

// byMagnitude returns the larger and the smaller of |x| and |y|. A NaN is either.
func byMagnitude[T fp.Float](x, y T) (big, small T) {
	if fp.IsF64[T]() {
		return elementary.Ordered(fp.Abs(x), fp.Abs(y))
	}
	// A GPU's own comparison would not do for subnormals and NaNs.
	sizeX, sizeY := fp.Bits(fp.Abs(x)), fp.Bits(fp.Abs(y))
	return fp.FromBits[T](max(sizeX, sizeY)), fp.FromBits[T](min(sizeX, sizeY))
}
