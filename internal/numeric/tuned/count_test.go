package tuned

import (
	"testing"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/opcount"
)

// With -v, this prints the counts of docs/performance.md.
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
