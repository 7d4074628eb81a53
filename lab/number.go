package lab

import (
	"fmt"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/literal"
)

// Number is one value of a format, written three ways.
type Number struct {
	Text string `json:"text"` // the shortest decimal that reads back to the same bits; of 8 bits, the exact one
	Hex  string `json:"hex"`  // -0x1.8p-03
	Bits string `json:"bits"` // the encoding, as 0x3f800000
}

// Complex is a complex value of a format. Text and Hex read back to the same bits.
type Complex struct {
	Text string `json:"text"`
	Hex  string `json:"hex"`
	Re   Number `json:"re"`
	Im   Number `json:"im"`
}

func numberOf(f fp.Format, x uint64) Number {
	// NaNs differ in sign and payload from one processor to the next, and no study tells them apart.
	if f.IsNaN(x) {
		x = f.NaN()
	}
	return Number{decimal(f, x), f.Hex(x), fmt.Sprintf("0x%0*x", f.Width()/4, x)}
}

// decimal writes 8-bit values in full: their shortest decimals, such as 300 for 288, would make a trace's sums look wrong.
func decimal(f fp.Format, x uint64) string {
	if f.Width() == 8 {
		return f.ExactText(x)
	}
	return f.Text(x)
}

func complexOf(f fp.Format, re, im uint64) Complex {
	joined := func(re, im string) string { return re + strings.Replace("+"+im, "+-", "-", 1) + "i" }
	x, y := numberOf(f, re), numberOf(f, im)
	return Complex{joined(x.Text, y.Text), joined(x.Hex, y.Hex), x, y}
}

// parseOperand reads a complex literal, and has a note for each part that the format cannot hold.
func parseOperand(f fp.Format, role, text string) (parts [2]uint64, notes []string, err error) {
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
				role, partNames[i], f, brief(f, f.Max()), f.Text(parts[i])))
		case literal.Vanished:
			notes = append(notes, fmt.Sprintf("The %s's %s part is below the smallest %v, %s, and became zero.",
				role, partNames[i], f, brief(f, 1)))
		}
	}
	return parts, notes, nil
}

var partNames = [2]string{"real", "imaginary"}

// brief writes a value to three digits, for a sentence.
func brief(f fp.Format, x uint64) string { return fmt.Sprintf("%.3g", f.Float64(x)) }

// plural writes a count with its noun: "1 step", "2 steps".
func plural[N int | uint64](count N, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
