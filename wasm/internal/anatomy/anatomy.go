// Package anatomy takes numbers apart for the page's inspector and tour: their bits, a format's number line, and the grid
// around a true value.
package anatomy

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/lab"
)

// DissectRequest names a complex value, by a literal or by its bits.
type DissectRequest struct {
	Format fp.Format `json:"format"`
	Value  string    `json:"value,omitempty"`
	// Binary holds the parts' encodings in binary digits, and is then an edit of Value. Unlike a literal, it can tell
	// one NaN from another.
	Binary [2]string `json:"binary,omitzero" ts:"string[]"`
	// Real says that the value must be written without an imaginary part.
	Real bool `json:"real,omitempty"`
}

// Dissection is a complex value, taken apart.
type Dissection struct {
	Value lab.Complex `json:"value"`
	Parts [2]Anatomy  `json:"parts"`
	// RoundedFrom has the digits that were typed for each part, if the format does not hold just that number.
	RoundedFrom [2]string `json:"roundedFrom" ts:"string[]"`
	// Literal reads back to these bits. It keeps the digits of RoundedFrom, so that a wider format can use them.
	Literal string `json:"literal"`
}

// Anatomy is one value, taken apart. A finite one is Significand × 2^Exponent.
type Anatomy struct {
	Binary       string `json:"binary"` // the sign bit, ExponentBits of the exponent, and then the fraction
	ExponentBits int    `json:"exponentBits"`
	Kind         string `json:"kind"`  // "zero", "subnormal", "normal", "infinite" or "nan"
	Exact        string `json:"exact"` // every decimal digit
	Significand  string `json:"significand,omitempty"`
	Exponent     int    `json:"exponent"`
	Gap          string `json:"gap,omitempty"` // what the last bit is worth
	Below        string `json:"below"`         // the Binary of its neighbours; its own where there is none
	Above        string `json:"above"`
	Place        *Place `json:"place,omitempty"` // of a finite value
}

// Place is where a magnitude lies among a format's positive values, from 0 to 1 at the largest.
type Place struct {
	Linear      float64 `json:"linear"`
	Logarithmic float64 `json:"logarithmic"` // 0 at the smallest subnormal, and for zero
}

// Dissect takes a complex value apart.
func Dissect(request DissectRequest) (Dissection, error) {
	f := request.Format
	if err := numeral.CheckFormat(f); err != nil {
		return Dissection{}, err
	}
	parts, err := request.parts()
	if err != nil {
		return Dissection{}, err
	}
	d := Dissection{Value: lab.ComplexOf(f, parts[0], parts[1])}
	texts := [2]string{d.Value.Re.Text, d.Value.Im.Text}
	typed, _ := literal.Scan(request.Value)
	for i, part := range [2]literal.Part{typed.Re, typed.Im} {
		d.Parts[i] = anatomyOf(f, parts[i])
		// Digits that do not give these bits are those of a part that has been edited.
		if x, err := literal.Real(f, part.Digits()); request.Value != "" && err == nil && x == parts[i] {
			if texts[i] = part.Digits(); isRounded(f, part, x) {
				d.RoundedFrom[i] = part.Digits()
			}
		}
	}
	if d.Literal = numeral.Joined(texts[0], texts[1]); request.Real {
		d.Literal = texts[0]
	}
	return d, nil
}

// isRounded reports whether x, which a part rounds to, is another number than that part.
func isRounded(f fp.Format, part literal.Part, x uint64) bool {
	if _, loss, _ := part.Round(f); f.IsZero(x) || !f.IsFinite(x) {
		return loss != literal.Kept
	}
	typed, ok := new(big.Rat).SetString(part.Digits())
	return ok && typed.Cmp(rational(f, x)) != 0
}

func (r DissectRequest) parts() (parts [2]uint64, err error) {
	if r.Binary == [2]string{} {
		parts, _, err = numeral.ParseOperand(r.Format, "value", r.Value)
		return parts, err
	}
	for i, digits := range r.Binary {
		if parts[i], err = strconv.ParseUint(digits, 2, 64); err != nil || len(digits) != r.Format.Width() {
			return parts, fmt.Errorf("the %s part, %.70q, is not the %d binary digits of %v", numeral.PartNames[i], digits, r.Format.Width(), r.Format)
		}
	}
	return parts, nil
}

func anatomyOf(f fp.Format, x uint64) Anatomy {
	binary := func(x uint64) string { return fmt.Sprintf("%0*b", f.Width(), x) }
	neighbour := func(direction int64) string {
		// Without infinities the step past the largest value is to a NaN, from which there is no step back.
		if next := f.Next(x, direction); !f.IsNaN(next) {
			return binary(next)
		}
		return binary(x)
	}
	a := Anatomy{
		Binary: binary(x), ExponentBits: f.ExponentBits(), Kind: kindOf(f, x), Exact: f.ExactText(x),
		Below: neighbour(-1), Above: neighbour(1),
	}
	if f.IsFinite(x) {
		a.Exponent = max(f.Exponent(x), f.MinExponent())
		a.Significand = fp.F64.Text(math.Float64bits(math.Ldexp(f.Float64(x), -a.Exponent)))
		a.Gap = figure(f, gapAt(f, x))
		a.Place = new(placeOf(f, x))
	}
	return a
}

func kindOf(f fp.Format, x uint64) string {
	switch {
	case f.IsNaN(x):
		return "nan"
	case f.IsInf(x):
		return "infinite"
	case f.IsZero(x):
		return "zero"
	case f.IsSubnormal(x):
		return "subnormal"
	}
	return "normal"
}

// gapAt returns the worth of a finite value's last bit.
func gapAt(f fp.Format, x uint64) uint64 {
	return f.Scale(f.Eps(), max(f.Exponent(x), f.MinExponent()))
}

// figure writes a value for a sentence: in full if it has up to 8 bits, and else to three digits.
func figure(f fp.Format, x uint64) string {
	if f.Width() <= 8 {
		return f.ExactText(x)
	}
	return numeral.Brief(f, x)
}

func placeOf(f fp.Format, x uint64) Place {
	magnitude := cmp.Or(f.Abs(x), 1)
	least := math.Log2(f.Float64(1))
	return Place{
		Linear:      f.Float64(f.Abs(x)) / f.Float64(f.Max()),
		Logarithmic: (math.Log2(f.Float64(magnitude)) - least) / (math.Log2(f.Float64(f.Max())) - least),
	}
}
