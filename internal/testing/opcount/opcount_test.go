package opcount

import (
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
)

func count(t *testing.T, function string, rows ...[]uint64) Count {
	t.Helper()
	got, err := Of(library.Builtin(), function, kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true}}, rows)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestCountOfStraightCode(t *testing.T) {
	got := count(t, "pair.FastSum", []uint64{fp.F32.FromFloat64(2), fp.F32.FromFloat64(1)})
	if want := (Count{Float: 3, Integer: 5, Barriers: 5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLanesThatDivergePayForBothSides(t *testing.T) {
	small, large := []uint64{fp.F32.FromFloat64(0.5)}, []uint64{fp.F32.FromFloat64(2)}
	first, second := count(t, "precise.Erf", small), count(t, "precise.Erf", large, large)
	// The two sides share only their guards, which are integer code.
	if both := count(t, "precise.Erf", small, large); first.Float == 0 || second.Float == 0 || both.Float != first.Float+second.Float {
		t.Errorf("%+v and %+v together give %+v", first, second, both)
	}
}
