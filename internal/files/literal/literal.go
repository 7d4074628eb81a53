// Package literal reads real and complex numbers as people type them and as programs print them, and writes them back.
//
// 0.1 and 0.1D0 are one tenth, rounded once to the format that is asked for. A number that names a narrow type, as 0.1f,
// 0.1f0 and single(0.1) do, is the value that its program held: it is rounded to that type first.
package literal

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/argand/argand/core/fp"
)

// A Number is a literal that has been understood but not yet rounded, so one reading serves several formats.
type Number struct {
	Re, Im  Part
	Complex bool // it was written with an imaginary part, if only a zero one
}

// A Part is a real number, held exactly. The zero Part is +0.
type Part struct {
	magnitude string // unsigned, in a form that fp.Format.Parse reads
	negative  bool
	via       fp.Format
}

// Digits returns the number that was written, as a decimal or a hex float.
func (p Part) Digits() string {
	if p.negative {
		return "-" + p.magnitude
	}
	return cmp.Or(p.magnitude, "0")
}

// Via returns the narrow format that the part's type names, or 0.
func (p Part) Via() fp.Format { return p.via }

// A Loss is what rounding did to a value, beyond moving it to a neighbour.
type Loss uint8

// The losses.
const (
	Kept       Loss = iota
	Overflowed      // a finite value became infinite, or a finite or infinite one became what stands for that
	Vanished        // a value that is not zero became zero
	Undefined       // a NaN became a zero, in a format that has none
)

// Round returns the encoding of p in f, rounded once from its digits or from the type that it names.
func (p Part) Round(f fp.Format) (uint64, Loss, error) {
	if p.magnitude == "" {
		return 0, Kept, nil
	}
	first := cmp.Or(p.via, f)
	x, err := first.Parse(p.magnitude)
	if err != nil {
		return 0, Kept, err
	}
	if first != f {
		x = f.Convert(first, x)
	}
	loss := Kept
	switch {
	case !f.HasNaN() && p.magnitude == notANumber:
		return x, Undefined, nil
	case !f.HasNaN() && x == f.Max():
		if v, _ := fp.F64.Parse(p.magnitude); f.Overflows(fp.F64.Float64(v)) {
			loss = Overflowed
		}
	case f.IsZero(x) && !isZero(p.magnitude):
		loss = Vanished
	case f.IsInf(x) && p.magnitude != infinity, f.IsNaN(x) && p.magnitude != notANumber:
		loss = Overflowed
	}
	if p.negative {
		x = f.Neg(x)
	}
	return x, loss, nil
}

func isZero(magnitude string) bool {
	rest := strings.TrimLeft(magnitude, "0.xX")
	if strings.ContainsAny(magnitude, "xX") {
		return rest == "" || lower(rest[0]) == 'p'
	}
	return rest == "" || lower(rest[0]) == 'e'
}

// Real reads a real number and rounds it once to f. To overflow or vanish is no error; [Part.Round] reports those.
func Real(f fp.Format, text string) (uint64, error) {
	n, err := ScanReal(text)
	if err != nil {
		return 0, err
	}
	x, _, err := n.Round(f)
	return x, err
}

// Complex reads a real or complex number and rounds each part once to f. A part that is not written is +0.
func Complex(f fp.Format, text string) (re, im uint64, err error) {
	n, ok := Scan(text)
	if !ok {
		return 0, 0, Explain(text, true)
	}
	if re, _, err = n.Re.Round(f); err != nil {
		return 0, 0, err
	}
	im, _, err = n.Im.Round(f)
	return re, im, err
}

// ScanReal reads a real number without rounding it.
func ScanReal(text string) (Part, error) {
	n, ok := Scan(text)
	if !ok || n.Complex {
		return Part{}, Explain(text, false)
	}
	return n.Re, nil
}

// RealText returns the shortest decimal that reads back as x, or x as a hex float.
func RealText(f fp.Format, x uint64, hex bool) string {
	if hex {
		return f.Hex(x)
	}
	return f.Text(x)
}

// ComplexText returns a form such as 1.5-2i, which [Complex] reads back to the same bits and a shell takes as one word.
func ComplexText(f fp.Format, re, im uint64, hex bool) string {
	imaginary := RealText(f, im, hex)
	if imaginary[0] != '-' {
		imaginary = "+" + imaginary
	}
	return RealText(f, re, hex) + imaginary + "i"
}

// Explain returns the error for text that is not the number wanted: it names the text and says what would work.
func Explain(text string, wantComplex bool) error {
	plain := strings.TrimSpace(toASCII(text))
	_, isNumber := Scan(plain)
	cause := "is not a number; write 12.5, 1.25e1 or 0x1.9p3"
	switch {
	case plain == "":
		return errors.New("a number is missing; write one such as 12.5, or nan")
	case isNumber:
		cause = "is complex, and a real number is needed here"
	case len(text) > MaxLength:
		cause = fmt.Sprintf("is longer than the limit of %d characters for a number", MaxLength)
	case isOutsideItsType(plain):
		cause = "is outside the range of the type that it names; write it without the type"
	case IsMissing(plain):
		cause = "marks a missing value; write a number, or nan"
	case isHexInteger(plain):
		cause = "could be an integer or a bit pattern; write a hex float with its exponent, such as 0x1.9p3"
	case wantComplex:
		cause = "is not a number; write 1.5-2i, (1.5,-2), 1.25e1 or 0x1.9p3+0x1p-2i"
	}
	return fmt.Errorf("%s %s", Quote(text), cause)
}

// IsMissing reports whether text is how R, a database or a spreadsheet marks a cell that has no value.
func IsMissing(text string) bool {
	switch strings.ToUpper(text) {
	case "NA", "N/A", "<NA>", "NULL", "NONE", "MISSING", "#N/A":
		return true
	}
	// Spreadsheet errors have one shape in every language: #DIV/0!, #NAME?, #WERT!; a column that is too narrow shows #####.
	return len(text) > 3 && text[0] == '#' && text == strings.ToUpper(text) && !strings.Contains(text, " ") &&
		(strings.ContainsAny(text[len(text)-1:], "!?") || strings.Trim(text, "#") == "")
}

func isOutsideItsType(text string) bool {
	n, ok := scanNumber(text)
	return ok && (!n.Re.fitsItsType() || !n.Im.fitsItsType())
}

func isHexInteger(text string) bool {
	digits, isHex := strings.CutPrefix(strings.ToLower(strings.TrimLeft(text, "+-")), "0x")
	return isHex && digits != "" && strings.Trim(digits, "0123456789abcdef") == ""
}

// Quote returns a user's text as it should stand in a message: quoted, without control characters, and short.
func Quote(text string) string {
	const shown = 60
	if len(text) > shown {
		return fmt.Sprintf("%q…", strings.ToValidUTF8(text[:shown], ""))
	}
	return fmt.Sprintf("%q", text)
}
