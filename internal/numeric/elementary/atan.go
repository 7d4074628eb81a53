//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

const tanEighthPi = 0.41421356

// An octant is a point of the upper half-plane, reflected to between the x axis and the diagonal. Its angle was
// eighths·π/4 + sense·atan(small/big).
type octant[T fp.Float] struct{ big, small, eighths, sense T }

func octantOf[T fp.Float](y, x T) octant[T] {
	across, isLeft := fp.Abs(x), fp.SignBit(x)
	big, small := Ordered(across, y)
	isSteep := across < y
	return octant[T]{big, small, Select(isSteep, 2, Select[T](isLeft, 4, 0)), Select[T](isSteep != isLeft, -1, 1)}
}

// Atan2 returns the angle of the point (x, y), for y ≥ 0, within 0.35u. The tail is up to 6% of it, and a zero may have
// either sign. The larger coordinate must lie between 2^−30 and 2^100, and an angle below 2^−95 has only that absolute
// accuracy. In f64, each of those exponents may be eight times as large.
func Atan2[T fp.Float](y, x T) pair.Pair[T] {
	// Past π/8, the point is turned back by π/4. Only its direction matters, so its new coordinates are exact sums.
	p := octantOf(y, x)
	isTurned := T(tanEighthPi*p.big) < p.small
	q := pair.FastSum(Select(isTurned, -p.big, 0), p.small).Div(pair.FastSum(p.big, Select(isTurned, p.small, 0))).Times(p.sense)
	eighths := fp.Keep(p.eighths + Select(isTurned, p.sense, 0))

	// Only the cubic term, at most 5.5% of the result, is rounded. The tail of q enters by the derivative.
	square := T(q.Head * q.Head)
	correction := fp.MulAdd(T(q.Head*square), atanSeries(square), fp.MulAdd(-square, q.Tail, q.Tail))
	short, rest := splitQuarterPi[T]()
	angle := pair.FastSumOfKept(T(eighths*short), q.Head)
	return pair.Pair[T]{Head: angle.Head, Tail: fp.Keep(fp.MulAdd(eighths, rest, angle.Tail)) + fp.Keep(correction)}
}
