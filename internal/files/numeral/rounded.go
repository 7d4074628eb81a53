package numeral

import (
	"fmt"
	"math/big"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
)

// ParseNoting is ParseOperand, with a note too for each part that will be shown as another number than was typed.
func ParseNoting(f fp.Format, role, text string) (parts [2]uint64, notes []string, err error) {
	if parts, notes, err = ParseOperand(f, role, text); err != nil {
		return parts, nil, err
	}
	number, _ := literal.Scan(text)
	for i, part := range [2]literal.Part{number.Re, number.Im} {
		x, typed := parts[i], part.Digits()
		if f.IsZero(x) || !f.IsFinite(x) || isSame(typed, Decimal(f, x)) || isSame(typed, f.Hex(x)) {
			continue
		}
		what, in := role, f
		if number.Complex {
			what += "'s " + PartNames[i] + " part"
		}
		if via := part.Via(); via != 0 && via.Width() < f.Width() {
			in = via
		}
		if len(typed) > 40 {
			typed = typed[:24] + "…" + typed[len(typed)-8:]
		}
		notes = append(notes, fmt.Sprintf("The %s, %s, was rounded to %s in %v.", what, typed, Decimal(f, x), in))
	}
	return parts, notes, nil
}

// isSame compares two numerals within the range of f64, at a precision that tells any two literals apart.
func isSame(x, y string) bool {
	const precision = 5 * literal.MaxLength
	a, _, errA := big.ParseFloat(x, 0, precision, big.ToNearestEven)
	b, _, errB := big.ParseFloat(y, 0, precision, big.ToNearestEven)
	return errA == nil && errB == nil && a.Cmp(b) == 0
}
