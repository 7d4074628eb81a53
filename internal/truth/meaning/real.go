package meaning

// A formula that starts with Abs and ends with NegIf(x.SignBit()) is that of an odd function. Both go by the sign of the
// midpoint, and the formula between them holds on either side of 0, so a ball that holds 0 needs no case of its own.

// wholePowerBits bounds the exponents that are worked out by multiplying. No greater power of anything but ±1 is in the range
// of a format and exact.
const wholePowerBits = 12

func wholePower(x number, n int64) number {
	result := x.Context().One
	for rest := max(n, -n); rest > 0; rest >>= 1 {
		if rest&1 == 1 {
			result = result.Mul(x)
		}
		if rest > 1 {
			x = x.Square()
		}
	}
	if n < 0 {
		return result.Recip()
	}
	return result
}

// mayBeExactPower reports whether y is a small whole number over a small power of 2. With no other y is x^y rational, for an
// x that is in the range of a format and is not 1.
func mayBeExactPower(y number) bool {
	_, ok := y.Scale(wholePowerBits).Int64(2 * wholePowerBits)
	return ok
}

func pow(x, y number) number {
	c := x.Context()
	excess := x.Abs().Sub(c.One)
	if y.IsZero() || excess.IsZero() && (!x.SignBit() || y.IsInf()) {
		return c.One
	}
	if n, isWhole := y.Int64(wholePowerBits); isWhole {
		return wholePower(x, n)
	}
	switch {
	case x.IsNaN() && !y.IsNaN() && !y.HasSign(), y.IsNaN() && !x.IsNaN() && !excess.HasSign():
		return c.Unknown
	case x.IsNaN() || y.IsNaN():
		return c.NaN
	case y.IsInf():
		return excess.Mul(y).Exp()
	case !x.HasSign():
		return c.Unknown
	case x.SignBit():
		switch isWhole, known := y.IsWhole(); {
		case !known:
			return c.Unknown
		case isWhole:
			return pow(x.Neg(), y).NegIf(y.LowBits()&1 != 0)
		case x.IsFinite() && !x.IsZero():
			return c.NaN
		}
		return pow(x.Neg(), y)
	case x.IsExact() && mayBeExactPower(y):
		if root := x.Sqrt(); root.IsExact() {
			return pow(root, y.Scale(1))
		}
	}
	return y.Mul(x.Log()).Exp()
}

func exp10(x number) number {
	c := x.Context()
	if n, isWhole := x.Int64(wholePowerBits); isWhole {
		return wholePower(c.Int(10), n)
	}
	return x.Mul(c.Ln10()).Exp()
}

func log10(x number) number {
	logarithm := x.Log().Div(x.Context().Ln10())
	if logarithm.IsFinite() {
		if whole, rest := logarithm.Split(); !rest.HasSign() && exp10(whole).Equals(x) {
			return whole.Add(x.Context().Zero)
		}
	}
	return logarithm
}

func cbrt(x number) number {
	c := x.Context()
	switch {
	case !x.IsFinite() || x.IsZero():
		return x
	case !x.HasSign():
		return c.Within(x.Upper()/3 + 1)
	}
	root := x.Abs().Log().Div(c.Int(3)).Exp().NegIf(x.SignBit())
	// The last bit of a cube is the cube of the root's.
	if x.IsExact() && x.LastBit()%3 == 0 {
		place := x.LastBit() / 3
		if whole, rest := root.Scale(-place).Split(); !rest.HasSign() && wholePower(whole.Scale(place), 3).Equals(x) {
			return whole.Scale(place)
		}
	}
	return root
}

func hypot(x, y number) number { return pair(x, y).norm().Root() }

// cathetus returns √(1 − x²).
func cathetus(x number) number {
	one := x.Context().One
	return one.Sub(x).Mul(one.Add(x)).Sqrt()
}

func tanpi(x number) number {
	sin, cos := x.SinCosPi()
	if isWhole, _ := x.Scale(2).IsWhole(); isWhole && !sin.IsZero() && !cos.IsZero() {
		return x.Context().One.NegIf(sin.SignBit() != cos.SignBit())
	}
	return sin.Div(cos)
}

// sinhCosh takes sinh x, with u = eˣ − 1, as (u + u/eˣ)/2, and cosh x as that plus e^−x.
func sinhCosh(x number) (sinh, cosh number) {
	if x.IsInf() {
		return x, x.Abs()
	}
	u := x.Abs().Expm1()
	decay := u.Add(x.Context().One).Recip()
	sinh = u.Add(u.Mul(decay)).Scale(-1)
	return sinh.NegIf(x.SignBit()), sinh.Add(decay)
}

// tanh is −u/(u + 2), with u = e^−2x − 1.
func tanh(x number) number {
	u := x.Abs().Scale(1).Neg().Expm1()
	return u.Div(u.Add(x.Context().Two)).NegIf(!x.SignBit())
}

// asinh is ln(x + √(x² + 1)), with the 1 taken out.
func asinh(x number) number {
	if x.IsInf() {
		return x
	}
	one, square := x.Context().One, x.Square()
	return x.Abs().Add(square.Div(square.Add(one).Sqrt().Add(one))).Log1p().NegIf(x.SignBit())
}

// acosh is ln(x + √(x² − 1)), with the 1 taken out.
func acosh(x number) number {
	c := x.Context()
	excess := x.Sub(c.One)
	if excess.IsNegative() {
		return c.NaN
	}
	return excess.Add(excess.Mul(x.Add(c.One)).Sqrt()).Log1p()
}

// atanh is ½·ln(1 + 2x/(1 − x)).
func atanh(x number) number {
	size := x.Abs()
	return size.Scale(1).Div(x.Context().One.Sub(size)).Log1p().Scale(-1).NegIf(x.SignBit())
}

func phi(x number) number { return x.Neg().Div(x.Context().Two.Sqrt()).Erfc().Scale(-1) }

func probit(p number) number {
	c := p.Context()
	return c.Zero.Sub(p.Scale(1).Erfcinv().Mul(c.Two.Sqrt()))
}

// lgamma gives the sign of Γ too. POSIX leaves that open for a NaN, −∞ and the negative integers.
func lgamma(x number) Value {
	c := x.Context()
	result := pair(x.LogGamma(), c.One)
	switch {
	case x.IsPositive():
	case x.IsZero():
		result.Im = c.One.CopySign(x)
	case result.Re.IsUnknown():
		result.Im = c.Unknown
	case result.Re.IsFinite():
		result.Im = c.One.CopySign(x.SinPi())
	default:
		result.Parts[1] = Anything
	}
	return result
}
