//argand:kernel

package divide

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/quick"
	"github.com/argand/argand/internal/numeric/soft"
)

// Exact returns the true quotient (a + bi) / (c + di), each part rounded once, for all finite operands. It is integer
// code, so neither flushing nor contraction changes it. Compiled Go gets the same bits sooner, from the CPU's floats.
//
// A part that underflows keeps its true sign, and a part whose numerator, ac + bd or bc − ad, is exactly zero is −0
// only if both terms are. The other operands follow C's Annex G, by the first case that fits, with unit(x) = ±1 for
// an infinite x and ±0 otherwise:
//
//   - a zero divisor gives copysign(∞, c)·a and copysign(∞, c)·b;
//   - an infinite dividend over a finite divisor gives ∞ times the numerators of unit(a), unit(b), c and d;
//   - a finite dividend over an infinite divisor gives zeros, signed as the numerators of a, b, unit(c) and unit(d);
//   - all else is NaN in both parts.
func Exact[T fp.Float](a, b, c, d T) (re, im T) {
	if quick.Compiled[T]() {
		return quick.Quotient(a, b, c, d)
	}
	f := soft.Format(fp.FormatOf[T]())
	if fp.IsF64[T]() {
		x, y := soft.Quotient(f, fp.Bits(a), fp.Bits(b), fp.Bits(c), fp.Bits(d))
		return fp.FromBits[T](x), fp.FromBits[T](y)
	}
	x, y := soft.Quotient(f, uint32(fp.Bits(a)), uint32(fp.Bits(b)), uint32(fp.Bits(c)), uint32(fp.Bits(d)))
	return fp.FromBits[T](uint64(x)), fp.FromBits[T](uint64(y))
}
