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
	sizeX, sizeY := fp.Bits(fp.Abs(x)), fp.Bits(fp.Abs(y))
	big, small := fp.FromBits[T](max(sizeX, sizeY)), fp.FromBits[T](min(sizeX, sizeY))
	var scale int32
	if !isModerate(big) {
		switch {
		case fp.IsInf(small):
			return small
		case fp.IsZero(big) || !fp.IsFinite(big):
			return big
		}
		big, scale = elementary.UnpackRare(big)
		small = fp.Scale(small, -scale)
	}
	root := elementary.SumOfOrderedSquares(big, small).PositiveRoot().Value()
	if scale != 0 {
		return fp.Scale(root, scale)
	}
	return root
}
