package ball

// SinCos returns the sine and the cosine of x.
func (x *Ball) SinCos() (sin, cos *Ball) { return x.reduced().sinCos() }

// Sin returns the sine of x.
func (x *Ball) Sin() *Ball { return x.reduced().sine(0) }

// Cos returns the cosine of x.
func (x *Ball) Cos() *Ball { return x.reduced().sine(1) }

// SinCosPi returns the sine and the cosine of πx.
func (x *Ball) SinCosPi() (sin, cos *Ball) {
	a := angleOfQuarters(x.Scale(1))
	return a.sine(0).WithZeroLike(x), a.sine(1).WithZeroLike(x.c.Zero)
}

// SinPi returns the sine of πx. A zero has the sign of x.
func (x *Ball) SinPi() *Ball { return angleOfQuarters(x.Scale(1)).sine(0).WithZeroLike(x) }

// CosPi returns the cosine of πx. A zero is +0.
func (x *Ball) CosPi() *Ball { return angleOfQuarters(x.Scale(1)).sine(1).WithZeroLike(x.c.Zero) }

// An angle is some quarter turns and a rest in radians, of at most π/4 unless its ball is wide.
type angle struct {
	quarters          int64
	rest, minusSquare *Ball
}

func angleOf(quarters int64, rest *Ball) angle { return angle{quarters, rest, rest.Square().Neg()} }

func (x *Ball) reduced() angle {
	const nearQuarterPi = -89 * bit / 256
	switch {
	case !x.IsFinite() || x.Upper() < nearQuarterPi:
		return angleOf(0, x)
	case x.kind == centred || x.far != nil || x.radius >= 0:
		return angleOf(0, x.c.Within(2*bit))
	case x.c.isLong():
		return angleOfQuarters(longTurns(x).Scale(2))
	}
	return angleOfQuarters(shortTurns(x).Scale(2))
}

func angleOfQuarters(x *Ball) angle {
	if !x.IsFinite() {
		return angleOf(0, x)
	}
	whole, rest := x.Split()
	return angleOf(whole.LowBits(), rest.Mul(x.c.Pi()).Scale(-1))
}

func (a angle) sinCos() (sin, cos *Ball) { return a.sine(0), a.sine(1) }

// sine returns the sine of the angle that is so many more quarter turns on.
func (a angle) sine(more int64) *Ball {
	x, square, c, quarters := a.rest, a.minusSquare, a.rest.c, a.quarters+more
	switch {
	case x.kind == unknown:
		return x
	case !x.IsFinite():
		return c.NaN
	case square.Upper() > seriesReach:
		return c.Within(0)
	case quarters&1 == 0:
		return x.Mul(sineSeries.at(square)).NegIf(quarters&2 != 0)
	}
	return square.Mul(versineSeries.at(square)).Scale(-1).Add(c.One).NegIf(quarters&2 != 0)
}

// Atan2 returns the angle of the point (x, y), from −π to π.
func Atan2(y, x *Ball) *Ball {
	eighths, offset := Direction(y, x)
	if eighths == 0 {
		return offset
	}
	return x.c.Dyadic(eighths < 0, uint64(max(eighths, -eighths)), -2).Mul(x.c.Pi()).Add(offset)
}

// Direction returns the angle of the point (x, y) as that of the nearest axis or diagonal, in eighths of a turn, and an
// offset in radians, which is exactly 0 on that line.
func Direction(y, x *Ball) (eighths int64, offset *Ball) {
	c := x.c
	if z := noValue(x, y); z != nil {
		return 0, z
	}
	switch {
	case x.kind == infinite && y.kind == infinite:
		x, y = c.One.NegIf(x.negative), c.One.NegIf(y.negative)
	case x.kind == infinite:
		x, y = c.One.NegIf(x.negative), y.Mul(c.Zero)
	case x.kind == zero && y.kind == zero:
		x = c.One.NegIf(x.negative)
	case x.far != nil:
		x, y = x.near(), y.timesExp(x.far.Neg())
	}
	if !y.HasSign() && !x.IsPositive() || y.kind == zero && !x.HasSign() {
		return 0, c.Within(2 * bit) // the ball lies across the cut
	}
	const tanEighthOfPi = -325 * bit / 256
	var tangent *Ball
	switch slope := y.Upper().over(x.Upper()); {
	case slope < tanEighthOfPi && x.negative:
		eighths, tangent = 4, y.Div(x)
	case slope < tanEighthOfPi:
		tangent = y.Div(x)
	case slope > -tanEighthOfPi:
		eighths, tangent = 2, x.Div(y).Neg()
	case x.negative == y.negative:
		eighths, tangent = 1, y.Sub(x).Div(y.Add(x))
	default:
		eighths, tangent = 1, x.Add(y).Div(x.Sub(y))
	}
	if eighths == 1 && x.negative {
		eighths = 3
	}
	if y.negative {
		eighths = -eighths
	}
	return eighths, tangent.smallAtan()
}

func (x *Ball) smallAtan() *Ball { return x.Mul(atanhSeries.at(x.Square().Neg())) }
