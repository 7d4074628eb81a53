//argand:kernel

package study

import (
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// What a pixel's two coordinates stand for.
const (
	BothMagnitudes uint32 = iota // the divisor's larger part, and the dividend's
	DivisorParts                 // c and d
	DividendParts                // a and b
)

// Pixel returns the operands of a pixel. Each of its coordinates is drawn from a run of neighbouring values, given as
// the soft.Ordinal of the first and their number. Fixed is the operand that the coordinates leave open, if any.
func Pixel(f soft.Format, meaning uint32, key, index uint64, across, up, fixed [2]uint64) [4]uint64 {
	if isWide(f) {
		return pixel[uint64](f, meaning, key, index, across, up, fixed)
	}
	return pixel[uint32](f, meaning, key, index, across, up, fixed)
}

func pixel[W word.Word](f soft.Format, meaning uint32, key, index uint64, across, up, fixed [2]uint64) [4]uint64 {
	random := randomWords(key, index)
	x := fromOrdinal(f, W(across[0])+below(W(random[0]), W(across[1])))
	y := fromOrdinal(f, W(up[0])+below(W(random[1]), W(up[1])))
	a, b := withPhase(f, y, W(random[2]), uint32(random[4]))
	c, d := withPhase(f, x, W(random[3]), uint32(random[4]>>32))
	if meaning == DivisorParts {
		a, b, c, d = W(fixed[0]), W(fixed[1]), x, y
	}
	if meaning == DividendParts {
		a, b, c, d = x, y, W(fixed[0]), W(fixed[1])
	}
	return [4]uint64{uint64(a), uint64(b), uint64(c), uint64(d)}
}

// fromOrdinal undoes soft.Ordinal.
func fromOrdinal[W word.Word](f soft.Format, ordinal W) W {
	zero := soft.SignMask[W](f)
	encoding := ordinal - zero
	if ordinal < zero {
		encoding = zero | (zero - ordinal)
	}
	return encoding
}

// withPhase returns a complex number whose larger part is ±larger. Half of the time its phase is about uniform. The
// other half, the smaller part has any lower exponent: a uniform phase never comes that near an axis, and it is there
// that the ratio of the parts underflows.
func withPhase[W word.Word](f soft.Format, larger, random W, coins uint32) (re, im W) {
	re, im = larger, fractionOf(f, larger, random, coins|15)
	if coins&8 != 0 {
		im = below(random, larger)
	}
	if coins&4 != 0 {
		re, im = im, re
	}
	return signed(f, re, W(coins)), signed(f, im, W(coins>>1))
}
