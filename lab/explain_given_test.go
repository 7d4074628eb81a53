package lab

import (
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

func TestAGivenResultIsJudged(t *testing.T) {
	// (3 + 4i)/2 is 1.5 + 2i, and the last bit of 1.5 is worth 2^−23.
	e := must(New(nil).Explain(t.Context(), ExplainRequest{Format: fp.F32, Dividend: "3+4i", Divisor: "2", Given: "0x1.80002p0+2i"}))
	if g := e.Given; g.Class != Wrong || g.Steps != 16 || g.Re.Wrong == "" || g.Im.Wrong != "" || len(g.Trace) != 0 {
		t.Errorf("got %+v", g)
	}
	for _, test := range [][3]string{{"sin", "1+2i", "is complex"}, {"sincos", "1", "has two"}, {"sin", "one", "the given result"}} {
		request := ExplainRequest{Subject: Subject{Text: test[0]}, Format: fp.F32, Arguments: map[string]string{"x": "0"}, Given: test[1]}
		if _, err := New(nil).Explain(t.Context(), request); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%s for %s: got %v", test[1], test[0], err)
		}
	}
}
