//argand:kernel

package study

import "github.com/argand/argand/internal/numeric/word"

// A long is an integer of two words; where it has a sign, in two's complement.
type long[W word.Word] struct{ high, low W }

func longProduct[W word.Word](x, y W) long[W] {
	high, low := word.MulWide(x, y)
	return long[W]{high, low}
}

func longSum[W word.Word](x, y long[W]) long[W] {
	sum := long[W]{x.high + y.high, x.low + y.low}
	if sum.low < x.low {
		sum.high++
	}
	return sum
}

// withSign returns −x if negative is set, and otherwise x.
func withSign[W word.Word](x long[W], negative bool) long[W] {
	if negative {
		x = long[W]{-x.high - min(x.low, 1), -x.low}
	}
	return x
}

func isNegative[W word.Word](x long[W]) bool { return x.high > ^W(0)>>1 }

// shiftedDown returns x / 2^n, truncated, for an x and an n that are not negative.
func shiftedDown[W word.Word](x long[W], n int32) long[W] {
	size := word.Size[W]()
	n = min(n, 2*size-1)
	if n >= size {
		x = long[W]{0, x.high}
	}
	return long[W]{x.high >> uint32(n&(size-1)), x.low>>uint32(n&(size-1)) | x.high<<1<<uint32(^n&(size-1))}
}
