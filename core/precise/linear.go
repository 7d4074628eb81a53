//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// linearLimit is a size below which an odd function is x times its slope, and above which the tail of that product
// cannot underflow.
const linearLimit = 0x1p-60

// tinyTimes returns x·slope, for a positive slope, where that may be subnormal.
func tinyTimes[T fp.Float](x T, slope pair.Pair[T]) T {
	if fp.IsZero(x) {
		return x
	}
	significand, exponent := elementary.Unpack(x)
	return fp.CopySign(fp.Scale(slope.MulFloat(significand).Value(), exponent), x)
}
