package spot

import (
	"math/rand/v2"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/cases"
)

// mild values are far from the ends of every format, from whole and half numbers, and from the multiples of π/2.
var mild = [...]float64{0.31, 0.73, 1.19, 2.3, -0.43, -0.87, -1.87, 2.71}

// mildRows has each pair of mild values in its first two columns, every 64 rows.
func mildRows(types []kernel.Type, rows int) [][]uint64 {
	columns := make([][]uint64, len(types))
	for i, t := range types {
		columns[i] = make([]uint64, rows)
		for row := range rows {
			columns[i][row] = valueOf(t, mild[(row+i*(row/len(mild)+i))%len(mild)])
		}
	}
	return columns
}

func valueOf(t kernel.Type, x float64) uint64 {
	switch {
	case t.IsFloat():
		return t.Format().FromFloat64(x)
	case t == kernel.Bool:
		return kernel.BoolBits(x > 0)
	}
	return uint64(uint32(int32(x)))
}

// Rows returns a column for each type. The first row counts from 1. In the others, by turns, the first column has each
// special value; all are moderate; any may be at an edge; and four floats are a quotient that is hard to round.
func Rows(types []kernel.Type, rows int) [][]uint64 {
	columns := make([][]uint64, len(types))
	for i, t := range types {
		if t.IsFloat() {
			columns[i] = floats(t, i, len(types) == 4, rows)
		} else {
			columns[i] = integers(t, i, rows)
		}
		columns[i][0] = valueOf(t, float64(i+1))
	}
	return columns
}

func floats(t kernel.Type, column int, isDivision bool, rows int) []uint64 {
	f := t.Format()
	source, specials, values := cases.NewSource(f, uint64(column)), cases.Specials(f), make([]uint64, rows)
	var built []cases.Division
	if isDivision {
		built = cases.Built(f, 1, rows/4+1)
	}
	for row := range values {
		switch turn := row % 4; {
		case turn == 0 && column == 0:
			values[row] = specials[row/4%len(specials)]
		case turn == 3 && isDivision:
			values[row] = built[row/4][column]
		case turn == 1:
			values[row] = source.Near(0, 2)
		case turn == 3:
			values[row] = source.Near(0, 8)
		default:
			values[row] = source.Value()
		}
	}
	return values
}

// integers have every length, and the signed ones either sign.
func integers(t kernel.Type, column, rows int) []uint64 {
	random, values := rand.New(rand.NewPCG(1, uint64(column))), make([]uint64, rows)
	for row := range values {
		switch bits := random.Uint64(); {
		case t == kernel.Bool:
			values[row] = bits & 1
		case t == kernel.I32:
			values[row] = uint64(uint32(int32(bits) >> random.IntN(32)))
		case t.IsWide():
			values[row] = bits >> random.IntN(64)
		default:
			values[row] = bits >> (32 + random.IntN(32))
		}
	}
	return values
}
