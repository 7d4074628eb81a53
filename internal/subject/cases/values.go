// Package cases makes hard operands for tests and for checks of an adapter, in any format, as encodings. The same seed gives the same operands everywhere.
package cases

import (
	"math/rand/v2"

	"github.com/argand/argand/core/fp"
)

// Specials returns 13 values: both signs of zero, the smallest subnormal, the smallest normal value, 1, the largest
// finite value and infinity; and a NaN.
func Specials(f fp.Format) []uint64 {
	return append(bothSigns(f, 0, 1, f.MinNormal(), f.FromFloat64(1), f.Max(), f.Inf()), f.NaN())
}

// Edges returns the Specials, their neighbours, and other values at which an operation changes its course.
func Edges(f fp.Format) []uint64 {
	one := f.FromFloat64(1)
	return append(Specials(f), bothSigns(f,
		2, 3, f.MinNormal()-1, f.MinNormal()+1, f.Sqrt(f.MinNormal()), f.Scale(f.Eps(), -1), f.Eps(),
		f.FromFloat64(0.5), one-1, one+1, f.FromFloat64(1.5), f.FromFloat64(2), f.FromFloat64(2.5), f.FromFloat64(3),
		f.Scale(one, f.Precision()-1)-1, f.Scale(one, f.Precision()), f.Sqrt(f.Max()), f.Scale(f.Max(), -1), f.Max()-1,
		f.Inf()|1, 1<<(f.Width()-1)-1, // the first NaN and the last
	)...)
}

func bothSigns(f fp.Format, magnitudes ...uint64) []uint64 {
	values := make([]uint64, 0, 2*len(magnitudes))
	for _, x := range magnitudes {
		values = append(values, x, f.Neg(x))
	}
	return values
}

// A Source draws random values of one format.
type Source struct {
	f      fp.Format
	random *rand.Rand
	edges  []uint64
}

// NewSource returns the source for this seed.
func NewSource(f fp.Format, seed uint64) *Source {
	return &Source{f, rand.New(rand.NewPCG(seed, uint64(f))), Edges(f)}
}

// Bits returns any encoding, all equally likely.
func (s *Source) Bits() uint64 { return s.random.Uint64() >> (64 - s.f.Width()) }

// Value returns an encoding that is far more often than by chance an edge or subnormal, and whose fraction often ends
// in a run of zeros or ones, which is what makes ties and long carries.
func (s *Source) Value() uint64 {
	switch s.random.IntN(8) {
	case 0:
		return s.edges[s.random.IntN(len(s.edges))]
	case 1:
		return s.signed(s.fraction() >> s.random.IntN(s.f.Precision()-1))
	case 2, 3:
		return s.Near(0, s.f.Precision())
	}
	return s.Bits()&^(s.f.MinNormal()-1) | s.fraction()
}

// Near returns a finite value of either sign whose exponent is within spread of this one, as far as the format reaches.
func (s *Source) Near(exponent, spread int) uint64 {
	return s.signed(s.scaled(s.f.FromFloat64(1)|s.fraction(), exponent+s.between(-spread, spread)))
}

// Pair returns two operands for + − × ÷. Most are related, so that the sum rounds or cancels, or the product or the
// quotient falls at an end of the range.
func (s *Source) Pair() (x, y uint64) {
	f := s.f
	x = s.Value()
	if !f.IsFinite(x) || f.IsZero(x) {
		return x, s.Value()
	}
	switch s.random.IntN(8) {
	case 0, 1, 2:
		return x, s.Near(f.Exponent(x), f.Precision()+2)
	case 3:
		return x, s.signed(f.Abs(s.nudged(x)))
	case 4:
		return x, s.Near(s.rangeEnd()-f.Exponent(x), 1)
	case 5:
		return x, s.Near(f.Exponent(x)-s.rangeEnd(), 1)
	}
	return x, s.Value()
}

// Triple returns operands for x·y + z. Most have a z that cancels the product, overlaps it, or only breaks its tie.
func (s *Source) Triple() (x, y, z uint64) {
	f := s.f
	x, y = s.Pair()
	product := f.Mul(x, y)
	if !f.IsFinite(product) || f.IsZero(product) {
		return x, y, s.Value()
	}
	switch s.random.IntN(4) {
	case 0:
		return x, y, f.Neg(s.nudged(product))
	case 1, 2:
		return x, y, s.Near(f.Exponent(product), 3*f.Precision())
	}
	return x, y, s.Value()
}

// between gives low where a small format leaves no room.
func (s *Source) between(low, high int) int { return low + s.random.IntN(max(high-low, 0)+1) }

func (s *Source) signed(x uint64) uint64 {
	if s.random.IntN(2) == 0 {
		return s.f.Neg(x)
	}
	return x
}

// nudged returns x or a value up to two steps from it.
func (s *Source) nudged(x uint64) uint64 { return s.f.Next(x, int64(s.between(-2, 2))) }

// scaled returns x·2^n, or the nearest value that is finite and not zero.
func (s *Source) scaled(x uint64, n int) uint64 {
	return s.f.CopySign(min(max(s.f.Scale(s.f.Abs(x), n), 1), s.f.Max()), x)
}

func (s *Source) fraction() uint64 {
	fraction := s.random.Uint64()
	run := uint64(1)<<s.random.IntN(s.f.Precision()) - 1
	switch s.random.IntN(5) {
	case 0:
		fraction |= run
	case 1:
		fraction &^= run
	case 2:
		fraction &= run
	}
	return fraction & (s.f.MinNormal() - 1)
}

// rangeEnd returns the exponent of the largest values, or that of a subnormal or of half the smallest one.
func (s *Source) rangeEnd() int {
	if s.random.IntN(3) == 0 {
		return s.f.MaxExponent()
	}
	return s.f.MinExponent() - s.between(0, s.f.Precision())
}
