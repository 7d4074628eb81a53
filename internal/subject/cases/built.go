package cases

// integer returns n as a value of the format.
func (s *Source) integer(n int64) uint64 { return s.f.FromFloat64(float64(n)) }

// odd returns an odd integer of exactly this many bits.
func (s *Source) odd(bits int) int64 { return 1<<(bits-1) | s.random.Int64N(1<<(bits-1)) | 1 }

// shifted multiplies the quotient by 2^n, sharing that between the operands at random, as far as their range allows.
func (s *Source) shifted(z Division, n int) Division {
	f := s.f
	dividendLow, dividendHigh := s.room(z[0], z[1])
	divisorLow, divisorHigh := s.room(z[2], z[3])
	low, high := max(dividendLow, divisorLow+n), min(dividendHigh, divisorHigh+n)
	if low > high {
		return z
	}
	up := s.between(low, high)
	return Division{f.Scale(z[0], up), f.Scale(z[1], up), f.Scale(z[2], up-n), f.Scale(z[3], up-n)}
}

// room returns the powers of two by which an operand can be scaled, with each part left finite and exact.
func (s *Source) room(re, im uint64) (low, high int) {
	f := s.f
	high = 2 * f.MaxExponent()
	low = -high
	for _, x := range []uint64{re, im} {
		if !f.IsZero(x) && f.IsFinite(x) {
			low, high = max(low, min(f.MinExponent()-f.Exponent(x), 0)), min(high, f.MaxExponent()-f.Exponent(x))
		}
	}
	return low, high
}

// withExponent shifts a division so that the larger part of its quotient has about this exponent.
func (s *Source) withExponent(z Division, exponent int) Division {
	f := s.f
	size := func(re, im uint64) int { return f.Exponent(min(max(f.Abs(re), f.Abs(im), 1), f.Max())) }
	return s.shifted(z, exponent-size(z[0], z[1])+size(z[2], z[3]))
}

func (s *Source) anyExponent() int { return s.between(s.f.MinExponent(), s.f.MaxExponent()) }

func (s *Source) moderate() Division {
	spread := min(s.f.MaxExponent()/2, 20)
	return Division{s.Near(0, spread), s.Near(0, spread), s.Near(0, spread), s.Near(0, spread)}
}

// tie has the real part (a + b)/2c, as c = d. Where a + b is an odd multiple of c, one bit too long, that is a midpoint.
func (s *Source) tie() Division {
	p := s.f.Precision()
	c := s.odd(s.between(1, p-1))
	multiple := c * s.odd(p+1) // this may wrap in f64
	if multiple/c>>p != 1 || multiple < 0 {
		c, multiple = 1, s.odd(p+1)
	}
	head := s.integer(multiple)
	tail := s.integer(multiple - int64(s.f.Float64(head)))
	return s.withExponent(Division{head, tail, s.integer(c), s.integer(c)}, s.anyExponent())
}

// nearTie takes a and d at random, and solves ac + bd = m(c² + d²) for b, where m is a midpoint next to a/c. With d
// small, b only corrects the last bits, so its own rounding leaves the real part within about 2^−2p of m.
func (s *Source) nearTie() Division {
	f := s.f
	a, c := s.Near(0, 1), s.Near(0, 1)
	d := s.Near(-s.between(0, f.Precision()), 0)
	q := f.Div(a, c)
	halfStep := f.Scale(f.FromFloat64(1), f.Exponent(q)-f.Precision())
	lacking := f.FMA(halfStep, c, f.FMA(q, c, f.Neg(a)))
	b := f.FMA(q, d, f.Div(f.Mul(lacking, c), d))
	return s.withExponent(Division{a, b, c, d}, s.anyExponent())
}

// brokenTie has a/c at a midpoint, which only a subnormal quotient can be, and b and d of any smaller size. They alone
// decide the rounding, by the sign of bd − (a/c)·d², whose two terms cancel in half of the cases.
func (s *Source) brokenTie() Division {
	f := s.f
	midpoint, c := s.odd(s.between(1, f.Precision()-2)), s.odd(s.between(1, 2))
	up := s.between(f.MaxExponent()/2, f.MaxExponent()-2)
	unit := f.MinExponent() - f.Precision()
	a := f.Scale(s.integer(midpoint*c), unit+up)
	down := s.between(0, up)
	d := f.Scale(s.integer(s.odd(2)), up-down)
	b := s.Near(f.Exponent(a)-down, 2*f.Precision())
	if s.random.IntN(2) == 0 {
		b = s.nudged(f.Scale(s.integer(3*midpoint), unit+up-down))
	}
	if s.random.IntN(4) == 0 {
		b, d = 0, s.Near(f.MinExponent(), f.MaxExponent())
	}
	return Division{a, b, f.Scale(s.integer(c), up), d}
}

// cancellation has ac = −bd: exactly, to within a few steps of b, or but for the rounding of b.
func (s *Source) cancellation() Division {
	f := s.f
	z := s.moderate()
	switch s.random.IntN(3) {
	case 0:
		z[0], z[1] = z[3], f.Neg(z[2])
	case 1:
		z[0], z[1] = z[3], f.Neg(s.nudged(z[2]))
	default:
		z[1] = f.Neg(f.Div(f.Mul(z[0], z[2]), z[3]))
	}
	return s.withExponent(z, s.anyExponent())
}

func (s *Source) subnormalResult() Division {
	builders := []func() Division{s.moderate, s.tie, s.smallIntegers}
	z := builders[s.random.IntN(len(builders))]()
	return s.withExponent(z, s.f.MinExponent()-s.between(-1, s.f.Precision()+1))
}

// smallIntegers has a short exact quotient, which is often a tie once it is subnormal.
func (s *Source) smallIntegers() Division {
	draw := func() int64 { return s.odd(s.between(1, max(s.f.Precision()/2-1, 1))) }
	x, y, c, d := draw(), draw(), draw(), draw()
	return Division{s.integer(x*c - y*d), s.integer(x*d + y*c), s.integer(c), s.integer(d)}
}

// edgeOfOverflow has the real part a + b, or within a few steps of it, where a is near the largest value and b near
// half a step.
func (s *Source) edgeOfOverflow() Division {
	f := s.f
	half := f.FromFloat64(0.5)
	z := Division{f.Max(), f.Scale(half, f.MaxExponent()-f.Precision()+1), half, half}
	if i := s.random.IntN(5); i < len(z) {
		z[i] = min(s.nudged(z[i]), f.Max())
	}
	return s.shifted(z, 0)
}

// farApart has the parts of one operand, or of both, at opposite ends of the range: in f64, over 2^2000 apart.
func (s *Source) farApart() Division {
	f := s.f
	reach := min(f.MaxExponent()/8, 5)
	large := func() uint64 { return s.Near(f.MaxExponent()-reach, reach) }
	small := func() uint64 { return s.Near(f.MinExponent()-s.between(0, f.Precision()), reach) }
	switch s.random.IntN(3) {
	case 0:
		return Division{large(), small(), s.Near(s.anyExponent(), 0), s.Near(s.anyExponent(), 0)}
	case 1:
		return Division{s.Near(s.anyExponent(), 0), s.Near(s.anyExponent(), 0), large(), small()}
	}
	return Division{large(), small(), large(), small()}
}
