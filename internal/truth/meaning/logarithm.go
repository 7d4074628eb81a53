package meaning

import "github.com/argand/argand/internal/truth/ball"

// isNearOne reports whether the norm of a number is so near 1 that its logarithm should be taken from the difference.
func isNearOne(norm number) bool { return norm.Lower() > ball.Pow2(-1) && norm.Upper() < ball.Pow2(1) }

// logAbs returns ln|z|. Near the unit circle it takes |z|² − 1 as (x − 1)·(x + 1) + y², where x is the greater part.
func logAbs(z Value) number {
	norm, one := z.norm(), z.context().One
	if !isNearOne(norm) {
		return norm.Log().Scale(-1)
	}
	x, y := z.Re, z.Im
	if x.Upper() < y.Upper() {
		x, y = y, x
	}
	return x.Sub(one).Mul(x.Add(one)).Add(y.Square()).Log1p().Scale(-1)
}

func clog(z Value) Value { return pair(logAbs(z), z.arg()) }

// clog1p takes |1 + z|² − 1 as 2x + |z|². A zero keeps its sign, as in log1p.
func clog1p(z Value) Value {
	w := z.plus(z.context().One)
	switch {
	case z.isZero():
		return z
	case isNearOne(w.norm()):
		return pair(z.Re.Scale(1).Add(z.Re.Square()).Add(z.Im.Square()).Log1p().Scale(-1), w.arg())
	}
	return clog(w)
}

// csqrt has √((|z| + |x|)/2) for its greater part, and the product of its parts is y/2.
func csqrt(z Value) Value {
	c, x, y := z.context(), z.Re, z.Im
	switch {
	case y.IsInf():
		return pair(c.Inf, y)
	case x.IsInf() && y.IsNaN() && x.SignBit():
		return pair(y, c.Inf).allowing(0, EitherSign)
	case x.IsInf() && y.IsNaN():
		return z
	case z.isZero():
		return pair(c.Zero, y)
	}
	greater := hypot(x, y).Add(x.Abs()).Scale(-1).Root()
	if greater.IsFinite() && !greater.HasSign() {
		anywhere := c.Within(z.norm().Upper()>>2 + 1)
		return pair(anywhere, anywhere)
	}
	lesser := y.Div(greater).Scale(-1)
	if x.SignBit() {
		return pair(lesser.Abs(), greater.CopySign(y))
	}
	return pair(greater, lesser)
}

// crsqrt is the conjugate of √z, over |z|. Its special values are those of a quotient.
func crsqrt(z Value) Value {
	c := z.context()
	switch {
	case z.isZero():
		return pair(c.Inf, z.Im.Neg()).orAny(AnInfinity)
	case z.isInfinity():
		return pair(c.Zero, c.Zero.CopySign(z.Im).Neg()).orAny(AZero)
	}
	return csqrt(z).conj().over(hypot(z.Re, z.Im))
}

// The inverse sine and cosines are Kahan's formulas in √(1 ± z). No part of them cancels, and the roots carry the sign of a
// zero to the right side of each cut. At an infinity, each is a logarithm.

func casinh(z Value) Value {
	c := z.context()
	switch {
	case z.isFinite():
		minus, plus := csqrt(z.timesI().from(c.One)), csqrt(z.timesI().plus(c.One))
		return pair(asinh(minus.cross(plus)), ball.Atan2(z.Im, minus.conj().dot(plus).Abs()))
	case z.isUnclassed():
		return z.unknown()
	case z.isInfinity():
		return pair(c.Inf.CopySign(z.Re), ball.Atan2(z.Im, z.Re.Abs())).allowing(freedomIf(z.Re.IsNaN()), 0)
	case z.Im.IsZero():
		return z
	}
	return z.nan()
}

func cacos(z Value) Value {
	c := z.context()
	switch {
	case z.isFinite():
		minus, plus := csqrt(z.from(c.One)), csqrt(z.plus(c.One))
		return pair(ball.Atan2(minus.Re, plus.Re).Scale(1), asinh(plus.cross(minus)))
	case z.isUnclassed():
		return z.unknown()
	case z.isInfinity():
		return pair(z.arg().Abs(), c.Inf.CopySign(z.Im).Neg()).allowing(0, freedomIf(z.Im.IsNaN()))
	case z.Re.IsZero():
		return pair(c.Pi().Scale(-1), c.NaN)
	}
	return z.nan()
}

func cacosh(z Value) Value {
	c := z.context()
	switch {
	case z.isFinite():
		minus, plus := csqrt(z.plus(c.One.Neg())), csqrt(z.plus(c.One))
		return pair(asinh(minus.dot(plus)), ball.Atan2(minus.Im, plus.Re).Scale(1))
	case z.isUnclassed():
		return z.unknown()
	case z.isInfinity():
		return pair(c.Inf, z.arg())
	case z.Re.IsZero():
		return pair(c.NaN, c.Pi().Scale(-1)).allowing(0, EitherSign|OrNaN) // C11 had the NaN, and C17 has ±π/2
	}
	return z.nan()
}

// catanh is ½·ln((1 + z)/(1 − z)), which is odd in x.
func catanh(z Value) Value {
	c, x, y := z.context(), z.Re.Abs(), z.Im
	switch {
	case z.isFinite():
		gap := c.One.Sub(x)
		re := x.Scale(2).Div(pair(gap, y).norm()).Log1p().Scale(-2)
		return pair(re.NegIf(z.Re.SignBit()), ball.Atan2(y.Scale(1), gap.Mul(c.One.Add(x)).Sub(y.Square())).Scale(-1))
	case z.isUnclassed():
		return z.unknown()
	case z.isInfinity() && !y.IsNaN():
		return pair(c.Zero.CopySign(z.Re), c.Pi().Scale(-1).CopySign(y)).allowing(freedomIf(x.IsNaN()), 0)
	case x.IsInf() || x.IsZero():
		return pair(c.Zero.CopySign(z.Re), c.NaN)
	}
	return z.nan()
}
