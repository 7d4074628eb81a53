package meaning

import "github.com/argand/argand/internal/truth/ball"

// cpow is e^(w·log z). C specifies no more than that, and allows "more careful" results, so the sign of a zero part is free,
// and a special value is only a class.
func cpow(z, w Value) Value {
	c := z.context()
	isOrdinary := z.isFinite() && w.isFinite() && !z.isZero()
	switch {
	case w.isZero() && isOrdinary:
		return pair(c.One, c.Zero).allowing(0, EitherSign)
	case w.isZero():
		return pair(c.One, c.Zero).allowing(0, EitherSign).orAny(ANaN)
	case isOrdinary:
		power := finitePower(z, w)
		return power.allowing(freedomIf(power.Re.IsZero()), freedomIf(power.Im.IsZero()))
	case z.isUnclassed() || w.isUnclassed():
		return z.unknown()
	case z.isZero() && w.isFinite() && w.Re.IsPositive():
		return pair(c.Zero, c.Zero).allowing(EitherSign, EitherSign)
	}
	switch power := polarPower(z, w); {
	case power.isZero():
		return power.allowing(EitherSign, EitherSign).orAny(ANaN)
	case power.isInfinity():
		return power.orAny(AnInfinity | ANaN)
	case power.isFinite():
		return power.allowing(freedomIf(power.Re.IsZero()), freedomIf(power.Im.IsZero())).orAny(ANaN)
	case z.isZero() || z.isInfinity() || w.isInfinity() || z.Re.Equals(c.One) && z.Im.IsZero():
		return power.allowing(Anything, Anything)
	default:
		return power.orAny(ANaN)
	}
}

// finitePower multiplies where that can give an exact result, after taking what square roots are exact.
func finitePower(z, w Value) Value {
	if !w.Im.IsZero() || !mayBeExactPower(w.Re) {
		return polarPower(z, w)
	}
	n, isWhole := w.Re.Int64(wholePowerBits)
	if !isWhole {
		if root := csqrt(z); root.Re.IsExact() && root.Im.IsExact() && w.Re.LastBit() < 0 {
			return finitePower(root, pair(w.Re.Scale(1), w.Im))
		}
		return polarPower(z, w)
	}
	var power Value
	for rest := max(n, -n); rest > 0; rest >>= 1 {
		if rest&1 == 1 && power.Re == nil {
			power = z
		} else if rest&1 == 1 {
			power = power.mul(z)
		}
		if rest > 1 {
			z = z.mul(z)
		}
	}
	if n < 0 {
		return power.into(z.context().One)
	}
	return power
}

// polarPower splits the angle of z into that of the nearest axis or diagonal, and an offset. The first is turned in exact
// fractions of π, so parts that are 0 come out as that, and the small offset is not lost in a sum with it.
func polarPower(z, w Value) Value {
	c := z.context()
	eighths, offset := ball.Direction(z.Im, z.Re)
	halfTurns, height := c.Int(eighths).Scale(-2), logAbs(z)
	var modulus number
	if w.Im.IsZero() && (z.isInfinity() || mayBeExactPower(w.Re)) {
		modulus = pow(z.norm(), w.Re.Scale(-1))
	} else {
		modulus = vanishing(w.Re, height).Sub(vanishing(w.Im, halfTurns.Mul(c.Pi()).Add(offset))).Exp()
	}
	angle := vanishing(w.Re, offset)
	if !w.Im.IsZero() {
		angle = angle.Add(vanishing(w.Im, height))
	}
	sin, cos := angle.SinCos()
	direction := pair(cos, sin)
	if eighths != 0 {
		sin, cos = w.Re.Mul(halfTurns).SinCosPi()
		direction = direction.mul(pair(cos, sin))
	}
	if direction.hasNaN() {
		return turned(modulus, modulus, c.NaN)
	}
	return pair(vanishing(modulus, direction.Re), vanishing(modulus, direction.Im))
}

// vanishing is a product in which a zero wins over an infinity.
func vanishing(x, y number) number {
	if x.IsZero() && y.IsInf() || x.IsInf() && y.IsZero() {
		return x.Context().Zero.NegIf(x.SignBit() != y.SignBit())
	}
	return x.Mul(y)
}
