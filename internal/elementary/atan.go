//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/pair"
)

const tanEighthPi = 0.41421356

// Atan2 returns the angle of the point (x, y), from −π to π, normalized and within 0.35u. The signs of zero heads
// count, but a zero result may have either. The larger coordinate must lie between 2^−30 and 2^100, and an angle below
// 2^−60 has only that absolute accuracy.
func Atan2[T fp.Float](y, x pair.Pair[T]) pair.Pair[T] {
	signY, signX := fp.CopySign(1, y.Head), fp.CopySign(1, x.Head)
	small, big := y.Times(signY), x.Times(signX)

	// By symmetry the angle is eighths·π/4 + direction·atan(small/big).
	eighths, direction := fp.MulAdd(-2, signX, 2), signX
	if small.Head > big.Head {
		small, big = big, small
		eighths, direction = 2, -signX
	}
	// Past π/8, atan(s/b) = π/4 + atan((s − b)/(s + b)).
	if small.Head > T(tanEighthPi*big.Head) {
		difference, sum := pair.FastSum(-big.Head, small.Head), pair.FastSum(big.Head, small.Head)
		difference.Tail += small.Tail - big.Tail
		sum.Tail += small.Tail + big.Tail
		small, big = difference, sum
		eighths += direction
	}
	q := small.Div(big).Times(direction)

	// Only the cubic term, at most 5.5% of the result, is rounded. The tail of q enters by the derivative.
	square := T(q.Head * q.Head)
	correction := fp.MulAdd(T(q.Head*square), atanSeries(square), fp.MulAdd(-square, q.Tail, q.Tail))
	short, rest := splitQuarterPi[T]()
	angle := pair.FastSum(T(eighths*short), q.Head)
	return pair.FastSum(angle.Head, fp.Keep(fp.MulAdd(eighths, rest, angle.Tail))+fp.Keep(correction)).Times(signY)
}
