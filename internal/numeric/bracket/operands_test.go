package bracket_test

import (
	"math/big"
	"math/rand/v2"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
)

// A maker draws one division.
type maker struct {
	*cases.Source
	f      fp.Format
	bits   *rand.PCG
	random *rand.Rand
}

// A family is a kind of operands.
type family struct {
	name string
	draw func(m maker) cases.Division
}

func (k family) divisions(f fp.Format, seed uint64, n int) []cases.Division {
	bits := rand.NewPCG(seed, 0)
	m := maker{cases.NewSource(f, seed), f, bits, rand.New(bits)}
	divisions := make([]cases.Division, n)
	for i := range divisions {
		divisions[i] = k.draw(m)
	}
	return divisions
}

// everyday operands must not need the integer path.
var everyday = []family{
	{"ordinary", maker.ordinary},
	{"zero parts", maker.zeroParts},
	{"exact quotients", maker.exactQuotient},
	{"nearly real quotients", maker.nearlyReal},
}

// straining operands aim at the steps of the proofs.
var straining = []family{
	{"long runs of bits", func(m maker) cases.Division {
		return cases.Division{m.Near(0, 2), m.Near(0, 2), m.Near(0, 2), m.Near(0, 2)}
	}},
	{"products either side of a power of two", maker.straddling},
	{"edges of the moderate range", maker.atReach},
	{"operands scaled apart", maker.scaledApart},
	{"any bits", maker.anyBits},
	{"parts scaled apart", maker.partsApart},
	{"subnormal quotients near a tie", maker.subnormalTie},
	{"short divisors", maker.shortDivisor},
	{"ties of any size and sign", maker.tieAnywhere},
	{"near-ties over divisors of any length", maker.nearTieOverLength},
}

// within returns a value of either sign with a random fraction, and an exponent of at most this size.
func (m maker) within(exponent int) uint64 {
	bits := m.bits.Uint64()
	sign, offset := bits>>63, (bits>>52&0x7ff)*uint64(2*exponent+1)>>11-uint64(exponent)
	if m.f == fp.F32 {
		return sign<<31 | (127+offset)<<23 | bits&(1<<23-1)
	}
	return sign<<63 | (1023+offset)<<52 | bits&(1<<52-1)
}

func (m maker) ordinary() cases.Division {
	return cases.Division{m.within(20), m.within(20), m.within(20), m.within(20)}
}

func (m maker) zeroParts() cases.Division {
	z := m.ordinary()
	zeros, sign := 1+m.random.IntN(11), m.f.Neg(0) // a bit for each part, but never both of the divisor's
	for i := range z {
		z[i] &= sign | uint64(zeros>>i&1-1)
	}
	return z
}

// exactQuotient is a number over itself, turned or not, or a product of Gaussian integers over a factor.
func (m maker) exactQuotient() cases.Division {
	switch m.random.IntN(4) {
	case 0:
		c, d := m.within(20), m.within(20)
		return cases.Division{c, d, c, d}
	case 1:
		c, d := m.within(20), m.within(20)
		return cases.Division{m.f.Neg(d), c, c, d}
	}
	draw := func() float64 { return float64(m.random.IntN(801) - 400) }
	quotient, y := complex(draw(), draw()), complex(draw(), draw()+0.5)
	x, from := quotient*y, m.f.FromFloat64
	return cases.Division{from(real(x)), from(imag(x)), from(real(y)), from(imag(y))}
}

// nearlyReal has a dividend that is a rounded multiple of the divisor, so the imaginary numerator cancels to its last bits.
func (m maker) nearlyReal() cases.Division {
	z := m.ordinary()
	times := func(x uint64) uint64 { return m.f.FromFloat64(m.f.Float64(z[0]) * m.f.Float64(x)) }
	return cases.Division{times(z[2]), times(z[3]), z[2], z[3]}
}

// shortDivisor has a divisor of a few bits, over which ties are common. The dividend's parts are up to twice the
// precision apart, so that the smaller makes a tie or only just breaks one.
func (m maker) shortDivisor() cases.Division {
	f := m.f
	short := func() uint64 { return f.FromFloat64(float64(1 + m.random.IntN(1<<m.random.IntN(4)))) }
	a, b := m.Near(0, 0), m.Near(-m.random.IntN(2*f.Precision()), 0)
	if m.random.IntN(2) == 0 {
		b = f.Scale(f.FromFloat64(1)+1<<m.random.IntN(f.Precision()-1), -f.Precision())
	}
	return cases.Division{a, b, short(), short()}
}

// tieAnywhere is shortDivisor scaled and signed, with a divisor whose smaller part may be too small to count in the norm.
func (m maker) tieAnywhere() cases.Division {
	f, z := m.f, m.shortDivisor()
	if m.random.IntN(2) == 0 {
		z[3] = f.Scale(z[3], -m.random.IntN(3*f.Precision()))
	}
	limit := min(f.MaxExponent(), reach)
	scales := [2]int{m.random.IntN(2*limit) - limit, m.random.IntN(2*limit) - limit}
	for i := range z {
		z[i] = f.Scale(z[i], scales[i/2]) ^ f.Neg(0)&-m.random.Uint64N(2)
	}
	return z
}

// nearTieOverLength divides by a Gaussian integer of up to 30 bits, one of whose parts may be far shorter. The real part
// misses a midpoint, an odd integer n, by only 1/D, towards the even neighbour, or by 3/D, towards the odd one. It solves
// 2^shift·(ac + bd) = nD − miss, first for n and then for a and b.
func (m maker) nearTieOverLength() cases.Division {
	f := m.f
	length := 2 + m.random.IntN(min(29, f.Precision()-3))
	zeros, shift := 1+m.random.IntN(length-1), uint(length+2)
	c, d, a := big.NewInt(m.random.Int64N(1<<length)|1), big.NewInt((1+m.random.Int64N(1<<(length-zeros)))<<zeros), new(big.Int)
	if a.ModInverse(c, d) == nil {
		return m.nearTieOverLength()
	}
	times := func(x, y *big.Int) *big.Int { return new(big.Int).Mul(x, y) }
	norm, miss, modulus := new(big.Int).Add(times(c, c), times(d, d)), big.NewInt(2*m.random.Int64N(4)-3), big.NewInt(1<<shift)
	n := times(miss, new(big.Int).ModInverse(norm, modulus))
	n.Mod(n, modulus).Add(n, big.NewInt(1<<f.Precision()|m.random.Int64N(1<<f.Precision())>>shift<<shift))
	sum := times(n, norm)
	sum.Sub(sum, miss).Rsh(sum, shift)
	// Of the solutions, which are d apart, take one near nc/2^shift, so that a and b fit the format.
	near := times(n, c)
	near.Rsh(near, shift)
	a.Mul(a, sum).Sub(a, near).Mod(a, d).Add(a, near)
	b := sum.Sub(sum, times(a, c)).Quo(sum, d)
	from := func(x *big.Int) uint64 { return f.FromFloat64(float64(x.Int64())) }
	if m.random.IntN(2) == 0 {
		return cases.Division{from(b), from(a), from(d), from(c)}
	}
	return cases.Division{from(a), from(b), from(c), from(d)}
}

// straddling has ac and −bd within a few steps of 1, where their excesses have different scales.
func (m maker) straddling() cases.Division {
	f, one := m.f, m.f.FromFloat64(1)
	nudge := func(x uint64) uint64 { return f.Next(x, m.random.Int64N(7)-3) }
	factors := func() (x, y uint64) {
		if x = m.within(0); m.random.IntN(2) == 0 {
			x = nudge(one)
		}
		return x, nudge(f.Div(one, x))
	}
	a, c := factors()
	b, d := factors()
	return cases.Division{a, f.Neg(b), c, d}
}

// atReach takes each part from either side of either end of the range that needs no scaling; in f32, from the ends of
// the format.
func (m maker) atReach() cases.Division {
	var z cases.Division
	for i := range z {
		edge := []int{-reach, reach}[m.random.IntN(2)]
		switch m.random.IntN(8) {
		case 0:
			z[i] = m.Near(0, 0)
		case 1:
			z[i] = m.within(0) & (m.f.Neg(0) | 3) // zero, or a subnormal whose upper half is
		case 2:
			z[i] = m.f.Next(m.f.Scale(m.f.FromFloat64(1), edge), m.random.Int64N(3)-1)
		default:
			z[i] = m.Near(edge, 1)
		}
	}
	if m.random.IntN(4) == 0 {
		z[0], z[1] = m.f.Next(z[2], 1), z[3]
	}
	return z
}

// scaledApart has operands of any size whose quotient is often at an end of the range.
func (m maker) scaledApart() cases.Division {
	f := m.f
	z := everyday[m.random.IntN(len(everyday))].draw(m)
	anywhere := func() int { return m.random.IntN(2*f.MaxExponent()) - f.MaxExponent() }
	divisor := anywhere()
	dividend := []int{anywhere(), divisor + f.MinExponent(), divisor + f.MaxExponent()}[m.random.IntN(3)]
	return cases.Division{f.Scale(z[0], dividend), f.Scale(z[1], dividend), f.Scale(z[2], divisor), f.Scale(z[3], divisor)}
}

func (m maker) anyBits() (z cases.Division) {
	for i := range z {
		z[i] = m.bits.Uint64() >> (64 - m.f.Width())
	}
	return z
}

// partsApart scales a and d one way and b and c another, or a and c against b and d. One numerator then still cancels or
// ties, while the terms of the other and of the norm are any distance apart.
func (m maker) partsApart() cases.Division {
	f, z := m.f, []func(maker) cases.Division{maker.nearlyReal, maker.straddling, maker.shortDivisor, maker.zeroParts}[m.random.IntN(4)](m)
	gap, other := m.random.IntN([]int{40, 200, f.MaxExponent()}[m.random.IntN(3)]), 2+m.random.IntN(2)
	z[0], z[5-other] = f.Scale(z[0], -gap), f.Scale(z[5-other], -gap)
	return z
}

// subnormalTie has a real part that is a tie among the subnormals, or is rounded to one, or nearly.
func (m maker) subnormalTie() cases.Division {
	f, c := m.f, m.within(0)
	tie := f.FromFloat64(float64(m.random.Uint64N(1<<m.random.IntN(f.Precision()-1))) + 0.5)
	a, up := f.Next(f.Mul(tie, c), m.random.Int64N(5)-2), f.MaxExponent()/2
	return cases.Division{f.Scale(a, up+f.MinExponent()+1-f.Precision()), m.within(0) & f.Neg(0), f.Scale(c, up), f.Scale(m.within(0), up-m.random.IntN(up))}
}

// atMargin puts the real part at any distance from a midpoint, down to 2^−40 steps in f32 and 2^−70 in f64: from well
// outside the margin to well inside the error that it covers. It solves ac + bd = target·(c² + d²) for a, and then for
// the small b that makes up for the rounding of a.
func (m maker) atMargin() cases.Division {
	f := m.f
	wide := func(x uint64) *big.Float { return new(big.Float).SetPrec(256).SetFloat64(f.Float64(x)) }
	times := func(x, y *big.Float) *big.Float { return new(big.Float).Mul(x, y) }
	over := func(x *big.Float, y uint64) uint64 {
		quotient, _ := new(big.Float).Quo(x, wide(y)).Float64()
		return f.FromFloat64(quotient)
	}
	c, d := m.within(1), m.within(1)
	halfStep := f.Scale(f.FromFloat64(1), -f.Precision())
	target := wide(m.within(0))
	target.Add(target, wide(halfStep))
	target.Add(target, wide(f.Scale(m.within(0), -f.Precision()-f.Precision()/2-m.random.IntN(f.Precision()/2+16))))
	numerator := times(target, new(big.Float).Add(times(wide(c), wide(c)), times(wide(d), wide(d))))
	a := over(numerator, c)
	return cases.Division{a, over(numerator.Sub(numerator, times(wide(a), wide(c))), d), c, d}
}
