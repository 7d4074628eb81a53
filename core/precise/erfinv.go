//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Erfinv returns the z for which erf z = x, within 2 steps. It is ±∞ for ±1, and NaN beyond.
//
//argand:widen
func Erfinv[T fp.Float](x T) T { return erfinv(x) }

// Erfcinv returns the z for which erfc z = x, within 2 steps, of a subnormal x too. It is +∞ for 0, −∞ for 2, and NaN
// beyond.
//
//argand:widen
func Erfcinv[T fp.Float](x T) T { return erfcinv(x) }

// Probit returns the x for which Phi(x) = p, within 2 steps, of a subnormal p too. It is −∞ for 0, +∞ for 1, and NaN
// beyond. CUDA calls it normcdfinv.
//
//argand:widen
func Probit[T fp.Float](p T) T { return probit(p) }

// centralLimit is the value of erf up to which its inverse is one polynomial.
const centralLimit = 0.75

func erfinv[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, linearLimit):
		return tinyTimes(x, halfRootPi[T]())
	case elementary.Below(x, centralLimit):
		return x + fp.Keep(T(x*erfinvSeries(T(x*x))))
	case elementary.Below(x, 1):
		return fp.CopySign(erfcinvTail(fp.Keep(1-fp.Abs(x)), 0).Value(), x)
	case exceedsOne(x):
		return fp.NaN[T]()
	}
	return fp.CopySign(fp.Inf[T](), x)
}

func erfcinv[T fp.Float](x T) T {
	if !isInside(x, 2) {
		return quantileAtEnd(x, 2, 1)
	}
	return erfcinvOfScaled(x, 0).Value()
}

// probit is −√2·erfcinv 2p, with the product in two parts.
func probit[T fp.Float](p T) T {
	switch {
	case !isInside(p, 1):
		return quantileAtEnd(p, 1, -1)
	case p == 0.5:
		return 0
	}
	return -erfcinvOfScaled(p, 1).Mul(rootTwo[T]()).Value()
}

// isInside reports whether 0 < x < end, from the encodings.
func isInside[T fp.Float](x, end T) bool { return !fp.IsZero(x) && fp.Bits(x) < fp.Bits(end) }

// quantileAtEnd returns an infinity of this sign for 0, the other one for the end, and NaN outside them.
func quantileAtEnd[T fp.Float](x, end, sign T) T {
	switch {
	case fp.IsZero(x):
		return fp.CopySign(fp.Inf[T](), sign)
	case fp.Bits(x) == fp.Bits(end):
		return fp.CopySign(fp.Inf[T](), -sign)
	}
	return fp.NaN[T]()
}

// erfcinvOfScaled returns erfcinv(y·2^scale), where the scale is 0 or 1.
//
// In the middle that is erfinv a, for a = 1 − y·2^scale, and erfinv adds to a a correction of at most 12%. Its
// roundings and that of a² cost 1.2u. The difference is inexact only past ½, and what it lost enters by the slope of
// erfinv, which is there within 7% of 2a² + 0.6.
func erfcinvOfScaled[T fp.Float](y T, scale int32) pair.Pair[T] {
	a := pair.FastSum(1, T(-y*elementary.Pow2[T](scale)))
	if fp.Abs(a.Head) < centralLimit {
		square := T(a.Head * a.Head)
		return pair.FastSum(a.Head, fp.MulAdd(a.Head, erfinvSeries(square), T(a.Tail*fp.MulAdd(2, square, 0.6))))
	}
	nearerEnd := elementary.Select(a.Head > 0, y, elementary.Pow2[T](1-scale)-y)
	return erfcinvTail(nearerEnd, scale).Times(fp.CopySign(1, a.Head))
}

// erfcinvTail returns erfcinv(y·2^scale), for a value up to ¼.
//
// With a = 1 − y·2^scale and w = −ln(1 − a²), the result is √w·(1 + P), where P rises from −0.1 to 0. The product
// (1 − a)·(1 + a), its logarithm (0.35u, which the root halves) and the root are held in two parts. The roundings of P
// cost 0.3u, and those of its argument 0.5u with a loose division.
func erfcinvTail[T fp.Float](y T, scale int32) pair.Pair[T] {
	significand, exponent := elementary.Unpack(y)
	product := pair.FastSum(2, T(-y*elementary.Pow2[T](scale))).MulFloat(significand)
	w := logInTwoParts(product, exponent+scale).Neg()
	root := w.Sqrt()
	var p T
	if w.Head < 6.25 {
		p = erfinvNearSeries(fp.Keep(w.Head - 3.5))
	} else {
		p = erfinvFarSeries(fp.Keep(1/root.Value() - 7.0/32))
	}
	return pair.FastSum(root.Head, fp.MulAdd(root.Value(), p, root.Tail))
}
