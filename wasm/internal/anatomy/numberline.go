package anatomy

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
)

// NumberLine describes a format's positive values. Those of more than 8 bits are written to three digits.
type NumberLine struct {
	Format        fp.Format `json:"format"`
	Width         int       `json:"width"`
	ExponentBits  int       `json:"exponentBits"`
	FractionBits  int       `json:"fractionBits"`
	Count         uint64    `json:"count,string"`    // of the positive finite values
	BelowOne      uint64    `json:"belowOne,string"` // how many of them are
	BelowOneShare float64   `json:"belowOneShare"`
	Smallest      string    `json:"smallest"`
	LeastNormal   string    `json:"leastNormal"`
	Largest       string    `json:"largest"`
	GapAtOne      string    `json:"gapAtOne"`
	GapAtLargest  string    `json:"gapAtLargest"`
	// The values from LeastRoot to LargestRoot have a normal square. SquareShare is their share of all.
	LeastRoot   string  `json:"leastRoot"`
	LargestRoot string  `json:"largestRoot"`
	SquareShare float64 `json:"squareShare"`
	// Values lists zero and every positive finite value of a format of up to 11 bits, in order. It is empty for the others.
	Values []Anatomy `json:"values"`
}

const listedWidth = 11

// NumberLineOf describes a format.
func NumberLineOf(f fp.Format) (NumberLine, error) {
	if err := numeral.CheckFormat(f); err != nil {
		return NumberLine{}, err
	}
	// Positive values are in the order of their encodings, so an encoding is also a count.
	one := f.FromFloat64(1)
	leastRoot := firstValue(f, func(x uint64) bool { return f.Mul(x, x) >= f.MinNormal() })
	largestRoot := firstValue(f, func(x uint64) bool { return f.Overflows(f.Float64(x) * f.Float64(x)) }) - 1
	line := NumberLine{
		Format: f, Width: f.Width(), ExponentBits: f.ExponentBits(), FractionBits: f.Precision() - 1,
		Count: f.Max(), BelowOne: one - 1, BelowOneShare: float64(one-1) / float64(f.Max()),
		Smallest: figure(f, 1), LeastNormal: figure(f, f.MinNormal()), Largest: figure(f, f.Max()),
		GapAtOne: figure(f, f.Eps()), GapAtLargest: figure(f, gapAt(f, f.Max())),
		LeastRoot: figure(f, leastRoot), LargestRoot: figure(f, largestRoot),
		SquareShare: float64(largestRoot-leastRoot+1) / float64(f.Max()),
		Values:      []Anatomy{},
	}
	if f.Width() <= listedWidth {
		for x := range f.Max() + 1 {
			line.Values = append(line.Values, anatomyOf(f, x))
		}
	}
	return line, nil
}

// firstValue returns the least positive value that passes a test, which every larger one must pass too.
func firstValue(f fp.Format, passes func(x uint64) bool) uint64 {
	low, high := uint64(1), f.Max()
	for low < high {
		if middle := low + (high-low)/2; passes(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}
