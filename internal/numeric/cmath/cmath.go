//argand:kernel

// Package cmath is complex arithmetic and the elementary complex functions, in the kernel language, on plain parts.
//
// Special values, branch cuts and the signs of zeros are those of C's Annex G. Each function is a formula in which
// nothing cancels, evaluated in the type wide and rounded at the end, so it needs no regions or scaling, and keeps its
// bound on a GPU's own floats. Formats narrower than f32 are computed in f32 and rounded again.
package cmath

import "github.com/argand/argand/core/fp"

// number is a result in the working format, f32 or f64.
type number[T fp.Float] struct{ re, im T }

// partsOf rounds a result to the caller's format.
func partsOf[T, Working fp.Float](z number[Working]) (re, im T) { return T(z.re), T(z.im) }

// withSign returns ±|x| by its bits, since a GPU's own negation may lose a subnormal or the sign of a zero.
func withSign[T fp.Float](x T, negative bool) T {
	var sign T = 1
	if negative {
		sign = -1
	}
	return fp.CopySign(x, sign)
}

// negated returns −x by its bits.
func negated[T fp.Float](x T) T { return withSign(x, !fp.SignBit(x)) }

func eitherIsNaN[T fp.Float](x, y T) bool { return fp.IsNaN(x) || fp.IsNaN(y) }

func eitherIsInf[T fp.Float](x, y T) bool { return fp.IsInf(x) || fp.IsInf(y) }

func bothAreZero[T fp.Float](x, y T) bool { return fp.IsZero(x) && fp.IsZero(y) }
