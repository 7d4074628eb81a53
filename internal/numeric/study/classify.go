//argand:kernel

package study

import (
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// The classes of a result, best first, so that the class of two parts is the larger of theirs.
const (
	Exact uint32 = iota
	Close
	Wrong
	Underflow
	Overflow
	NaN
	Special   // the operands have no finite value to compare with
	Undecided // the reference could not find the true value, which is never so of a quotient
	Classes
)

// CloseLimit returns the most steps that are still close: 4, but no more than a quarter of a binade, or 1.
func CloseLimit(f soft.Format) uint32 {
	return uint32(1) << (uint32(min(max(f.FractionBits()-2, 0), 2)) & 31)
}

// ClassifyPart judges one part of a result. A NaN has no distance, and is given 0 steps.
func ClassifyPart[W word.Word](f soft.Format, exact, result W) (class uint32, steps W) {
	// A survey spends much of its time here, so the magnitudes are found once.
	limit, want, got := soft.Limit[W](f), soft.Abs(f, exact), soft.Abs(f, result)
	steps = max(want, got) - min(want, got)
	// A NaN without a sign lies beyond the other value, whichever sign that has.
	if soft.SignBit(f, exact^result) && (f.HasNegativeZero() || want != limit) {
		steps = want + got
	}
	if steps > 0 {
		class = Close
	}
	if steps > W(CloseLimit(f)) {
		class = Wrong
	}
	if got == 0 && want >= soft.MinNormal[W](f) && want < limit {
		class = Underflow
	}
	if got >= limit {
		if want < limit {
			class = Overflow
		}
		if soft.IsNaN(f, result) {
			// In a format without infinities, a NaN belongs where the value overflows. Arithmetic gives it no dependable sign.
			class, steps = word.Select(NaN, Exact, soft.IsNaN(f, exact)), 0
		}
	}
	return class, steps
}

// Classify returns the class of a result, and the steps of its worse part: 0 for the classes NaN and Special.
func Classify(f soft.Format, operands [4]uint64, exact, result [2]uint64) (class uint32, steps uint64) {
	if isWide(f) {
		return classify[uint64](f, operands, exact, result)
	}
	return classify[uint32](f, operands, exact, result)
}

// Class is the class that Classify gives.
func Class(f soft.Format, operands [4]uint64, exact, result [2]uint64) uint32 {
	class, _ := Classify(f, operands, exact, result)
	return class
}

func classify[W word.Word](f soft.Format, operands [4]uint64, exact, result [2]uint64) (class uint32, steps uint64) {
	return ClassifyParts[W](f, isSpecial(f, W(operands[0]), W(operands[1]), W(operands[2]), W(operands[3])), exact, result)
}

// ClassifyParts is Classify for any subject. A real result has a second part of zero.
func ClassifyParts[W word.Word](f soft.Format, special bool, exact, result [2]uint64) (class uint32, steps uint64) {
	reClass, reSteps := ClassifyPart(f, W(exact[0]), W(result[0]))
	imClass, imSteps := ClassifyPart(f, W(exact[1]), W(result[1]))
	class, steps = max(reClass, imClass), uint64(max(reSteps, imSteps))
	if special {
		class = Special
	}
	if class >= NaN {
		steps = 0
	}
	return class, steps
}

func isSpecial[W word.Word](f soft.Format, a, b, c, d W) bool {
	divisor := max(soft.Abs(f, c), soft.Abs(f, d))
	return divisor == 0 || max(soft.Abs(f, a), soft.Abs(f, b), divisor) >= soft.Limit[W](f)
}

// How two results of the same operands compare. A result fails if its class is Wrong or worse.
const (
	Same            uint32 = iota // the same bits, where any NaN is the same as any other
	Level                         // different, but equally far off; or the operands are special
	FirstCloser                   // neither fails
	SecondCloser                  // neither fails
	OnlySecondFails               // so the first is the one to take
	OnlyFirstFails                // so the second is
	BothFail                      // in different ways
)

// Compare says how two results of the same operands compare.
func Compare(f soft.Format, operands [4]uint64, exact, first, second [2]uint64) uint32 {
	firstClass, firstSteps := Classify(f, operands, exact, first)
	secondClass, secondSteps := Classify(f, operands, exact, second)
	return CompareJudged(f, first, second, firstClass, secondClass, firstSteps, secondSteps)
}

// CompareJudged is Compare for any subject, given each result's class and steps.
func CompareJudged(f soft.Format, first, second [2]uint64, firstClass, secondClass uint32, firstSteps, secondSteps uint64) uint32 {
	switch {
	case same(f, first[0], second[0]) && same(f, first[1], second[1]):
		return Same
	case firstClass >= Special:
		return Level
	case firstClass >= Wrong && secondClass >= Wrong:
		return BothFail
	case firstClass >= Wrong:
		return OnlyFirstFails
	case secondClass >= Wrong:
		return OnlySecondFails
	case firstSteps < secondSteps:
		return FirstCloser
	case secondSteps < firstSteps:
		return SecondCloser
	}
	return Level
}

func same(f soft.Format, x, y uint64) bool { return x == y || soft.IsNaN(f, x) && soft.IsNaN(f, y) }
