//argand:kernel

package elementary

import "github.com/argand/argand/core/fp"

// NearestSlope returns a slope of at most four bits, and its row in the table, for a t ≥ 0. The angle between the two
// is at most 2^−5, and unless the slope is 0, at most a sixteenth of that of t.
func NearestSlope(t float64) (slope float64, row uint32) {
	const first, last = (1023 - 5) << 3, (1023 + 5) << 3
	rounded := min((fp.Bits(t)+1<<48)>>49, last)
	row = uint32(max(rounded, first-1) - (first - 1))
	if rounded < first {
		rounded = 0
	}
	return fp.FromBits[float64](rounded << 49), row
}

// AtanFromRow returns the row's angle plus atan q, as head + tail, for |q| ≤ 2^−5. Taylor's series to q¹¹ is
// within 2^−63. In row 0 the tail is the whole angle, rounded.
func AtanFromRow(row uint32, q float64) (head, tail float64) {
	square := float64(q * q)
	higher := fp.MulAdd(float64(square*square), -1.0/11, fp.MulAdd(square, 1.0/9, -1.0/7))
	series := fp.MulAdd(float64(square*square), higher, fp.MulAdd(square, 1.0/5, -1.0/3))
	return arctangents[row][0], q + fp.MulAdd(float64(q*square), series, arctangents[row][1])
}
