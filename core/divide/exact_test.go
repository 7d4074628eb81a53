package divide_test

import (
	"encoding/csv"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
	"github.com/argand/argand/internal/truth/oracle"
)

var exactRoutes = [3]string{"ExactBits", "the integer code", "Exact"}

// exactByEveryRoute returns the quotient from ExactBits, from the kernel code that becomes WGSL, and, in the formats
// that Go has, from compiled Exact.
func exactByEveryRoute(f fp.Format, z cases.Division) [][2]uint64 {
	re, im := divide.ExactBits(f, z[0], z[1], z[2], z[3])
	if f == fp.F64 {
		x, y := soft.Quotient(soft.Format(f), z[0], z[1], z[2], z[3])
		return [][2]uint64{{re, im}, {x, y}, exactOnFloats[float64](z)}
	}
	x, y := soft.Quotient(soft.Format(f), uint32(z[0]), uint32(z[1]), uint32(z[2]), uint32(z[3]))
	results := [][2]uint64{{re, im}, {uint64(x), uint64(y)}}
	if f == fp.F32 {
		results = append(results, exactOnFloats[float32](z))
	}
	return results
}

func exactOnFloats[T fp.Float](z cases.Division) [2]uint64 {
	re, im := divide.Exact(fp.FromBits[T](z[0]), fp.FromBits[T](z[1]), fp.FromBits[T](z[2]), fp.FromBits[T](z[3]))
	return [2]uint64{fp.Bits(re), fp.Bits(im)}
}

// requireExact compares bits, so the sign of an e4m3 overflow counts too.
func requireExact(t *testing.T, f fp.Format, z cases.Division, re, im uint64) {
	for route, got := range exactByEveryRoute(f, z) {
		if got != [2]uint64{re, im} {
			t.Helper()
			t.Fatalf("%s gives %#x (%s, %s), want %#x (%s, %s); see: %s", exactRoutes[route], got, f.Hex(got[0]), f.Hex(got[1]),
				[2]uint64{re, im}, f.Hex(re), f.Hex(im), cases.Command(f, z))
		}
	}
}

func TestExactEqualsTheOracle(t *testing.T) {
	for _, f := range fp.Formats() {
		check := func(name string, divisions []cases.Division) {
			t.Run(f.String()+"/"+name, func(t *testing.T) {
				for _, z := range divisions {
					re, im := oracle.Quotient(f, z[0], z[1], z[2], z[3])
					requireExact(t, f, z, re, im)
				}
			})
		}
		check("special", cases.Special(f))
		check("hard", cases.Hard(f))
		check("random", cases.Random(f, 1, testenv.Count(100_000)))
		for _, kind := range cases.Kinds() {
			check(kind.Name, kind.Divisions(f, 1, testenv.Count(10_000)))
		}
	}
}

func parseExactRow(t *testing.T, f fp.Format, texts []string) (z cases.Division, re, im uint64) {
	t.Helper()
	var row [6]uint64
	for i, text := range texts {
		var err error
		if row[i], err = f.Parse(text); err != nil {
			t.Fatal(err)
		}
	}
	return cases.Division(row[:4]), row[4], row[5]
}

func TestExactOnCasesWorkedByHand(t *testing.T) {
	for _, test := range []struct {
		why    string
		format fp.Format
		row    string // a b c d re im
	}{
		{"two negative zeros sum to −0", fp.F32, "-0 -0 1 1 -0 0"},
		{"cancellation gives +0", fp.F64, "-3 -3 1 1 -3 0"},
		{"an underflow keeps its sign", fp.F32, "-0x1p-149 0x1p-149 0x1p100 0 -0 0"},
		{"a tie goes down to even", fp.F32, "1 0x1p-24 0.5 0.5 1 -0x1.fffffep-1"},
		{"a tie goes up to even", fp.F32, "1 0x3p-24 0.5 0.5 0x1.000004p0 -0x1.fffffap-1"},
		{"a subnormal tie goes up to even", fp.F64, "0x3p-75 0 0x1p1000 0 0x1p-1073 0"},
		{"a square 2^4000 below the other breaks that tie", fp.F64, "0x3p-75 0 0x1p1000 0x1p-1074 0x1p-1074 -0"},
		{"the tie above the largest value overflows", fp.F16, "65504 16 0.5 0.5 inf -65472"},
		{"in e4m3 that tie stays finite", fp.E4M3, "448 16 0.5 0.5 448 -448"},
		{"an overflow in e4m3 keeps its sign", fp.E4M3, "448 -448 0.5 0 inf -inf"},
		{"a zero divisor lends its real part's sign", fp.F32, "1 -2 -0 0 -inf inf"},
		{"a zero part over zero is NaN", fp.F32, "1 0 0 0 inf nan"},
		{"an infinite dividend outranks its NaN", fp.F64, "inf nan 1 2 inf -inf"},
		{"an infinite divisor gives zeros, though a + b overflows", fp.F16, "65504 65504 inf inf 0 0"},
		{"infinity over infinity", fp.BF16, "inf 1 1 inf nan nan"},
	} {
		t.Run(test.why, func(t *testing.T) {
			z, re, im := parseExactRow(t, test.format, strings.Fields(test.row))
			requireExact(t, test.format, z, re, im)
		})
	}
}

func readSharedRows(t *testing.T, name string) [][]string {
	t.Helper()
	file, err := os.Open(testenv.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

// The cases are figure 6 of Baudin and Smith, "A Robust Complex Division in Scilab", read from ../shared.
func TestExactOnBaudinAndSmithsCases(t *testing.T) {
	rows := readSharedRows(t, "data/baudin-smith.csv")
	if len(rows) != 10 {
		t.Fatalf("read %d cases, want 10", len(rows))
	}
	for _, row := range rows {
		z, re, im := parseExactRow(t, fp.F64, row)
		requireExact(t, fp.F64, z, re, im)
	}
}

// The reports, read from ../shared, do not judge the sign of a zero.
func TestExactWhereLibrariesWereReportedWrong(t *testing.T) {
	rows := slices.DeleteFunc(readSharedRows(t, "data/reports.csv"), func(row []string) bool { return row[0] != "cdiv" })
	if len(rows) == 0 {
		t.Fatal("no report is about cdiv")
	}
	for _, row := range rows {
		f, err := fp.ParseFormat(row[1])
		if err != nil {
			t.Fatal(err)
		}
		z, re, im := parseExactRow(t, f, strings.Fields(row[2]+" "+row[3]))
		for route, got := range exactByEveryRoute(f, z) {
			if !f.Equal(got[0], re) || !f.Equal(got[1], im) {
				t.Errorf("%s gives (%s, %s), want %s (%s); see: %s", exactRoutes[route], f.Hex(got[0]), f.Hex(got[1]), row[3], row[4],
					cases.Command(f, z))
			}
		}
	}
}

func BenchmarkExactBits(b *testing.B) {
	for _, f := range fp.Formats() {
		divisions := cases.Random(f, 1, 1<<14)
		b.Run(f.String(), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				z := &divisions[i%(1<<14)]
				divide.ExactBits(f, z[0], z[1], z[2], z[3])
			}
		})
	}
}
