package cases

import (
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
)

// A Division is the operands a, b, c and d of (a + bi) / (c + di).
type Division = [4]uint64

// Command returns the command line that explains a division, for a failing test to print.
func Command(f fp.Format, z Division) string {
	return fmt.Sprintf("argand explain --format %v '(%s,%s)' '(%s,%s)'", f, f.Hex(z[0]), f.Hex(z[1]), f.Hex(z[2]), f.Hex(z[3]))
}

// Columns turns divisions into the four columns a, b, c and d.
func Columns(divisions []Division) [][]uint64 {
	columns := make([][]uint64, 4)
	for i := range columns {
		columns[i] = make([]uint64, len(divisions))
		for row, z := range divisions {
			columns[i][row] = z[i]
		}
	}
	return columns
}

// Divisions returns every kind at once: the 28,561 Special ones, the Hard ones, n/10 Built and n Random.
func Divisions(f fp.Format, seed uint64, n int) []Division {
	return slices.Concat(Special(f), Hard(f), Built(f, seed, n/10), Random(f, seed, n))
}

// Special returns every choice of four Specials.
func Special(f fp.Format) []Division { return everyChoice(Specials(f)) }

// Hard returns every choice of four among seven magnitudes at which squares and ratios leave the range, with the sign
// of b flipped in every other one.
func Hard(f fp.Format) []Division {
	third := f.FromFloat64(4.0 / 3)
	divisions := everyChoice([]uint64{
		3, f.MinNormal() + 1, f.Scale(third, f.MinExponent()*2/3), third,
		f.Scale(third, f.MaxExponent()*2/3), f.Scale(f.FromFloat64(1), f.MaxExponent()), f.Max(),
	})
	for i := 0; i < len(divisions); i += 2 {
		divisions[i][1] = f.Neg(divisions[i][1])
	}
	return divisions
}

func everyChoice(values []uint64) []Division {
	n := len(values)
	divisions := make([]Division, n*n*n*n)
	for i := range divisions {
		divisions[i] = Division{values[i/n/n/n], values[i/n/n%n], values[i/n%n], values[i%n]}
	}
	return divisions
}

// Random returns n divisions of random bit patterns.
func Random(f fp.Format, seed uint64, n int) []Division {
	s := NewSource(f, seed)
	divisions := make([]Division, n)
	for i := range divisions {
		divisions[i] = Division{s.Bits(), s.Bits(), s.Bits(), s.Bits()}
	}
	return divisions
}

// A Kind is a way to build divisions that are hard to round. In the narrow formats, whose range is short, some of
// them miss their aim.
type Kind struct {
	Name  string
	build func(*Source) Division
}

// Kinds returns all of them.
func Kinds() []Kind {
	return []Kind{
		{"ties", (*Source).tie},
		{"near-ties", (*Source).nearTie},
		{"ties broken from afar", (*Source).brokenTie},
		{"cancellation", (*Source).cancellation},
		{"subnormal results", (*Source).subnormalResult},
		{"edge of overflow", (*Source).edgeOfOverflow},
		{"parts far apart", (*Source).farApart},
		{"moderate", (*Source).moderate},
	}
}

// Divisions returns n divisions of this kind, with the hard part real or imaginary, and of either sign.
func (k Kind) Divisions(f fp.Format, seed uint64, n int) []Division {
	s := NewSource(f, seed)
	divisions := make([]Division, n)
	for i := range divisions {
		z := k.build(s)
		z[0], z[1] = s.turned(z[0], z[1])
		z[2], z[3] = s.turned(z[2], z[3])
		divisions[i] = z
	}
	return divisions
}

// Built returns n divisions, taking the Kinds in turn.
func Built(f fp.Format, seed uint64, n int) []Division {
	kinds := Kinds()
	divisions := make([]Division, n)
	for first, kind := range kinds {
		for i, z := range kind.Divisions(f, seed, (n-first+len(kinds)-1)/len(kinds)) {
			divisions[first+i*len(kinds)] = z
		}
	}
	return divisions
}

// turned multiplies an operand by a random power of i.
func (s *Source) turned(re, im uint64) (uint64, uint64) {
	for range s.random.IntN(4) {
		re, im = s.f.Neg(im), re
	}
	return re, im
}
