package ball

import "math"

// Exp returns eˣ.
func (x *Ball) Exp() *Ball {
	c := x.c
	switch {
	case x.kind == infinite && x.negative:
		return c.Zero
	case !x.IsFinite():
		return x
	case x.Upper() >= farStart:
		return c.One.timesExp(x)
	}
	// eˣ = 2ᵏ·e^(x − k·ln 2)
	k := int64(math.Round(float64(x.estimate() * math.Log2E)))
	if k != 0 {
		x = x.Sub(c.Int(k).Mul(c.Ln2()))
	}
	return x.smallExpm1().Add(c.One).Scale(k)
}

func (x *Ball) smallExpm1() *Ball { return x.Mul(expm1Series.at(x)) }

// Expm1 returns eˣ − 1.
func (x *Ball) Expm1() *Ball {
	if x.Upper() < -bit {
		return x.smallExpm1()
	}
	return x.Exp().Sub(x.c.One)
}

// Exp2 returns 2ˣ.
func (x *Ball) Exp2() *Ball {
	var k int64
	if x.Upper() < farStart {
		k = int64(math.Round(x.estimate()))
	}
	return x.Sub(x.c.Int(k)).Mul(x.c.Ln2()).Exp().Scale(k)
}

// Log returns the natural logarithm of x.
func (x *Ball) Log() *Ball {
	k, rest := x.logParts()
	if k == 0 {
		return rest
	}
	return x.c.Int(k).Mul(x.c.Ln2()).Add(rest)
}

// Log2 returns the binary logarithm of x.
func (x *Ball) Log2() *Ball {
	k, rest := x.logParts()
	return x.c.Int(k).Add(rest.Div(x.c.Ln2()))
}

// logParts returns ln x as k·ln 2 + rest. With x = 2ᵏ·m and m between √½ and √2, the rest is 2·atanh((m − 1)/(m + 1)).
func (x *Ball) logParts() (k int64, rest *Ball) {
	c := x.c
	switch {
	case x.kind == notANumber || x.IsNegative():
		return 0, c.NaN
	case x.kind == zero:
		return 0, c.Inf.Neg()
	case x.kind == infinite:
		return 0, x
	case !x.IsPositive():
		return 0, c.Unknown
	case x.far != nil:
		return 0, x.near().Log().Add(x.far)
	}
	const rootOfHalf = 0xb505 << 48
	if k = x.exp; x.hi < rootOfHalf {
		k--
	}
	m := x.Scale(-k)
	return k, m.Sub(c.One).Div(m.Add(c.One)).smallAtanh().Scale(1)
}

// Log1p returns ln(1 + x).
func (x *Ball) Log1p() *Ball {
	if x.Upper() < -2*bit {
		return x.Div(x.Add(x.c.Two)).smallAtanh().Scale(1)
	}
	return x.Add(x.c.One).Log()
}

func (x *Ball) smallAtanh() *Ball { return x.Mul(atanhSeries.at(x.Square())) }
