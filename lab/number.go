package lab

import (
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
)

// Number is one value of a format, written three ways.
type Number struct {
	Text string `json:"text"` // the shortest decimal that reads back to the same bits; of up to 8 bits, the exact one
	Hex  string `json:"hex"`  // -0x1.8p-03
	Bits string `json:"bits"` // the encoding, as 0x3f800000
}

// Complex is a complex value of a format. Text and Hex read back to the same bits. The result of a real subject has
// an Im of zero, which they leave out. Two real results are Re and Im, with a comma between in Text and Hex.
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
	return Number{numeral.Decimal(f, x), f.Hex(x), fmt.Sprintf("0x%0*x", (f.Width()+3)/4, x)}
}

// ComplexOf writes the complex value whose parts have these encodings, as a result does. Its Text or Hex can be the
// operand of a request.
func ComplexOf(f fp.Format, re, im uint64) Complex {
	x, y := numberOf(f, re), numberOf(f, im)
	return Complex{numeral.Joined(x.Text, y.Text), numeral.Joined(x.Hex, y.Hex), x, y}
}

// valueOf is ComplexOf for one part or two. A real value has no imaginary part in its Text and Hex.
func valueOf(f fp.Format, parts []uint64) Complex {
	if len(parts) == 2 {
		return ComplexOf(f, parts[0], parts[1])
	}
	x := numberOf(f, parts[0])
	return Complex{x.Text, x.Hex, x, numberOf(f, 0)}
}
