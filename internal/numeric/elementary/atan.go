//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

const tanEighthPi = 0.41421356

// Atan2 returns the angle of the point (x, y), from −π to π, normalized and within 0.35u. The signs of zero heads
// count, but a zero result may have either. The larger coordinate must lie between 2^−30 and 2^100, and an angle below
// 2^−60 has only that absolute accuracy.
func Atan2[T fp.Float](y, x pair.Pair[T]) pair.Pair[T] {
	signY, signX := fp.CopySign(1, y.Head), fp.CopySign(1, x.Head)
	y, x = y.Times(signY), x.Times(signX)

	// Turning the point back by 0, π/4 or π/2 brings it within π/8 of the x axis. Only its direction matters, so the
	// cosine and sine of the turn can be 0 or 1, and the new coordinates are exact sums.
	cos := Select[T](T(tanEighthPi*y.Head) > x.Head, 0, 1)
	sin := Select[T](y.Head > T(tanEighthPi*x.Head), 1, 0)
	turnedY, turnedX := pair.Sum(T(cos*y.Head), T(-sin*x.Head)), pair.Sum(T(cos*x.Head), T(sin*y.Head))
	turnedY.Tail += fp.MulAdd(cos, y.Tail, T(-sin*x.Tail))
	turnedX.Tail += fp.MulAdd(cos, x.Tail, T(sin*y.Tail))

	// The angle is eighths·π/4 + atan q. Left of the y axis it is counted back from π.
	eighths := fp.Keep(fp.MulAdd(signX, sin-cos-1, 2))
	q := turnedY.Div(turnedX).Times(signX)

	// Only the cubic term, at most 5.5% of the result, is rounded. The tail of q enters by the derivative.
	square := T(q.Head * q.Head)
	correction := fp.MulAdd(T(q.Head*square), atanSeries(square), fp.MulAdd(-square, q.Tail, q.Tail))
	short, rest := splitQuarterPi[T]()
	angle := pair.FastSum(T(eighths*short), q.Head)
	return pair.FastSum(angle.Head, fp.Keep(fp.MulAdd(eighths, rest, angle.Tail))+fp.Keep(correction)).Times(signY)
}
