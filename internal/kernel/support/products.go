//argand:kernel

// Package support holds, in the kernel language, the functions that the compiler calls in place of an operation.
// Specialisation calls those of this file, so that every operation left in the IR has one result.
package support

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/word"
)

// MulWide returns both halves of the full product x·y.
func MulWide[W word.Word](x, y W) (high, low W) {
	return word.MulHigh(x, y), x * y
}

// TwoProduct returns x·y rounded, and what that rounding lost.
func TwoProduct[T fp.Float](x, y T) (product, lost T) {
	product = fp.Keep(x * y)
	return product, fp.FMA(x, y, -product)
}

// TwoProductBySplitting is TwoProduct without a fused multiply-add. Each factor is cut into two halves of 12 bits, so
// the four partial products are exact, and so is each sum, as it fits in 24 bits.
func TwoProductBySplitting(x, y float32) (product, lost float32) {
	xHigh, yHigh := upperHalf(x), upperHalf(y)
	xLow, yLow := fp.Keep(x-xHigh), fp.Keep(y-yHigh)
	product = fp.Keep(x * y)
	lost = fp.Keep(float32(xHigh*yHigh) - product)
	lost = fp.Keep(lost + float32(xHigh*yLow))
	lost = fp.Keep(lost + float32(xLow*yHigh))
	return product, fp.Keep(lost + float32(xLow*yLow))
}

func upperHalf(x float32) float32 {
	const lowerHalf = 1<<12 - 1
	return fp.FromBits[float32](uint64(uint32(fp.Bits(x)) &^ lowerHalf))
}
