package meaning

// turned returns a·cos θ + i·b·sin θ. It has all of Annex G's cases for cexp, csinh and ccosh: a zero factor makes a zero
// part whatever the other is, and an infinite a leaves an infinite real part when the angle is lost.
func turned(a, b, theta number) Value {
	c := a.Context()
	switch {
	case theta.IsZero() && b.IsNaN():
		return pair(a, theta)
	case theta.IsZero() && b.IsInf():
		return pair(a, theta.NegIf(b.SignBit()))
	case theta.IsFinite() && (theta.HasSign() || !b.IsNaN()):
		sin, cos := theta.SinCos()
		return pair(a.Mul(cos), b.Mul(sin))
	case theta.IsFinite() || theta.IsUnknown() || pair(a, b).isUnclassed():
		return pair(c.Unknown, c.Unknown)
	}
	z := pair(c.NaN, c.NaN).allowing(EitherSign, EitherSign)
	if a.IsZero() || a.IsInf() {
		z.Re = a
	}
	if b.IsZero() {
		z.Im = b
	}
	return z
}

func cpolar(r, theta number) Value { return turned(r, r, theta).allowing(0, freedomIf(r.IsNaN())) }

func cexp(z Value) Value {
	modulus := z.Re.Exp()
	return turned(modulus, modulus, z.Im)
}

// cexpm1 takes the real part as (eˣ − 1)·cos y − 2·sin²(y/2).
func cexpm1(z Value) Value {
	power := cexp(z)
	switch {
	case z.isFinite():
		power.Re = z.Re.Expm1().Mul(z.Im.Cos()).Sub(z.Im.Scale(-1).Sin().Square().Abs().Scale(1))
	case power.Re.IsZero():
		power.Re, power.Parts[0] = z.context().One.Neg(), 0
	}
	return power
}

func csinh(z Value) Value {
	sinh, cosh := sinhCosh(z.Re)
	return turned(sinh, cosh, z.Im)
}

func ccosh(z Value) Value {
	sinh, cosh := sinhCosh(z.Re)
	w := turned(cosh, sinh, z.Im)
	if z.Im.IsNaN() {
		w.Parts[0] = 0 // ccosh(∞ + i·NaN) is +∞ + i·NaN
	}
	return w.allowing(0, freedomIf(z.Re.IsNaN()))
}

// ctanh is (sinh x·cosh x + i·sin y·cos y)/(sinh²x + cos²y).
func ctanh(z Value) Value {
	c := z.context()
	sin, cos := z.Im.SinCos()
	switch {
	case z.isFinite():
		sinh, cosh := sinhCosh(z.Re)
		return pair(sinh.Mul(cosh), sin.Mul(cos)).over(pair(sinh, cos).norm())
	case z.isUnclassed():
		return z.unknown()
	case z.Re.IsInf() && z.Im.IsFinite():
		return pair(c.One.CopySign(z.Re), sin.Mul(cos).Mul(c.Zero))
	case z.Re.IsInf():
		return pair(c.One.CopySign(z.Re), c.Zero).allowing(0, EitherSign)
	case z.Im.IsZero():
		return z
	case z.Re.IsZero():
		return pair(z.Re, c.NaN).allowing(OrNaN, 0) // C11 had the NaN, and C17 has the zero
	}
	return z.nan()
}

// rotated makes f(iz)/i, which is how Annex G defines csin, ctan, casin and catan.
func rotated(f func(z Value) Value) func(z Value) Value {
	return func(z Value) Value {
		w := f(z.timesI())
		return pair(w.Im, w.Re.Neg()).allowing(w.Parts[1], w.Parts[0])
	}
}
