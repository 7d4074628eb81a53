//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Asin returns the arcsine of x, from −π/2 to π/2, within 1 step. It is NaN for |x| > 1.
//
//argand:widen
func Asin[T fp.Float](x T) T { return asin(x) }

// Acos returns the arccosine of x, from 0 to π, within 1 step. It is NaN for |x| > 1.
//
//argand:widen
func Acos[T fp.Float](x T) T { return acos(x) }

// Past ½, asin and acos use acos a = 2·asin √((1 − a)/2), whose argument is again at most ½.

func asin[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, elementary.Tiny[T]()):
		return x
	case exceedsOne(x):
		return fp.NaN[T]()
	}
	past := fp.Abs(x) > 0.5
	return fp.CopySign(arcsineSum(elementary.Select[T](past, 0.5, 0), elementary.Select[T](past, -2, 1), fp.Abs(x)), x)
}

func acos[T fp.Float](x T) T {
	if exceedsOne(x) {
		return fp.NaN[T]()
	}
	sign, past := fp.CopySign(1, x), fp.Abs(x) > 0.5
	halfTurns := elementary.Select(past, fp.MulAdd(-0.5, sign, 0.5), 0.5)
	return arcsineSum(halfTurns, elementary.Select(past, sign+sign, -sign), fp.Abs(x))
}

// arcsineSum returns halfTurns·π + factor·asin s, where s is a up to ½, and √((1 − a)/2) past it. Both products are
// exact, and the root is held in two parts. Only the series is rounded, which is at most 9% of the result: 0.5u.
func arcsineSum[T fp.Float](halfTurns, factor, a T) T {
	past, complement := a > 0.5, fp.Keep(fp.MulAdd(-0.5, a, 0.5))
	square, root := elementary.Select(past, complement, T(a*a)), pair.Of(complement).Sqrt()
	s := pair.Pair[T]{Head: elementary.Select(past, root.Head, a), Tail: elementary.Select(past, root.Tail, 0)}
	correction := fp.MulAdd(T(s.Value()*square), asinSeries(square), s.Tail)
	base := elementary.Pi[T]().Times(halfTurns)
	sum := pair.FastSum(base.Head, T(factor*s.Head))
	return sum.Head + fp.Keep(fp.MulAdd(factor, correction, sum.Tail+base.Tail))
}

// exceedsOne reports whether |x| > 1, or x is a NaN.
func exceedsOne[T fp.Float](x T) bool { return fp.Bits(fp.Abs(x)) > fp.Bits(T(1)) }
