//argand:kernel

package study

import (
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// The rules for special operands. The first three are those of C's Annex G.5.1, where a complex value is an infinity
// if either part is infinite, even if the other is a NaN.
const (
	NonzeroOverZero    uint32 = iota // a nonzero finite number or an infinity, over zero, is an infinity
	InfiniteOverFinite               // is an infinity
	FiniteOverInfinite               // is a zero
	NoValue                          // 0/0, ∞/∞ and the other operands with a NaN give a NaN in some part
	Rules
)

// Conformance returns the rule that applies to special operands, and whether the result keeps it.
func Conformance(f soft.Format, operands [4]uint64, result [2]uint64) (rule uint32, kept bool) {
	if isWide(f) {
		return conformance[uint64](f, operands, result)
	}
	return conformance[uint32](f, operands, result)
}

// The kinds of complex value that the rules speak of.
const (
	zeroKind uint32 = iota
	finiteKind
	infiniteKind
	nanKind
)

func kindOf[W word.Word](f soft.Format, re, im W) uint32 {
	kind := nanKind
	if soft.IsInf(f, re) || soft.IsInf(f, im) {
		kind = infiniteKind
	}
	if soft.IsFinite(f, re) && soft.IsFinite(f, im) {
		kind = finiteKind
	}
	if soft.IsZero(f, re|im) {
		kind = zeroKind
	}
	return kind
}

func conformance[W word.Word](f soft.Format, operands [4]uint64, result [2]uint64) (rule uint32, kept bool) {
	dividend := kindOf(f, W(operands[0]), W(operands[1]))
	divisor := kindOf(f, W(operands[2]), W(operands[3]))
	quotient := kindOf(f, W(result[0]), W(result[1]))
	hasNaN := soft.IsNaN(f, W(result[0])) || soft.IsNaN(f, W(result[1]))
	// Without infinities a NaN stands for one. Without NaNs too, the largest value does, and a zero stands for a NaN.
	infinite := quotient == infiniteKind || !f.HasInfinity() && hasNaN
	if !f.HasNaN() {
		re, im := soft.Abs(f, W(result[0])), soft.Abs(f, W(result[1]))
		infinite, hasNaN = max(re, im) == soft.Inf[W](f), min(re, im) == 0
	}
	switch {
	case divisor == zeroKind && (dividend == finiteKind || dividend == infiniteKind):
		return NonzeroOverZero, infinite
	case dividend == infiniteKind && divisor == finiteKind:
		return InfiniteOverFinite, infinite
	case dividend <= finiteKind && divisor == infiniteKind:
		return FiniteOverInfinite, quotient == zeroKind
	}
	return NoValue, hasNaN
}
