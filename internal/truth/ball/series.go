package ball

import (
	"math/big"
	"sync"
)

// A series is a power series 1 + a₁t + a₂t² + …, whose coefficients fall, with 0 < aₖ ≤ 1/(k + 1). So for |t| ≤ ¾ its sum is
// between 0 and 2, its slope is at most 4, and the terms from any one on come to at most 4 times that one.
type series uint8

const (
	expm1Series   series = iota // (eˣ − 1)/x, in x
	sineSeries                  // (sin x)/x, in −x²
	versineSeries               // 2(1 − cos x)/x², in −x²
	atanhSeries                 // (atanh x)/x in x², and so (atan x)/x in −x²
	erfSeries                   // (√π·erf x)/2x, in −x²
	seriesCount
)

// seriesReach is just below ¾.
const seriesReach = -107 * bit / 256

// ratio returns aₖ/aₖ₋₁.
func (s series) ratio(k uint64) (numerator, denominator uint64) {
	switch s {
	case expm1Series:
		return 1, k + 1
	case sineSeries:
		return 1, 2 * k * (2*k + 1)
	case versineSeries:
		return 1, (2*k + 1) * (2*k + 2)
	case atanhSeries:
		return 2*k - 1, 2*k + 1
	}
	return 2*k - 1, k * (2*k + 1)
}

// at returns the sum at t. Callers reduce t, so it is out of reach only if its ball is wide.
func (s series) at(t *Ball) *Ball {
	switch t = t.flattened(); {
	case t.kind == zero:
		return t.c.One
	case t.Upper() > seriesReach:
		return t.c.Unknown
	case t.kind == centred:
		return t.c.One.widened(t.radius.times(2 * bit))
	case t.c.isLong():
		return longSeries(s, t)
	}
	return shortSeries(s, t)
}

// A coefficient is ⌊aₖ·2^127⌋, and an upper bound of aₖ.
type coefficient struct {
	hi, lo uint64
	size   Bound
}

type coefficients [56]coefficient

func (s series) coefficients() *coefficients { return &coefficientTables()[s] }

var coefficientTables = sync.OnceValue(func() *[seriesCount]coefficients {
	tables := new([seriesCount]coefficients)
	for s := range seriesCount {
		numerator, denominator := big.NewInt(1), big.NewInt(1)
		for k := range tables[s] {
			scaled := new(big.Int).Lsh(numerator, ShortBits-1)
			scaled.Quo(scaled, denominator)
			length := int64(max(scaled.BitLen(), 1))
			tables[s][k] = coefficient{limbAt(scaled, 64), limbAt(scaled, 0), boundOf(limbAt(scaled, length-64), length-127).plus(Pow2(-127))}
			up, down := s.ratio(uint64(k + 1))
			numerator.Mul(numerator, big.NewInt(int64(up)))
			denominator.Mul(denominator, big.NewInt(int64(down)))
		}
	}
	return tables
})
