package cmath

import (
	"math"
	"math/big"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

// A wholePower is z^w, correctly rounded, for a whole w. A part that cancels has no bound.
type wholePower struct {
	z, w, want           complex128
	reCancels, imCancels bool
}

// wholePowerOf multiplies z out. Near an axis the two terms of each part have one sign, so 256 bits are plenty, and a
// zero gets the sign of the small part that it is the limit of.
func wholePowerOf(f fp.Format, z complex128, n int) wholePower {
	number := func() *big.Float { return new(big.Float).SetPrec(256) }
	dot := func(a, b, c, d *big.Float) *big.Float { return number().Add(number().Mul(a, b), number().Mul(c, d)) }
	a, b := big.NewFloat(real(z)), big.NewFloat(imag(z))
	if n < 0 {
		norm := dot(a, a, b, b)
		a, b = number().Quo(a, norm), number().Quo(number().Neg(b), norm)
	}
	re, im := a, b
	for range max(n, -n) - 1 {
		re, im = dot(re, a, number().Neg(im), b), dot(re, b, im, a)
	}

	x, y := math.Abs(real(z)), math.Abs(imag(z))
	fromAxis := math.Atan2(min(x, y), max(x, y))
	share := big.NewFloat(0x1p-10 * min(1, math.Abs(float64(n))*fromAxis))
	cancels := func(part *big.Float) bool {
		return number().Mul(part, part).Cmp(number().Mul(number().Mul(share, share), dot(re, re, im, im))) < 0
	}
	want := complex(oracle.Decode(f, oracle.Round(f, re)), oracle.Decode(f, oracle.Round(f, im)))
	return wholePower{z, complex(float64(n), 0), want, cancels(re), cancels(im)}
}

// wholePowers returns 6n powers, with exponents up to 64 of either sign. Five bases in six are near one of the four
// half-axes, or on it.
func wholePowers(f fp.Format, n int) (all []wholePower) {
	s := newSampler(f)
	for range n {
		power := 1 + s.IntN(min(64, 2<<s.IntN(8)))
		reach := f.MaxExponent() / power
		large := s.Between(-reach, reach)
		// The smaller part of this base's power is in range, though the larger may overflow.
		huge := s.Between(0, min(f.MaxExponent(), (f.MaxExponent()-s.Lowest())/max(power-1, 1)))
		for _, z := range []complex128{
			complex(large, large*s.Small()),
			complex(large, large*s.Between(-8, -1)),
			complex(s.Near(1), s.OneOf(s.Small(), s.Signed(0))),
			complex(huge, s.Between(s.Lowest(), s.Lowest()+f.Precision())),
			complex(s.Anywhere(), s.Anywhere()),
			complex(large, large*s.Between(-1, 0)/2),
		} {
			if s.IntN(2) == 0 {
				z = complex(imag(z), real(z))
			}
			// The exponent, too, must be a value of the format.
			w := roundTo(f, complex(s.OneOf(1, 1, -1)*float64(power), 0))
			if z = roundTo(f, z); z != 0 {
				all = append(all, wholePowerOf(f, z, int(real(w))))
			}
		}
	}
	return all
}

// checkWholePowers holds each part that does not cancel to its sign and to 4 steps.
func (m Machine) checkWholePowers(t *testing.T, target kernel.Target) {
	f, powers := target.Format, wholePowers(target.Format, testenv.Count(100))
	var bases, exponents []complex128
	for _, power := range powers {
		bases, exponents = append(bases, power.z), append(exponents, power.w)
	}
	var worst uint64
	for i, got := range m.evaluate(t, "Pow", target, bases, exponents) {
		power := powers[i]
		if power.reCancels {
			got = complex(real(power.want), imag(got))
		}
		if power.imCancels {
			got = complex(real(got), imag(power.want))
		}
		if !agrees(f, got, power.want, 4) {
			t.Fatalf("%v Pow(%x, %v) = %x, want %x", f, power.z, power.w, got, power.want)
		}
		worst = max(worst, steps(f, got, power.want))
	}
	t.Logf("%v: the worst part of %d whole powers is %d steps off", f, len(powers), worst)
}

func TestWholePowersKeepEachPart(t *testing.T) {
	for _, f := range fp.Formats() {
		Machine(columnRunner).checkWholePowers(t, kernel.Target{Format: f})
	}
}

func TestPowersKeepASmallPart(t *testing.T) {
	for _, row := range []struct {
		why  string
		f    fp.Format
		z    complex128
		x    float64
		want complex128
	}{
		{"a complex step on the negative axis", fp.F64, -2 + 1e-100i, 3, -8 + 1.2e-99i},
		{"the first power", fp.F32, -1 + 1e-20i, 1, -1 + 1e-20i},
		{"below the cut", fp.F32, -2 + 0x1p-100i, -1, -0.5 - 0x1p-102i},
		{"the imaginary axis", fp.F64, 0x1p-600 + 3i, 2, -9 + 0x6p-600i},
		{"a root", fp.F64, -4 + 0x1p-600i, 0.5, 0x1p-602 + 2i},
		{"beside a part that overflows by the whole range", fp.F64, 0x1p1000 + 0x1p-1074i, 3, complex(inf, 0x3p926)},
		{"in f32 too", fp.F32, 0x1p90 + 0x1p-149i, 4, complex(inf, 0x1p123)},
	} {
		z, got := roundTo(row.f, row.z), complex(PowReal(real(row.z), imag(row.z), row.x))
		if row.f == fp.F32 {
			got = complex128(complex(PowReal(float32(real(z)), float32(imag(z)), float32(row.x))))
		}
		if !agrees(row.f, got, roundTo(row.f, row.want), 0) {
			t.Errorf("%s: %v PowReal(%v, %v) = %v, want %v", row.why, row.f, z, row.x, got, row.want)
		}
	}
}

// The power is near an axis too where the exponent is a half, or has a complex step of its own.
func TestOtherPowersNearAnAxis(t *testing.T) {
	for _, f := range workingFormats {
		s := newSampler(f)
		for range testenv.Count(60) {
			large, step := s.Between(-2, 2), s.Between(-4*f.Precision(), -f.Precision())
			whole := float64(s.IntN(17) - 8)
			for _, operands := range [][2]complex128{
				{complex(large, step), complex(whole+0.5, 0)},
				{complex(large, 0), complex(whole, step)},
				{complex(0, large), complex(whole, step)},
				{complex(large, large), complex(2*whole, step)},
			} {
				z, w := operands[0], operands[1]
				want, _ := powReference(t, f, z, w)
				if got := powAt(f, z, w); !agrees(f, got, want, 4) {
					t.Fatalf("%v Pow(%x, %x) = %x, want %x", f, z, w, got, want)
				}
			}
		}
	}
}
