//argand:kernel

package support

import "github.com/argand/argand/core/fp"

// RoundAtEnds takes a result that was rounded to nearest. If that is an infinity which stands for an overflow, or a zero
// which stands for an underflow, it rounds a number as far out again, and so in the caller's direction.
func RoundAtEnds[T fp.Float](x T, overflows, underflows bool) T {
	const pastEveryRange = 2000
	if overflows && fp.IsInf(x) {
		return fp.Scale(fp.CopySign(1, x), pastEveryRange)
	}
	if underflows && fp.IsZero(x) {
		return fp.Scale(fp.CopySign(1, x), -pastEveryRange)
	}
	return x
}
