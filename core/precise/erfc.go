//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Erfc returns 1 − erf x, within 2 steps even where that is subnormal.
//
//argand:widen
func Erfc[T fp.Float](x T) T { return erfc(x) }

// Phi returns the probability that a standard normal variable is below x, within 2 steps even where that is subnormal.
// CUDA calls it normcdf.
//
//argand:widen
func Phi[T fp.Float](x T) T { return phi(x) }

func erfc[T fp.Float](x T) T {
	if !elementary.Below(x, elementary.ByWidth[T](10.5, 27.5)) {
		return tailSaturated(-x, 2)
	}
	return erfcOfPair(pair.Of(x), 0)
}

// phi is erfc(−x/√2)/2. The quotient is held in two parts, because the far tail magnifies its error by x².
func phi[T fp.Float](x T) T {
	if !elementary.Below(x, elementary.ByWidth[T](15, 39)) {
		return tailSaturated(x, 1)
	}
	return erfcOfPair(rootTwo[T]().Times(-0.5).MulFloat(x), -1)
}

// tailSaturated returns what a function that rises from 0 to top has reached, far from the origin.
func tailSaturated[T fp.Float](x, top T) T {
	switch {
	case fp.IsNaN(x):
		return fp.NaN[T]()
	case fp.SignBit(x):
		return 0
	}
	return top
}

// erfcOfPair returns erfc z·2^scale, where the scale is 0 or −1.
//
// Below ½, 1 − z is exact and only erf's correction is rounded: 0.6u. Past it, erfc z = e^(−z²)·H/(z + 11/16), where H
// stays within 14% of 21/32. The square, the exponential (0.1u) and the quotient are held in two parts. What H differs
// by is a polynomial in (z − 3)/(z + 3), whose roundings cost 0.5u. A loose division there costs 0.6u at most, because
// the 11/16 makes H flat at z = ½. A negative z uses erfc z = 2 − erfc(−z).
func erfcOfPair[T fp.Float](z pair.Pair[T], scale int32) T {
	unit := elementary.Pow2[T](scale)
	if fp.Abs(z.Head) < 0.5 {
		sum := pair.FastSum(1, -z.Head)
		correction := fp.MulAdd(z.Head, erfSeries(T(z.Head*z.Head)), z.Tail)
		return T(unit * fp.Keep(sum.Head+fp.Keep(sum.Tail-correction)))
	}
	negative := fp.SignBit(z.Head)
	if z.Head < -6 {
		return unit + unit
	}
	z = z.Times(fp.CopySign(1, z.Head))
	square := pair.Product(z.Head, z.Head)
	m, k := elementary.Exp(pair.Pair[T]{Head: -square.Head, Tail: -fp.MulAdd(z.Head+z.Head, z.Tail, square.Tail)})

	flat := pair.FastSum(21.0/32, erfcSeries((z.Head-3)/(z.Head+3)))
	divisor := pair.FastSum(z.Head, 11.0/16)
	divisor.Tail += z.Tail
	tail := fp.Keep(elementary.Scale(flat.Div(divisor).Mul(m).Value(), k+scale))
	return elementary.Select(negative, unit+unit-tail, tail)
}
