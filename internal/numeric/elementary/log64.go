//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// The f64 logarithm writes x as 2^k·m, and looks up an inverse of 8 bits for the cell that m is in. Then
// ln x = k·ln 2 − ln inverse + ln(1 + r), where r = m·inverse − 1 is exact: a multiple of 2^−60, and below 2^−7. Around 1
// the inverse is 1, and elsewhere |r| is at most three times |ln x|.

// logCell returns k, m and the cell of a positive normal x. The first cell starts near √½.
func logCell(x float64) (k int32, m float64, cell uint32) {
	past := fp.Bits(x) - 0x3fe6b<<44
	return int32(int64(past) >> 52), fp.FromBits[float64](past&(1<<52-1) + 0x3fe6b<<44), uint32(past>>45) & 127
}

// offsetInCell returns m·inverse − 1. With m cut in two, both products are exact.
func offsetInCell(m, inverse float64) float64 {
	high := fp.FromBits[float64](fp.Bits(m) &^ 0xff)
	return (float64(high*inverse) - 1) + float64((m-high)*inverse)
}

// logCubic returns the terms of ln(1 + r) from r³ to r⁹, which leave a relative 2^−66.
func logCubic(r, square float64) float64 {
	low := 1.0/3 - float64(r*0.25) + float64(square*(1.0/5-float64(r*(1.0/6))))
	high := 1.0/7 - float64(r*0.125) + float64(square*(1.0/9))
	return float64(float64(r*square) * (low + float64(float64(square*square)*high)))
}

// LogByTable returns ln(x·2^scale) + extra as head + tail, for a positive normal x and an extra of a few u. The tail is
// up to 1% of the head, so the error is below 0.04u, and that of the extra.
func LogByTable(x float64, scale int32, extra float64) (head, tail float64) {
	k, m, cell := logCell(x)
	r, exponent := offsetInCell(m, logCells[cell][0]), float64(k+scale)
	short, rest := SplitLn2[float64]()
	// The first term is a multiple of 2^−40, which makes it exact, and is all that FastSum needs.
	sum, square := pair.FastSum(fp.MulAdd(exponent, short, logCells[cell][1]), r), float64(r*r)
	tails := fp.MulAdd(exponent, rest, logCells[cell][2]) + extra + sum.Tail
	return sum.Head, fp.MulAdd(-0.5, square, tails) + logCubic(r, square)
}

// logOfPairByTable is Log. It sums r²/2 exactly too, and what is left is below 2^−14 of the result.
func logOfPairByTable(x, xTail float64, scale int32) pair.Pair[float64] {
	k, m, cell := logCell(x)
	r, exponent := pair.Of(offsetInCell(m, logCells[cell][0])), float64(k+scale)
	if xTail != 0 {
		r = pair.FastSum(r.Head, float64(Scale(xTail, -k)*logCells[cell][0]))
	}
	short, rest := SplitLn2[float64]()
	square := pair.Product(r.Head, r.Head)
	linear := pair.FastSum(fp.MulAdd(exponent, short, logCells[cell][1]), r.Head)
	sum := pair.FastSum(linear.Head, float64(-0.5*square.Head))
	tails := fp.MulAdd(exponent, rest, logCells[cell][2]) + fp.MulAdd(-0.5, square.Tail, fp.MulAdd(-r.Head, r.Tail, r.Tail))
	return pair.FastSum(sum.Head, logCubic(r.Head, square.Head)+(tails+(linear.Tail+sum.Tail)))
}
