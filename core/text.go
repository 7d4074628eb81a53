package core

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
)

// Parse reads a complex number and rounds each part once. It takes the C++ stream forms re, (re) and (re,im), Go's
// (1+2i), and the spellings of other languages, such as 1+2j and 1 + 2im. A part may be decimal, a hex float, inf or
// nan. One that names a narrow type, as 0.1f does, is first rounded to that. One that is too large for T is an error.
func Parse[T fp.Float](text string) (Complex[T], error) { return parse[Complex[T]](text) }

// ParseNarrow is [Parse] for a [Narrow] number.
func ParseNarrow[E Encoding](text string) (Narrow[E], error) { return parse[Narrow[E]](text) }

// String returns z as Go prints its own complex numbers: (1.5-2i).
func (z Complex[T]) String() string { return fmt.Sprint(printable(z, true)) }

// String returns z as Go prints its own complex numbers, in the fewest digits that read back to z: (1.5-2i).
func (z Narrow[E]) String() string { return fmt.Sprint(printable(z, true)) }

// StreamString returns z in the C++ stream form, in the fewest digits that read back to z: (1.5,-2).
func (z Complex[T]) StreamString() string { return streamString(z) }

// StreamString returns z in the C++ stream form, in the fewest digits that read back to z: (1.5,-2).
func (z Narrow[E]) StreamString() string { return streamString(z) }

// Format implements [fmt.Formatter], with the verbs and flags of Go's own complex numbers, and %s and %q.
func (z Complex[T]) Format(state fmt.State, verb rune) {
	if verb == 'v' && state.Flag('#') {
		fmt.Fprintf(state, "%T{Re:%#v, Im:%#v}", z, z.Re, z.Im)
		return
	}
	formatNumber(z, state, verb)
}

// Format implements [fmt.Formatter], with the verbs and flags of Go's own complex numbers, and %s and %q.
func (z Narrow[E]) Format(state fmt.State, verb rune) {
	if verb == 'v' && state.Flag('#') {
		fmt.Fprintf(state, "core.NarrowFromBits[%T](%#v, %#v)", z.re, z.re, z.im)
		return
	}
	formatNumber(z, state, verb)
}

// Scan implements [fmt.Scanner] for the forms that [Parse] takes. A number ends at its closing bracket, or else at a
// space or a comma. On an error z is unchanged.
func (z *Complex[T]) Scan(state fmt.ScanState, verb rune) error { return scan(z, state, verb) }

// Scan implements [fmt.Scanner], as [Complex.Scan] does.
func (z *Narrow[E]) Scan(state fmt.ScanState, verb rune) error { return scan(z, state, verb) }

// MarshalText returns a form such as 1.5-2i, which reads back to z.
func (z Complex[T]) MarshalText() ([]byte, error) { return marshalText(z), nil }

// MarshalText returns a form such as 1.5-2i, which reads back to z.
func (z Narrow[E]) MarshalText() ([]byte, error) { return marshalText(z), nil }

// UnmarshalText reads what [Parse] does. On an error z is unchanged.
func (z *Complex[T]) UnmarshalText(text []byte) error { return parseInto(z, string(text)) }

// UnmarshalText reads what [Parse] does. On an error z is unchanged.
func (z *Narrow[E]) UnmarshalText(text []byte) error { return parseInto(z, string(text)) }

func parse[Z Number[Z]](text string) (Z, error) {
	var z Z
	err := parseInto(&z, text)
	return z, err
}

func parseInto[Z Number[Z]](z *Z, text string) error {
	number, ok := literal.Scan(text)
	if !ok {
		return literal.Explain(text, true)
	}
	return roundInto(z, number, text)
}

// roundInto sets z to a number that was read from text, unless a part of it overflows.
func roundInto[Z Number[Z]](z *Z, number literal.Number, text string) error {
	f := (*z).format()
	var parts [2]uint64
	for i, part := range [...]literal.Part{number.Re, number.Im} {
		encoding, loss, err := part.Round(f)
		if err != nil {
			return err
		}
		if loss == literal.Overflowed {
			return fmt.Errorf("%s is out of range for %v, whose largest value is %s", literal.Quote(text), f, f.Text(f.Max()))
		}
		parts[i] = encoding
	}
	*z = (*z).withEncodings(parts[0], parts[1])
	return nil
}

func marshalText[Z Number[Z]](z Z) []byte {
	re, im := z.encodings()
	return []byte(literal.ComplexText(z.format(), re, im, false))
}

func streamString[Z Number[Z]](z Z) string {
	re, im := z.encodings()
	return "(" + z.format().Text(re) + "," + z.format().Text(im) + ")"
}

// printable returns a built-in value for package fmt to print in z's place. That package knows the shortest digits of
// no narrow format, so for those it is given the number that they spell.
func printable[Z Number[Z]](z Z, shortest bool) any {
	f := z.format()
	if f == fp.F32 {
		return complex64(z.Complex128())
	}
	if f == fp.F64 || !shortest {
		return z.Complex128()
	}
	spelled := func(x uint64) float64 {
		value, _ := strconv.ParseFloat(f.Text(x), 64) // Text writes nothing that ParseFloat refuses
		return value
	}
	re, im := z.encodings()
	return complex(spelled(re), spelled(im))
}

const floatVerbs = "veEfFgGxX"

func formatNumber[Z Number[Z]](z Z, state fmt.State, verb rune) {
	_, hasPrecision := state.Precision()
	switch {
	case verb == 's' || verb == 'q':
		fmt.Fprintf(state, fmt.FormatString(state, verb), fmt.Sprint(printable(z, true)))
	case verb == 'b' || strings.ContainsRune(floatVerbs, verb):
		shortest := !hasPrecision && strings.ContainsRune("vgG", verb)
		fmt.Fprintf(state, fmt.FormatString(state, verb), printable(z, shortest))
	default:
		fmt.Fprintf(state, "%%!%c(%T=%v)", verb, z, printable(z, true))
	}
}

func scan[Z Number[Z]](z *Z, state fmt.ScanState, verb rune) error {
	if verb != 's' && !strings.ContainsRune(floatVerbs, verb) {
		return fmt.Errorf("the verb %%%c cannot scan a complex number; use %%v", verb)
	}
	text, err := nextNumber(state)
	if err != nil {
		return err
	}
	return parseInto(z, text)
}

// nextNumber reads the text of one number. It does not look past a closing bracket, which could block or lose a rune.
func nextNumber(state fmt.ScanState) (string, error) {
	state.SkipSpace()
	var text strings.Builder
	for depth := 0; text.Len() <= literal.MaxLength; {
		r, _, err := state.ReadRune()
		switch {
		case errors.Is(err, io.EOF) && text.Len() > 0:
			return text.String(), nil
		case err != nil:
			return "", err
		case depth == 0 && (unicode.IsSpace(r) || strings.ContainsRune(",;)]}", r)):
			return text.String(), state.UnreadRune()
		}
		text.WriteRune(r)
		switch r {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return text.String(), nil
			}
		}
	}
	return text.String(), nil
}
