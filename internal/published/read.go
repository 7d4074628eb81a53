package published

import (
	"encoding/csv"
	"math"
	"math/big"
	"math/cmplx"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/functions"
	"github.com/argand/argand/internal/testenv"
)

type reader struct {
	*testing.T
	tables []*table
}

func tables(t *testing.T) []*table {
	r := reader{T: t}
	r.readGlibc()
	r.readReports()
	return r.tables
}

// readGlibc reads the GNU C Library's values, as "= function mode format args : results : flags". They are held to
// the catalogue's bounds, even where glibc expects itself to fail.
func (r *reader) readGlibc() {
	spelling := strings.NewReplacer("plus_infty", "inf", "minus_infty", "-inf", "LL", "")
	for line := range strings.Lines(r.file("data/glibc/tonearest.txt")) {
		sections := strings.SplitN(spelling.Replace(line), ":", 3)
		head := strings.Fields(sections[0])
		name, format := head[1], r.format(strings.Replace(head[3], "binary", "f", 1))
		next := row{
			source: strings.TrimSpace(line), args: r.numbers(head[4:]), want: r.numbers(strings.Fields(sections[1])),
			anyZeroSign: strings.Contains(sections[2], "ignore-zero-inf-sign"),
		}
		// The catalogue lacks C23's two other powers, but their rows can judge pow.
		switch name {
		case "powr":
			name, next.args[0] = "pow", math.Abs(next.args[0]) // it takes −0 for +0
		case "pown":
			if n, _ := new(big.Int).SetString(head[5], 10); n.BitLen()-int(n.TrailingZeroBits()) > format.Precision() {
				continue // the format cannot hold this exponent
			}
			name = "pow"
		}
		function, err := functions.Lookup(name, functions.Precise)
		if err != nil {
			r.Fatal(err)
		}
		next.steps = uint64(function.Bound.Steps)
		if name == "cpow" {
			// Its bound is normwise: a step for the rounding, and a term for the logarithm, which shows in a part that cancels.
			z, w, u := complex(next.args[0], next.args[1]), complex(next.args[2], next.args[3]), math.Ldexp(1, -format.Precision())
			next.steps, next.distance = 1, 256*u*u*cmplx.Abs(w*cmplx.Log(z))*math.Hypot(next.want[0], next.want[1])
		}
		r.add(function, format, next)
	}
}

// readReports reads inputs on which shipped libraries were reported wrong, often by one step or by the sign of a zero,
// so these must be right to the bit. It leaves out the rows that need flags, or a function that is not in the catalogue.
func (r *reader) readReports() {
	records, err := csv.NewReader(strings.NewReader(r.file("data/more-reports.csv"))).ReadAll()
	if err != nil {
		r.Fatal(err)
	}
	for _, record := range records[1:] {
		if function, err := functions.Lookup(record[0], functions.Precise); err == nil && record[2] == "" {
			r.add(function, r.format(record[1]), row{
				source: strings.Join(record[:6], ","), args: r.numbers(strings.Fields(record[3])), want: r.numbers(strings.Fields(record[4])),
			})
		}
	}
}

func (r *reader) add(function functions.Function, format fp.Format, next row) {
	i := slices.IndexFunc(r.tables, func(s *table) bool { return s.Name == function.Name && s.format == format })
	if i < 0 {
		i, r.tables = len(r.tables), append(r.tables, &table{Function: function, format: format})
	}
	r.tables[i].rows = append(r.tables[i].rows, next)
}

func (r *reader) file(name string) string {
	data, err := os.ReadFile(testenv.Shared(r, name))
	if err != nil {
		r.Fatal(err)
	}
	return string(data)
}

func (r *reader) format(name string) fp.Format {
	f, err := fp.ParseFormat(name)
	if err != nil {
		r.Fatal(err)
	}
	return f
}

func (r *reader) numbers(fields []string) []float64 {
	numbers := make([]float64, len(fields))
	for i, field := range fields {
		var err error
		if numbers[i], err = strconv.ParseFloat(field, 64); err != nil {
			r.Fatal(err)
		}
	}
	return numbers
}
