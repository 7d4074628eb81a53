//argand:kernel

package ulps

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
)

// Distance judges the encoding of an f32 by a value that is good to about 53 bits. The error in ulps comes as the
// encoding of an f32, so that it can be compared as an integer. An infinity counts as 2^128, and a NaN on just one side
// is infinitely far off.
func Distance(got uint32, truth float64) (ulps, steps uint32) {
	const f32, beyond, infinity = soft.Format(fp.F32), 0x1p128, 0x7f800000
	x, y := Widened(got), truth
	if fp.IsNaN(x) || fp.IsNaN(y) {
		if fp.IsNaN(x) && fp.IsNaN(y) {
			return 0, 0
		}
		return infinity, 1<<32 - 1
	}
	if fp.IsInf(x) {
		x = fp.CopySign(beyond, x)
	}
	if fp.Abs(y) > beyond {
		y = fp.CopySign(beyond, y)
	}
	binade := max(-126, min(fp.Exponent(y), 127))
	gap := float32(fp.Scale(fp.Abs(x-y), 23-binade))
	return min(uint32(fp.Bits(gap)), infinity-1), soft.Steps(f32, got, Rounded(truth))
}

// Widened returns the value of an f32's encoding.
func Widened(x uint32) float64 { return float64(fp.FromBits[float32](uint64(x))) }

// Rounded returns the encoding of the f32 nearest to x.
func Rounded(x float64) uint32 { return uint32(fp.Bits(float32(x))) }

// IsPlain reports whether an f32 is zero or normal. The fast tier promises nothing of other arguments and results.
func IsPlain(x uint32) bool {
	return soft.IsNormal(soft.Format(fp.F32), x) || soft.IsZero(soft.Format(fp.F32), x)
}
