package lab

import (
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
)

func partError(f fp.Format, exact, result uint64) PartError {
	class, steps := study.ClassifyPart(soft.Format(f), exact, result)
	part, text := PartError{Class: classes[class], Steps: steps}, numeral.Decimal(f, result)
	switch {
	case class == study.Exact:
		part.Right = text
	case class > study.Wrong || !f.IsFinite(exact):
		part.Wrong = text
	default:
		part.Right, part.Wrong, part.Tail = markDigits(f.Float64(result), text, numeral.Decimal(f, exact))
	}
	return part
}

// markDigits parts the decimal of x where it leaves another. If it ends before that, it gets more of x's own digits: those
// that a shortest decimal leaves out need not be zeros.
func markDigits(x float64, text, other string) (right, wrong, tail string) {
	otherDigits, otherExponent, _ := strings.Cut(other, "e")
	wholeLength := func(digits string) int { return strings.Index(digits+".", ".") }
	// Two values that differ do so within this many more digits.
	for range 24 {
		digits, exponent, isScientific := strings.Cut(text, "e")
		if exponent != otherExponent || wholeLength(digits) != wholeLength(otherDigits) {
			break
		}
		against := padded(otherDigits, len(digits))
		for i := range len(digits) {
			if digits[i] != against[i] {
				return digits[:i], digits[i:], text[len(digits):]
			}
		}
		notation := byte('f')
		if isScientific {
			notation = 'e'
		}
		_, fraction, _ := strings.Cut(digits, ".")
		text = strconv.FormatFloat(x, notation, len(fraction)+1, 64)
	}
	return "", text, ""
}

// padded adds zeros to a decimal until it is this long.
func padded(digits string, length int) string {
	if len(digits) < length && !strings.Contains(digits, ".") {
		digits += "."
	}
	return digits + strings.Repeat("0", max(length-len(digits), 0))
}
