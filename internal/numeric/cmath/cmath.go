//argand:kernel

// Package cmath is complex arithmetic and the elementary complex functions, in the kernel language, on plain parts.
//
// Special values, branch cuts and the signs of zeros are those of C's Annex G. Each function has two paths, which both
// keep its bound on a GPU's own floats:
//
//   - The common path takes parts that are moderate or zero, as elementary.IsModerate says. It has no branch, and works
//     in pairs of floats. It is also the vector code.
//   - The rare path, whose name ends in Rare, takes any argument. It is a formula in which nothing cancels, evaluated in
//     the type wide and rounded at the end, so it needs no regions or scaling.
//
// Error budgets are in units of u, the unit roundoff, before the last rounding. Anything below u leaves a part within 1
// step of the correctly rounded value, and anything below 2u within 2. Formats narrower than f32 are computed in f32 and
// rounded again.
package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// number is a result in the working format, f32 or f64.
type number[T fp.Float] struct{ re, im T }

// partsOf rounds a result to the caller's format.
func partsOf[T, Working fp.Float](z number[Working]) (re, im T) { return T(z.re), T(z.im) }

// withSign returns ±|x| by its bits, since a GPU's own negation may lose a subnormal or the sign of a zero.
func withSign[T fp.Float](x T, negative bool) T {
	return fp.CopySign(x, elementary.Select[T](negative, -1, 1))
}

func eitherIsNaN[T fp.Float](x, y T) bool { return fp.IsNaN(x) || fp.IsNaN(y) }

func eitherIsInf[T fp.Float](x, y T) bool { return fp.IsInf(x) || fp.IsInf(y) }

func bothAreZero[T fp.Float](x, y T) bool { return fp.IsZero(x) && fp.IsZero(y) }
