package meaning

import "github.com/argand/argand/internal/truth/ball"

func pair(re, im number) Value { return Value{Re: re, Im: im} }

func (z Value) allowing(re, im Freedom) Value {
	z.Parts[0] |= re
	z.Parts[1] |= im
	return z
}

func (z Value) orAny(class Class) Value {
	z.Whole |= class
	return z
}

// freedomIf returns the freedom of a sign that would come from a NaN, or from an infinite angle.
func freedomIf(isUnspecified bool) Freedom {
	if isUnspecified {
		return EitherSign
	}
	return 0
}

func (z Value) context() *ball.Context { return z.Re.Context() }
func (z Value) isFinite() bool         { return z.Re.IsFinite() && z.Im.IsFinite() }
func (z Value) isInfinity() bool       { return z.Re.IsInf() || z.Im.IsInf() }
func (z Value) isZero() bool           { return z.Re.IsZero() && z.Im.IsZero() }
func (z Value) hasNaN() bool           { return z.Re.IsNaN() || z.Im.IsNaN() }

// isNonzero reports whether z is an infinity, or a finite number that is known not to be 0.
func (z Value) isNonzero() bool {
	return z.isInfinity() || z.isFinite() && (z.Re.IsNonzero() || z.Im.IsNonzero())
}

func (z Value) nan() Value     { return pair(z.context().NaN, z.context().NaN) }
func (z Value) unknown() Value { return pair(z.context().Unknown, z.context().Unknown) }

// isUnclassed reports whether a part may or may not be 0. Annex G's cases cannot then be told apart.
func (z Value) isUnclassed() bool {
	return !z.Re.HasSign() && !z.Re.IsNaN() || !z.Im.HasSign() && !z.Im.IsNaN()
}

func (z Value) conj() Value          { return pair(z.Re, z.Im.Neg()) }
func (z Value) add(w Value) Value    { return pair(z.Re.Add(w.Re), z.Im.Add(w.Im)) }
func (z Value) plus(x number) Value  { return pair(z.Re.Add(x), z.Im) }
func (z Value) from(x number) Value  { return pair(x.Sub(z.Re), z.Im.Neg()) }
func (z Value) times(x number) Value { return pair(z.Re.Mul(x), z.Im.Mul(x)) }
func (z Value) over(x number) Value  { return pair(z.Re.Div(x), z.Im.Div(x)) }
func (z Value) timesI() Value        { return pair(z.Im.Neg(), z.Re) }
func (z Value) arg() number          { return ball.Atan2(z.Im, z.Re) }

// dot and cross are the parts of conj(z)·w.
func (z Value) dot(w Value) number   { return z.Re.Mul(w.Re).Add(z.Im.Mul(w.Im)) }
func (z Value) cross(w Value) number { return z.Re.Mul(w.Im).Sub(z.Im.Mul(w.Re)) }

func (z Value) mul(w Value) Value {
	return pair(z.Re.Mul(w.Re).Sub(z.Im.Mul(w.Im)), z.Re.Mul(w.Im).Add(z.Im.Mul(w.Re)))
}

// norm is +∞ for an infinity, even if the other part is a NaN.
func (z Value) norm() number {
	if z.isInfinity() {
		return z.context().Inf
	}
	return z.dot(z)
}

// boxed returns the direction of an infinity, with parts of ±1 and ±0. In any other number it makes a NaN 0.
func (z Value) boxed() Value {
	part := func(x number) number {
		if z.isInfinity() || x.IsNaN() {
			return z.context().Bool(x.IsInf()).CopySign(x)
		}
		return x
	}
	return pair(part(z.Re), part(z.Im))
}

func cequal(z, w Value) Value {
	c := z.context()
	if w.Im == nil {
		w.Im = c.Zero
	}
	re, im := compare(z.Re, w.Re, same), compare(z.Im, w.Im, same)
	if re.IsZero() || im.IsZero() {
		return Value{Re: c.Zero}
	}
	return Value{Re: re.Mul(im)}
}

func cproj(z Value) Value {
	c := z.context()
	if z.isInfinity() {
		return pair(c.Inf, c.Zero.CopySign(z.Im)).allowing(0, freedomIf(z.Im.IsNaN()))
	}
	return z
}

// cmul has, for operands that are not finite, the value of the example in G.5.1. All that the standard asks is that an
// infinity times anything but a zero or a NaN is an infinity.
func cmul(z, w Value) Value {
	product := z.mul(w)
	switch {
	case z.isFinite() && w.isFinite():
		return product
	case z.isUnclassed() || w.isUnclassed():
		return z.unknown()
	case product.Re.IsNaN() && product.Im.IsNaN() && (z.isInfinity() || w.isInfinity()):
		product = z.boxed().mul(w.boxed()).times(z.context().Inf)
	}
	if z.isNonzero() && w.isNonzero() {
		return product.orAny(AnInfinity)
	}
	return product.orAny(ANaN)
}

func cmuladd(z, w, v Value) Value {
	product := cmul(z, w)
	sum := product.add(v).orAny(product.Whole)
	if product.Whole != 0 && !v.isFinite() {
		return sum.orAny(AnInfinity | ANaN)
	}
	return sum
}

// cdiv has the values of the example in G.5.1 too, and the classes that the standard asks for.
func cdiv(z, w Value) Value {
	c := z.context()
	switch {
	case z.isFinite() && w.isFinite() && !w.isZero():
		return pair(w.dot(z), w.cross(z)).over(w.dot(w))
	case z.isUnclassed() || w.isUnclassed():
		return z.unknown()
	case w.isZero() && z.isNonzero():
		return z.times(c.Inf.CopySign(w.Re)).orAny(AnInfinity)
	case w.isZero():
		return z.times(c.Inf.CopySign(w.Re)).orAny(ANaN)
	case z.isInfinity() && w.isFinite():
		return pair(w.dot(z.boxed()), w.cross(z.boxed())).times(c.Inf).orAny(AnInfinity)
	case z.isFinite() && w.isInfinity():
		return pair(w.boxed().dot(z), w.boxed().cross(z)).times(c.Zero).orAny(AZero)
	}
	return z.nan().orAny(ANaN)
}

// into returns x/z. Its parts have the signs of x·conj(z), zeros too, and an infinity on an axis stays there.
func (z Value) into(x number) Value {
	c := z.context()
	if x.IsFinite() && z.isFinite() && !z.isZero() {
		return z.conj().times(x).over(z.dot(z))
	}
	q := cdiv(pair(x, c.Zero), z)
	if q.Re.IsInf() && z.Im.IsZero() {
		q.Im = c.Zero
	} else if q.Im.IsInf() && z.Re.IsZero() {
		q.Re = c.Zero
	}
	q.Re, q.Im = q.Re.Abs().NegIf(x.SignBit() != z.Re.SignBit()), q.Im.Abs().NegIf(x.SignBit() == z.Im.SignBit())
	return q
}
