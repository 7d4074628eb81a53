package bench

import (
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/opcount"
)

// TestOperationCounts keeps the precise functions from growing. It counts the operations of one f32 element on a GPU whose
// fma is fused. Lanes that diverge pay for both sides of a branch, so it takes in every branch that the first thousand of
// the benchmark's arguments reach. With -v it prints these counts, where "slow" is reciprocals, roundings and conversions:
//
//	       float  integer  of those, barriers  slow  branches  in all
//	sin       29       31                  13     1         2      63
//	exp       13       14                   5     1         2      30
//	log       14       14                   4     3         1      32
//	erf       27       22                   2     1         3      53
//	log1p     18       27                   8     4         1      50
func TestOperationCounts(t *testing.T) {
	for _, test := range []struct {
		name                   string
		mostInteger, mostInAll int
	}{
		{"sin", 32, 65},
		{"exp", 15, 32},
		{"log", 16, 35},
		{"erf", 22, 55},
		{"log1p", 29, 53},
	} {
		function, err := subject.Lookup(test.name, subject.Precise)
		if err != nil {
			t.Fatal(err)
		}
		w := functionWorkload(function, fp.F32, false)
		var rows [][]uint64
		for _, x := range w.operands[0].Unpack(w.samples[0])[0][:1000] {
			rows = append(rows, []uint64{x})
		}
		target := gputest.PlanFor(trust.Verdict{FusedFMA: true}, function, fp.F32).Target()
		got, err := opcount.Of(library.Builtin(), function.Kernel, target, rows)
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%-5s %3d in all: %+v", test.name, got.Total(), got)
		if got.Integer > test.mostInteger || got.Total() > test.mostInAll {
			t.Errorf("that has grown past %d integer operations, or %d in all", test.mostInteger, test.mostInAll)
		}
	}
}
