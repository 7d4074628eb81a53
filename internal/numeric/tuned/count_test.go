package tuned

import (
	"testing"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/opcount"
)

// TestOperationCounts keeps each stage from growing. It counts the code as it is emitted, before a driver merges any.
// Barriers, comparisons and selects count as integer operations; reciprocals, conversions and branches are left out.
//
//	stage          takes                         float + integer   with an unfused fma   left undecided, in a million
//	moderate       parts zero or within 2^±32    59 + 100          144 + 170             91, within 2^±20 with zero parts
//	rescaled       any finite operands           66 + 265          150 + 335             44, on any finite bits
//	soft.Quotient  everything                    0 + 567           the same              none
//
// Next to a tie, soft.Quotient takes 1,085. Zero parts and representable quotients stay in the first stage. Exact ties,
// which are common over a divisor such as 1 + i, go through all three. This prints the table's figures:
//
//	ARGAND_LONG=1 go test ./internal/numeric/tuned -v -run 'Counts|Decide'
func TestOperationCounts(t *testing.T) {
	// The first stage decides all of these, so on them the whole kernel costs just that stage and its guards.
	sparse, anyBits := within(20, 200), cases.Random(f32, 1, 200)
	for _, test := range []struct {
		stage                  string
		divisions              []cases.Division
		unfused                bool
		mostFloat, mostInteger int
	}{
		{quotientKernel, sparse, false, 62, 105},
		{"tuned.rescaled", anyBits, false, 70, 275},
		{quotientKernel, sparse, true, 150, 180},
		{"tuned.rescaled", anyBits, true, 160, 350},
		{"divide.Exact", []cases.Division{division(1.5, 2.25, 3.125, 4.75)}, false, 0, 650},
		{"divide.Exact", sparse, false, 0, 1150}, // one of them is near enough to a tie for soft.settle
	} {
		var rows [][]uint64
		for _, z := range test.divisions {
			rows = append(rows, z[:])
		}
		target := kernel.Target{Format: f32, Arithmetic: kernel.Arithmetic{Hardware: true, UnfusedFMA: test.unfused}}
		got, err := opcount.Of(library.Builtin(), test.stage, target, rows)
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s, with an unfused fma %v: %d in all: %+v", test.stage, test.unfused, got.Total(), got)
		if got.Float > test.mostFloat || got.Integer > test.mostInteger {
			t.Errorf("that has grown past %d float and %d integer operations", test.mostFloat, test.mostInteger)
		}
	}
}
