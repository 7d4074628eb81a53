package column

import (
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// goesThroughFloat64 reports whether an operation's exact value is a float64, with the right sign if it is zero, and
// a narrowingTable can round that: an FMA, or a conversion from f32 or f64.
func goesThroughFloat64(s kernel.Signature) bool {
	f, operand := s.Result.Format(), s.Operands[0]
	if !isByte(s.Result) || f.Precision() >= decidingBits {
		return false
	}
	return s.Op == kernel.FMA && f.ExponentBits() <= 5 && s.Rounding.Direction() != fp.Down ||
		s.Op == kernel.Convert && (operand == kernel.F32 || operand == kernel.F64)
}

func throughFloat64(s kernel.Signature, arithmetic kernel.Arithmetic) operation {
	narrowing := conversion(s.Result, kernel.F64)
	narrowing.Rounding = s.Rounding
	table := tableOf(narrowing, arithmetic, newNarrowingTable).(*narrowingTable)
	switch s.Operands[0] {
	case kernel.F64:
		return func(v view) {
			dest, x, _, _ := v.columns()
			v.each(func(i int) { dest[i] = table.round(x[i]) })
		}
	case kernel.F32:
		// A subnormal f32 narrows to zero or to a subnormal, so flushing the result is enough.
		return func(v view) {
			dest, x, _, _ := v.columns()
			v.each(func(i int) { dest[i] = table.round(math.Float64bits(float64(value32(x[i])))) })
		}
	}
	// The bits of the product and of the addend lie within 50 places, so neither step rounds.
	wide := tableOf(conversion(kernel.F64, s.Result), arithmetic, newUnaryTable).(*unaryTable)
	return func(v view) {
		dest, x, y, z := v.columns()
		v.each(func(i int) {
			dest[i] = table.round(math.Float64bits(value64(wide[uint8(x[i])])*value64(wide[uint8(y[i])]) + value64(wide[uint8(z[i])])))
		})
	}
}

func conversion(to, from kernel.Type) kernel.Signature {
	return kernel.Signature{Op: kernel.Convert, Result: to, Operands: [3]kernel.Type{from}}
}

// Such a format keeps at most three bits of a float64's fraction. So the fourth, and a fifth that stands for all the
// rest, decide the rounding.
const (
	decidingBits = 5
	otherBits    = 52 - decidingBits
)

// A narrowingTable holds the 8-bit value of a float64, by its sign, its exponent and its deciding bits.
type narrowingTable [1 << (64 - otherBits)]uint8

func (t *narrowingTable) round(x uint64) uint64 {
	const others = 1<<otherBits - 1
	return uint64(t[(x|(x&others+others))>>otherBits])
}

func newNarrowingTable(_ kernel.Signature, evaluate kernel.Evaluator) any {
	table := new(narrowingTable)
	at := func(index int) uint8 { return uint8(evaluate(uint64(index)<<otherBits, 0, 0)) }
	for first := 0; first < len(table); first += 1 << decidingBits {
		// Rounding is monotonic, so a binade whose ends agree has one value. Nearly all are such.
		binade := table[first:][:1<<decidingBits]
		low, high := at(first), at(first+len(binade)-1)
		for i := range binade {
			if binade[i] = low; low != high {
				binade[i] = at(first + i)
			}
		}
	}
	return table
}
