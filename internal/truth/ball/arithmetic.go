package ball

// Add returns x + y.
func (x *Ball) Add(y *Ball) *Ball { return x.sum(y, y.negative) }

// Sub returns x − y.
func (x *Ball) Sub(y *Ball) *Ball { return x.sum(y, !y.negative) }

// areOrdinary reports whether both balls are just a midpoint that is not 0, and a radius.
func areOrdinary(x, y *Ball) bool {
	return x.kind|y.kind == regular && x.far == nil && y.far == nil && x.denominator == nil && y.denominator == nil
}

// noValue returns the result of an operation with an operand that is a NaN or unknown, and else nil.
func noValue(x, y *Ball) *Ball {
	switch {
	case x.kind == notANumber || y.kind == notANumber:
		return x.c.NaN
	case x.kind == unknown || y.kind == unknown:
		return x.c.Unknown
	}
	return nil
}

// sum adds y to x, as if its midpoint had this sign.
func (x *Ball) sum(y *Ball, yNegative bool) *Ball {
	if !areOrdinary(x, y) {
		return x.rareSum(y.NegIf(y.negative != yNegative))
	}
	xNegative, radius := x.negative, x.radius.plus(y.radius)
	if x.exp < y.exp {
		x, y, xNegative, yNegative = y, x, yNegative, xNegative
	}
	if x.c.isLong() {
		return longSum(x, y, xNegative, yNegative, radius)
	}
	return shortSum(x, y, xNegative, yNegative, radius)
}

func (x *Ball) rareSum(y *Ball) *Ball {
	if z := noValue(x, y); z != nil {
		return z
	}
	switch opposed := x.kind == y.kind && x.negative != y.negative; {
	case opposed && x.kind == infinite:
		return x.c.NaN
	case opposed && x.kind == zero:
		return x.c.Zero
	case x.kind == infinite || y.kind == zero:
		return x
	case y.kind == infinite || x.kind == zero:
		return y
	case x.far != nil || y.far != nil:
		return farSum(x, y)
	case y.kind == centred:
		return x.clone().finished(x.radius.plus(y.radius))
	case x.kind == centred:
		return y.clone().finished(x.radius.plus(y.radius))
	}
	if a, b, c, d, ok := fractions(x, y); ok {
		if z := exactQuotient(a.Mul(d).Add(c.Mul(b)), b.Mul(d)); z != nil {
			return z
		}
	}
	return x.clone().Add(y.clone())
}

// Mul returns x·y.
func (x *Ball) Mul(y *Ball) *Ball {
	if !areOrdinary(x, y) {
		return x.rareProduct(y)
	}
	radius := x.radius.times(y.size)
	if y.radius != Nothing {
		radius = radius.plus(y.radius.times(x.size.plus(x.radius)))
	}
	if x.c.isLong() {
		return longProduct(x, y, radius)
	}
	return shortProduct(x, y, radius)
}

// Square returns x².
func (x *Ball) Square() *Ball { return x.Mul(x) }

func (x *Ball) rareProduct(y *Ball) *Ball {
	if z := noValue(x, y); z != nil {
		return z
	}
	if x.kind < y.kind {
		x, y = y, x
	}
	switch {
	case x.kind == infinite && y.kind == zero:
		return x.c.NaN
	case x.kind >= zero && y.HasSign():
		return x.NegIf(y.negative)
	case x.kind == infinite:
		return x.c.Unknown
	case x.kind == zero:
		return x.c.Within(Nothing)
	case x.far != nil || y.far != nil:
		return x.near().Mul(y.near()).timesExp(x.farExponent().Add(y.farExponent()))
	case x.kind == centred:
		return x.c.Within(x.radius.times(y.Upper()))
	}
	if a, b, c, d, ok := fractions(x, y); ok {
		if z := exactQuotient(a.Mul(c), b.Mul(d)); z != nil {
			return z
		}
	}
	return x.clone().Mul(y.clone())
}

// Div returns x/y.
func (x *Ball) Div(y *Ball) *Ball {
	least := y.clearance()
	if !areOrdinary(x, y) || least == Nothing {
		return x.rareQuotient(y)
	}
	radius := x.radius.plus(y.radius.times(x.size.over(y.size - slack))).over(least)
	if !x.c.isLong() {
		return shortQuotient(x, y, radius)
	}
	z := longQuotient(x, y, radius)
	if x.IsExact() && y.IsExact() && !z.IsExact() && z.kind == regular && z.far == nil {
		z.numerator, z.denominator = x, y
	}
	return z
}

// Recip returns 1/x.
func (x *Ball) Recip() *Ball { return x.c.One.Div(x) }

func (x *Ball) rareQuotient(y *Ball) *Ball {
	if z := noValue(x, y); z != nil {
		return z
	}
	switch {
	case y.kind == zero:
		return x.Mul(x.c.Inf.NegIf(y.negative))
	case y.kind == infinite:
		return x.Mul(x.c.Zero.NegIf(y.negative))
	case !y.IsNonzero():
		return x.c.Unknown
	case x.kind >= zero:
		return x.NegIf(y.negative)
	case x.far != nil || y.far != nil:
		return x.near().Div(y.near()).timesExp(farGap(x, y))
	case x.kind == centred:
		return x.c.Within(x.radius.over(y.Lower()))
	}
	if a, b, c, d, ok := fractions(x, y); ok {
		if z := exactQuotient(a.Mul(d), b.Mul(c)); z != nil {
			return z
		}
	}
	return x.clone().Div(y.clone())
}

// fractions returns x as a/b and y as c/d, if both are known exactly. The long rung computes with those for as long as they
// fit its precision. Without that, 1.1·x could never be seen to lie on a tie, as it often does.
func fractions(x, y *Ball) (a, b, c, d *Ball, ok bool) {
	a, b = x.fraction()
	c, d = y.fraction()
	return a, b, c, d, a.IsExact() && c.IsExact()
}

func (x *Ball) fraction() (numerator, denominator *Ball) {
	if x.denominator == nil {
		return x, x.c.One
	}
	return x.numerator, x.denominator
}

func exactQuotient(numerator, denominator *Ball) *Ball {
	switch {
	case numerator.IsZero():
		return numerator // terms that cancel make +0, whatever the sign of their denominator
	case !numerator.IsExact() || !denominator.IsExact():
		return nil
	}
	return numerator.Div(denominator)
}

// Sqrt returns √x.
func (x *Ball) Sqrt() *Ball {
	switch {
	case x.kind == notANumber || x.IsNegative():
		return x.c.NaN
	case !x.HasSign():
		return x.c.Unknown
	case x.kind != regular:
		return x
	case x.far != nil:
		return x.near().Sqrt().timesExp(x.far.Scale(-1))
	}
	radius := x.radius.over(x.clearance()>>1 + bit)
	if x.c.isLong() {
		return longRoot(x, radius)
	}
	return shortRoot(x, radius)
}

// Root returns √x, where the caller knows that x is not negative, even if its ball does not show that.
func (x *Ball) Root() *Ball {
	if x.IsFinite() && !x.HasSign() {
		return x.c.Within(x.Upper()>>1 + 1)
	}
	return x.Sqrt()
}
