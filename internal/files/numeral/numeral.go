// Package numeral reads the operands of the lab's requests, and writes values for its results and sentences.
package numeral

import (
	"errors"
	"fmt"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
)

// Decimal writes values of up to 8 bits in full: their shortest decimals, such as 300 for 288, would make a trace's sums look wrong.
// So it does those whose shortest decimal is filled up with zeros that are not theirs: the largest f16 is 65504, not 65500.
func Decimal(f fp.Format, x uint64) string {
	text := f.Text(x)
	if f.Width() <= 8 || strings.HasSuffix(text, "0") && !strings.Contains(text, "e") {
		return f.ExactText(x)
	}
	return text
}

// Brief writes a value to three digits, for a sentence.
func Brief(f fp.Format, x uint64) string { return fmt.Sprintf("%.3g", f.Float64(x)) }

// ParseOperand reads a complex literal, and has a note for each part that the format cannot hold.
func ParseOperand(f fp.Format, role, text string) (parts [2]uint64, notes []string, err error) {
	number, ok := literal.Scan(text)
	if !ok {
		return parts, nil, fmt.Errorf("the %s: %w", role, literal.Explain(text, true))
	}
	for i, part := range [2]literal.Part{number.Re, number.Im} {
		var loss literal.Loss
		if parts[i], loss, err = part.Round(f); err != nil {
			return parts, nil, fmt.Errorf("the %s: %w", role, err)
		}
		switch loss {
		case literal.Overflowed:
			notes = append(notes, fmt.Sprintf("The %s's %s part is beyond the largest %v, %s, and became %s.",
				role, PartNames[i], f, Brief(f, f.Max()), f.Text(parts[i])))
		case literal.Undefined:
			notes = append(notes, fmt.Sprintf("The %s's %s part is a NaN, which %v lacks, and became %s.", role, PartNames[i], f, f.Text(parts[i])))
		case literal.Vanished:
			notes = append(notes, fmt.Sprintf("The %s's %s part is below the smallest %v, %s, and became zero.",
				role, PartNames[i], f, Brief(f, 1)))
		}
	}
	return parts, notes, nil
}

// PartNames are the words for the two parts of a complex value.
var PartNames = [2]string{"real", "imaginary"}

// CheckFormat refuses a format that a request left out.
func CheckFormat(f fp.Format) error {
	if !f.IsValid() {
		return errors.New("no format was given; choose " + Either(fp.Formats()))
	}
	return nil
}

// ParseWithin reads a complex literal that the format must be able to hold.
func ParseWithin(f fp.Format, role, text string) ([2]uint64, error) {
	parts, notes, err := ParseOperand(f, role, text)
	if len(notes) > 0 {
		err = errors.New(notes[0] + " Choose a value within the format, or a wider format")
	}
	return parts, err
}

// Complex writes both parts as Decimal does.
func Complex(f fp.Format, re, im uint64) string { return Joined(Decimal(f, re), Decimal(f, im)) }

// Joined makes a complex literal of its parts' texts.
func Joined(re, im string) string { return re + strings.Replace("+"+im, "+-", "-", 1) + "i" }
