//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// Atan returns the arctangent of x, from −π/2 to π/2, within 1 step.
//
//argand:widen
func Atan[T fp.Float](x T) T { return atan(x) }

// Atan2 returns the angle of the point (x, y), from −π to π, within 1 step. The signs of zeros count: Atan2(±0, −0)
// is ±π.
//
//argand:widen
func Atan2[T fp.Float](y, x T) T { return atan2(y, x) }

// steepest is the binary logarithm of a slope past which only a small angle still changes, and that in proportion.
const steepest = 60

// atan and atan2 have the error of their core, 0.35u. In f64, atan turns the point back by a tabled angle, which leaves at
// most a sixteenth of the result to four or five roundings: no more than that either.
func atan[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, elementary.Tiny[T]()):
		return x
	case fp.IsNaN(x):
		return fp.NaN[T]()
	case !elementary.Below(x, 1<<steepest):
		x = fp.CopySign(1<<steepest, x)
	}
	if fp.IsF64[T]() {
		size := fp.Abs(float64(x))
		slope, row := elementary.NearestSlope(size)
		head, tail := elementary.AtanFromRow(row, (size-slope)/fp.MulAdd(size, slope, 1))
		return fp.CopySign(T(head+tail), x)
	}
	return fp.CopySign(elementary.Atan2(fp.Abs(x), 1).Value(), x)
}

func atan2[T fp.Float](y, x T) T {
	var excess int32
	if !elementary.HasModerateDirection(x, y) {
		if fp.IsNaN(x) || fp.IsNaN(y) {
			return fp.NaN[T]()
		}
		y, x, excess = moderateSlopeRare(y, x)
	}
	angle := elementary.Atan2(fp.Abs(y), x).Value()
	if excess < 0 && !fp.SignBit(x) {
		angle = fp.Scale(angle, excess)
	}
	return fp.CopySign(angle, y)
}

// moderateSlopeRare returns a point in the same quadrant whose x is near ±1, and whose slope, at most 2^±steepest, falls
// short of y/x by the factor 2^excess.
func moderateSlopeRare[T fp.Float](y, x T) (newY, newX T, excess int32) {
	newY, exponentY := unpackAny(y)
	newX, exponentX := unpackAny(x)
	gap := exponentY - exponentX
	if fp.IsZero(y) {
		gap = -beyondRange
	}
	kept := max(-steepest, min(gap, steepest))
	return fp.CopySign(elementary.ShiftExponent(newY, kept), y), fp.CopySign(newX, x), gap - kept
}

// unpackAny is Unpack, with zero and infinity taken as powers of two far beyond the range.
func unpackAny[T fp.Float](x T) (significand T, exponent int32) {
	switch {
	case fp.IsZero(x):
		return 1, -beyondRange
	case fp.IsInf(x):
		return 1, beyondRange
	}
	return elementary.Unpack(x)
}
