package ball

// No machine integer holds the exponent of e^1e300. Such a number keeps the argument of exp as a ball of its own, in the
// field far. Terms with the same factor add as usual, so the parts of a huge complex quotient get their signs, and factors
// can cancel again.

const (
	// The exponents of midpoints and radii stay within these, so that no sum of a few Bounds overflows.
	mostExponent = 1 << 40
	mostRadius   = 4 * mostExponent * bit
	leastRadius  = -mostRadius

	// Exp works out e^x below farStart. A far exponent is known to be at least half of that.
	farStart = 30 * bit
)

// reined brings a new ball whose exponent or radius is out of range back in.
func (x *Ball) reined() *Ball {
	if x.radius > mostRadius {
		return x.c.Unknown
	}
	exponent := x.farExponent().Add(x.c.Int(x.exp).Mul(x.c.Ln2()))
	return x.near().Scale(-x.exp).timesExp(exponent)
}

// near returns x without its factor e^far.
func (x *Ball) near() *Ball {
	z := x.clone()
	z.far = nil
	return z
}

func (x *Ball) farExponent() *Ball {
	if x.far == nil {
		return x.c.Zero
	}
	return x.far
}

// farGap returns the far exponent of x less that of y. A shared one cancels exactly, however wide its ball.
func farGap(x, y *Ball) *Ball {
	if x.far == y.far {
		return x.c.Zero
	}
	return x.farExponent().Sub(y.farExponent())
}

// farFactor returns a lower bound of e^|far|.
func (x *Ball) farFactor() Bound { return Pow2(1 << min(x.far.Lower().Log2(), 42)) }

// timesExp returns x·e^exponent.
func (x *Ball) timesExp(exponent *Ball) *Ball {
	if x.far != nil {
		x, exponent = x.near(), exponent.Add(x.far)
	}
	switch {
	case x.kind > centred || exponent.IsZero():
		return x
	case exponent.Upper() < farStart:
		return x.Mul(exponent.Exp())
	case exponent.Lower() < farStart-bit:
		return x.c.Unknown
	}
	z := x.clone()
	z.far = exponent
	return z
}

// flattened returns a ball that holds x and has no far factor. It knows nothing of a huge x, nor the sign of a tiny one.
func (x *Ball) flattened() *Ball {
	if x.far == nil {
		return x
	}
	return x.c.Within(x.Upper())
}

// farSum adds in units of the greater factor.
func farSum(x, y *Ball) *Ball {
	gap := farGap(y, x)
	if !gap.negative {
		x, y, gap = y, x, gap.Neg()
	}
	return x.near().Add(y.near().timesExp(gap).flattened()).timesExp(x.farExponent())
}
