package ball

// An effort is a context's precision, kept so that it can be restored.
type effort struct{ bits, goal int64 }

// limited caps the precision at that of the error and gamma functions, and then adds some bits to the goal.
func (c *Context) limited(extra int64) (before effort) {
	before = effort{c.bits, c.goal}
	if c.goal = min(c.goal, c.ErfGammaBits) + extra; c.isLong() {
		c.bits = max(c.goal, ShortBits)
	}
	return before
}

func (c *Context) restore(before effort) { c.bits, c.goal = before.bits, before.goal }

// isInTail reports whether x is so large that the continued fraction for erfc takes fewer steps than the series for erf.
func (x *Ball) isInTail() bool {
	return x.IsPositive() && x.Lower().times(x.Lower()) > above(uint64(min(x.c.goal, x.c.ErfGammaBits)/8+1))
}

// Erf returns the error function of x.
func (x *Ball) Erf() *Ball {
	switch {
	case x.kind >= notANumber:
		return x
	case x.negative:
		return x.Neg().Erf().Neg()
	case x.isInTail():
		return x.c.One.Sub(x.erfcInTail())
	}
	return x.erfBySeries(0)
}

// Erfc returns 1 − erf x.
func (x *Ball) Erfc() *Ball {
	switch {
	case x.isInTail():
		return x.erfcInTail()
	case x.IsPositive() && x.Upper() < 5*bit:
		// The difference loses about x²·log₂ e bits.
		return x.c.One.Sub(x.erfBySeries(int64(x.Square().estimate())*3/2 + 4))
	}
	return x.c.One.Sub(x.Erf())
}

// erfDerivative returns 2/√π·e^(−x²).
func (x *Ball) erfDerivative() *Ball { return x.Square().Neg().Exp().Mul(x.c.constant(erfSlope)) }

// erfBySeries takes erf x, unless x is small, as erf′(x)·x·(1 + 2x²/3 + (2x²)²/(3·5) + …). Once the ratio of these terms is
// below ½, those that follow come to less than the last.
func (x *Ball) erfBySeries(extraBits int64) *Ball {
	c := x.c
	defer c.restore(c.limited(extraBits))
	square := x.Square()
	switch {
	case square.Upper() <= seriesReach:
		return x.Mul(erfSeries.at(square.Neg())).Mul(c.constant(erfSlope))
	case x.Accuracy() < 10 || x.far != nil || x.Upper() > 5*bit:
		return c.Within(0)
	}
	ratio, term, sum := square.Scale(1).clone(), c.One.clone(), c.One.clone()
	for odd, mark := int64(3), c.used; ; odd, c.used = odd+2, mark {
		term.assign(term.Mul(ratio).Div(c.Int(odd)))
		sum.assign(sum.Add(term))
		if term.size < sum.size.times(Pow2(-c.goal)) && ratio.Upper().times(bit) < above(uint64(odd))-slack {
			return sum.widened(term.Upper()).Mul(x).Mul(x.erfDerivative())
		}
	}
}

// erfcInTail takes erfc x as ½·erf′(x)/(x + ½/(x + 1/(x + 1½/(x + …)))). All the terms of Laplace's fraction are positive, so
// it lies between any two successive convergents A/B. Those differ by the product of the numerators so far, over both Bs.
func (x *Ball) erfcInTail() *Ball {
	c := x.c
	switch {
	case x.kind == infinite:
		return c.Zero
	case x.Lower() > Pow2(c.goal):
		// The first two convergents differ by less than 1/x² of either.
		return x.erfDerivative().Div(x).Scale(-1).Mul(c.One.widened(-x.Lower().times(x.Lower())))
	case x.Accuracy() < 10 || x.far != nil:
		return c.Unknown
	}
	defer c.restore(c.limited(0))
	lastA, a, lastB, b := c.Zero.clone(), c.One.clone(), c.One.clone(), x.clone()
	x = x.clone()
	var numerators Bound
	for k, mark := uint64(1), c.used; ; k, c.used = k+1, mark {
		numerator := c.Dyadic(false, k, -1)
		lastA.assign(a.Mul(x).Add(lastA.Mul(numerator)))
		lastB.assign(b.Mul(x).Add(lastB.Mul(numerator)))
		lastA, a, lastB, b, numerators = a, lastA, b, lastB, numerators.times(numerator.size)
		if !a.IsPositive() || !lastB.IsPositive() {
			return c.Unknown
		}
		if gap := numerators.over(a.Lower().times(lastB.Lower())); gap < Pow2(-c.goal) {
			return x.erfDerivative().Mul(a.Div(b)).Scale(-1).Mul(c.One.widened(gap))
		}
	}
}

// Erfinv returns the z for which erf z = x.
func (x *Ball) Erfinv() *Ball {
	c := x.c
	switch {
	case x.kind == zero || x.kind >= notANumber:
		return x
	case x.negative:
		return x.Neg().Erfinv().Neg()
	case x.Lower() > -bit:
		return c.One.Sub(x).Erfcinv()
	case !x.HasSign() && x.Upper() < -bit:
		return c.Within(x.Upper()) // up to ½, erfinv x is less than x
	}
	// The guess is the start of Maclaurin's series, w + w³/3 + 7w⁵/30 in w = x·√π/2.
	w := x.Div(c.constant(erfSlope))
	square := w.Square()
	guess := square.Mul(c.Dyadic(false, 71, -8)).Add(c.Dyadic(false, 85, -8)).Mul(square).Add(c.One).Mul(w)
	return solveErf(x, guess, false)
}

// Erfcinv returns the z for which erfc z = x.
func (x *Ball) Erfcinv() *Ball {
	c := x.c
	switch {
	case x.kind == zero:
		return c.Inf
	case x.kind == notANumber || x.kind == infinite || x.IsNegative():
		return c.NaN
	case !x.IsPositive() || x.Accuracy() < 10:
		return c.Unknown
	case x.Lower() > bit*5/8:
		return c.Two.Sub(x).Erfcinv().Neg()
	case x.Upper() > -bit*7/8:
		return c.One.Sub(x).Erfinv()
	}
	// Winitzki's guess is z² = √(h² − L/a) − h, with L = ln(x·(2 − x)), h = 2/πa + L/2 and a = 0.147.
	before := c.goal
	c.goal = 24
	logarithm := x.Mul(c.Two.Sub(x)).Log().midpoint()
	c.goal = before
	h := c.Dyadic(false, 4435, -10).Add(logarithm.Scale(-1))
	return solveErf(x, h.Square().Sub(logarithm.Mul(c.Dyadic(false, 6966, -10))).Sqrt().Sub(h).Sqrt(), true)
}

// solveErf returns the z at which erf, or else erfc, equals the target. It runs Newton's method on midpoints, each step at
// the precision that it can use, and in the tail on the logarithm, which is nearly quadratic.
//
// Only the last step, u, needs to be rigorous. Within 2|u| of z, the slope is that at z times e^θ, where
// |θ| ≤ 4|u|·(|z| + |u|). If that is below ¼, the root is there, at z + u·(1 ± 2|θ|).
func solveErf(target, z *Ball, isComplement bool) *Ball {
	c := z.c
	defer c.restore(c.limited(0))
	full, known := c.goal, int64(9)
	for range 16 {
		c.goal = full
		if 4*known < 3*full/2 {
			c.goal = 2*known + 12
		}
		z = z.midpoint()
		var value *Ball
		if isComplement {
			value = z.Erfc()
		} else {
			value = z.Erf()
		}
		slope := z.erfDerivative().NegIf(isComplement)
		step := target.Sub(value).Div(slope)
		theta := step.Upper().times(z.Upper().plus(step.Upper())).times(2 * bit)
		accuracy := -step.Div(z).Upper().Log2()
		switch isLast := c.goal == full && (accuracy-theta.Log2() > full-8 || step.Accuracy() < accuracy/2); {
		case !step.IsFinite():
			return c.Unknown
		case theta < -2*bit && isLast:
			return z.Add(step.Mul(c.One.widened(theta.times(bit))))
		case isComplement:
			step = target.Div(value).Log().Mul(value).Div(slope)
		}
		z, known = z.Add(step), max(min(2*accuracy, c.goal), known+1)
	}
	return c.Unknown
}
