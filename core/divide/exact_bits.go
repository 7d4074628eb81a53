package divide

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/soft"
)

// ExactBits is [Exact] on the encodings of any format. In e4m3, a part that overflows is the NaN with its sign.
func ExactBits(f fp.Format, a, b, c, d uint64) (re, im uint64) {
	if f == fp.F64 {
		return soft.Quotient(soft.Format(f), a, b, c, d)
	}
	x, y := soft.Quotient(soft.Format(f), uint32(a), uint32(b), uint32(c), uint32(d))
	return uint64(x), uint64(y)
}
