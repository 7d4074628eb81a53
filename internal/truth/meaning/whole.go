package meaning

import "math"

func modf(x number) Value {
	if x.IsInf() {
		return pair(x.Context().Zero.CopySign(x), x)
	}
	whole := x.Trunc()
	return pair(x.Sub(whole).WithZeroLike(x), whole)
}

// divideOut returns x − n·y and n, which is x/y rounded to the nearest whole number, or else toward 0.
func divideOut(x, y number, toNearest bool) Value {
	c := x.Context()
	switch {
	case !x.IsFinite() || y.IsNaN() || y.IsZero():
		return pair(c.NaN, c.Zero)
	case y.IsInf():
		return pair(x, c.Zero)
	}
	n := x.Div(y)
	if toNearest {
		n = n.Nearest(true)
	} else {
		n = n.Trunc()
	}
	return pair(x.Sub(n.Mul(y)).WithZeroLike(x), n)
}

// remquo gives the low 31 bits of the quotient, with its sign.
func remquo(x, y number) Value {
	c := x.Context()
	result := divideOut(x, y, true)
	switch n := result.Im; {
	case result.Re.IsNaN():
		result.Parts[1] = Anything
	case n.IsExact():
		result.Im = c.Int(n.LowBits() % (1 << 31))
	case n.Upper() < 0:
		result.Im = c.Zero
	default:
		result.Im = c.Unknown
	}
	return result
}

// scalb has no value for a fractional n.
func scalb(x, n number) number {
	switch isWhole, known := n.IsWhole(); {
	case isWhole || !n.IsFinite():
		return x.Mul(n.Exp2())
	case known || x.IsNaN():
		return x.Context().NaN
	}
	return x.Context().Unknown
}

func logb(x number) number {
	c := x.Context()
	switch binade, known := x.Binade(); {
	case known:
		return c.Int(binade)
	case x.IsZero():
		return c.Inf.Neg()
	case !x.IsFinite():
		return x.Abs()
	}
	return c.Unknown
}

// ilogb of a zero or a NaN is each library's to choose.
func ilogb(x number) Value {
	c := x.Context()
	switch {
	case x.IsZero():
		return Value{Re: c.Int(math.MinInt32), Latitude: Unspecified}
	case x.IsNaN():
		return Value{Re: c.Int(math.MaxInt32), Latitude: Unspecified}
	case x.IsInf():
		return Value{Re: c.Int(math.MaxInt32)}
	}
	return Value{Re: logb(x)}
}

func frexp(x number) Value {
	c := x.Context()
	switch binade, known := x.Binade(); {
	case known:
		return pair(x.Scale(-binade-1), c.Int(binade+1))
	case x.IsZero():
		return pair(x, c.Zero)
	case !x.IsFinite():
		return pair(x, c.Zero).allowing(0, Anything)
	}
	return pair(c.Unknown, c.Unknown)
}
