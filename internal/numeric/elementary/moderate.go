//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// Reach returns the size below which a number is moderate: 2^30 in f32, and 2^240 in f64.
func Reach[T fp.Float]() T { return ByWidth[T](0x1p30, 0x1p240) }

// IsModerate reports whether x is zero, or from 1/Reach up to a limit in size. With limits up to Reach, a product or a
// quotient of three such numbers can be held in two parts. The common paths ask this of their arguments.
func IsModerate[T fp.Float](x, limit T) bool {
	if fp.IsF64[T]() {
		size := fp.Abs(float64(x))
		return size < float64(limit) && (size >= 0x1p-240 || size == 0)
	}
	// A GPU's own comparison would take a subnormal for zero. Less one, a zero's encoding is the largest.
	size := uint32(fp.Bits(fp.Abs(x)))
	return size < uint32(fp.Bits(limit)) && size-1 >= (127-30)<<23-1
}

// AreModerate reports whether x and y are both moderate.
func AreModerate[T fp.Float](x, y T) bool {
	return IsModerate(x, Reach[T]()) && IsModerate(y, Reach[T]())
}

// HasModerateDirection reports whether x and y are moderate, and not both zero.
func HasModerateDirection[T fp.Float](x, y T) bool {
	big, _ := Ordered(fp.Abs(x), fp.Abs(y))
	return AreModerate(x, y) && big > 0
}

// Ordered returns the larger and the smaller of two numbers, each of which is zero or normal.
func Ordered[T fp.Float](x, y T) (big, small T) {
	return Select(x < y, y, x), Select(x < y, x, y)
}

// SumOfPositive returns x + y, within a few u², for numbers that are not negative and whose heads have passed a barrier.
func SumOfPositive[T fp.Float](x, y pair.Pair[T]) pair.Pair[T] {
	big, small := Ordered(x.Head, y.Head)
	sum := pair.FastSumOfKept(big, small)
	sum.Tail += x.Tail + y.Tail
	return sum
}

// SumOfSquares returns x² + y², within 3u², for sizes whose squares can be held in two parts. The tail is up to 2u.
func SumOfSquares[T fp.Float](x, y T) pair.Pair[T] {
	big, small := Ordered(x, y)
	return SumOfOrderedSquares(big, small)
}

// SumOfOrderedSquares is SumOfSquares for big ≥ small.
func SumOfOrderedSquares[T fp.Float](big, small T) pair.Pair[T] {
	bigSquare, smallSquare := pair.Product(big, big), pair.Product(small, small)
	sum := pair.FastSumOfKept(bigSquare.Head, smallSquare.Head)
	sum.Tail += bigSquare.Tail + smallSquare.Tail
	return sum
}
