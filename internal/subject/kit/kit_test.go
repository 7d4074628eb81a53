package kit

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/formula"
)

func find(t *testing.T, text string, reals ...string) *formula.Formula {
	t.Helper()
	f, err := formula.Find(text, subject.Precise, formula.Options{Real: reals})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

type row = [8]uint64

func distinct(columns [][]uint64) map[row]bool {
	rows := map[row]bool{}
	for i := range columns[0] {
		var r row
		for j := range columns {
			r[j] = columns[j][i]
		}
		rows[r] = true
	}
	return rows
}

func TestEverySubjectInEveryFormat(t *testing.T) {
	const count = 240 // fewer than the values of any format
	subjects := []*formula.Formula{find(t, "a*d - b*c^x", "a", "c", "x"), find(t, "x < 1e-5 ? 1e999 : x", "x")}
	for _, function := range subject.All(subject.Precise) {
		if len(function.Params) > 0 {
			subjects = append(subjects, formula.Of(function))
		}
	}
	for _, f := range subjects {
		for _, format := range fp.Formats() {
			columns := Arguments(f, format, 0, count)
			if got := len(distinct(columns)); got != count || len(columns[0]) != count {
				t.Errorf("%s in %v has %d distinct rows of %d, want %d", f.Text, format, got, len(columns[0]), count)
			}
			for _, v := range f.Variables {
				width := FormatOf(f, format).Width()
				if v.Kind == subject.Integer {
					width = 32
				}
				if slices.Max(slices.Concat(columns[:v.Kind.Scalars()]...))>>width != 0 {
					t.Errorf("%s in %v: %s has more than %d bits", f.Text, format, v.Name, width)
				}
				columns = columns[v.Kind.Scalars():]
			}
		}
	}
	if columns := Arguments(find(t, "nan"), fp.F64, 0, 3); len(columns) != 0 {
		t.Errorf("a function of nothing has the columns %v", columns)
	}
}

func TestTheSmallestFormatsHaveCasesToo(t *testing.T) {
	for _, name := range []string{"e2m1", "e2m1fn", "e3m1", "e2m23", "e8m1", "e4m3fnuz"} {
		format, _ := fp.ParseFormat(name)
		for _, function := range subject.All(subject.Precise) {
			if len(function.Params) == 0 || function.Params[0].Kind == subject.Integer || function.Params[0].F32 {
				continue
			}
			if column := Arguments(formula.Of(function), format, 0, 100)[0]; len(column) != 100 || slices.Max(column)>>format.Width() != 0 {
				t.Errorf("%s in %v has the cases %#x", function.Name, format, column)
			}
		}
	}
}

func TestRowsRepeatOnlyOnceAllAreTaken(t *testing.T) {
	const values = 255 // the two NaNs count as one
	column := Arguments(find(t, "sin"), fp.E4M3, 0, 1000)[0]
	if got := len(distinct([][]uint64{column[:values]})); got != values || len(column) != 1000 {
		t.Errorf("the first %d of %d rows have %d values", values, len(column), got)
	}
}

// The digest holds the rows to be the same on every machine that runs the tests.
func TestTheSeedDecidesTheRows(t *testing.T) {
	digest := crc32.NewIEEE()
	for _, name := range []string{"clog1p", "cpow", "fma", "ldexp"} {
		f := find(t, name)
		all, stream := Arguments(f, fp.F64, 1, 2000), NewStream(f, fp.F64, 1, 150)
		if batches := slices.Concat(stream.Next(100)[0], stream.Next(100)[0]); !slices.Equal(batches, all[0][:150]) {
			t.Errorf("%s: 150 rows in batches are not the first of 2000", name)
		}
		if slices.Equal(all[0][:150], Arguments(f, fp.F64, 2, 150)[0]) {
			t.Errorf("%s: another seed gives the same rows", name)
		}
		fmt.Fprint(digest, all)
	}
	if got := digest.Sum32(); got != 0x40ed0d38 {
		t.Errorf("the digest is %#x", got)
	}
}

func TestAFewHundredRowsHaveEveryKind(t *testing.T) {
	f := fp.F64
	columns := Arguments(find(t, "clog1p"), f, 0, 510)
	rows := distinct(columns)
	for _, x := range cases.Specials(f) {
		for _, y := range cases.Specials(f) {
			if !rows[row{x, y}] {
				t.Errorf("(%s, %s) is missing", f.Text(x), f.Text(y))
			}
		}
	}
	within := func(x, low, high float64) bool { return low < math.Abs(x) && math.Abs(x) < high }
	for what, is := range map[string]func(x, y float64) bool{
		"NumPy's failure":        func(x, y float64) bool { return x == 1e-18 && y == 1e-18 },
		"the underside of a cut": func(x, y float64) bool { return x == -2 && y == 0 && math.Signbit(y) },
		"the unit circle":        func(x, y float64) bool { return within(y, 1e-6, 0.99) && math.Abs(math.Hypot(x, y)-1) < 1e-15 },
		"the circle about −1":    func(x, y float64) bool { return within(y, 1e-6, 0.99) && math.Abs(math.Hypot(1+x, y)-1) < 1e-15 },
		"beside i":               func(x, y float64) bool { return within(x, 1e-20, 1e-3) && within(math.Abs(y)-1, 0, 1e-3) },
		"squares that overflow": func(x, y float64) bool {
			return within(x, 0x1p510, 0x1p513) && within(y, 0x1p450, 0x1p513)
		},
		"an overflow of exp alone": func(x, y float64) bool { return x > 709.79 && x+math.Log(math.Abs(math.Cos(y))) < 709.78 },
		"a pole of tan":            func(x, _ float64) bool { return within(x, 2, 1e9) && math.Abs(math.Cos(x)) < 1e-9 },
		"a half number":            func(x, _ float64) bool { return within(x, 3, 1e9) && math.Abs(math.Mod(x, 1)) == 0.5 },
	} {
		found := false
		for r := range rows {
			found = found || is(f.Float64(r[0]), f.Float64(r[1]))
		}
		if !found {
			t.Errorf("no row has %s", what)
		}
	}
}
