package lab

import (
	"testing"

	"github.com/argand/argand/core/fp"
)

func TestATraceShowsTheRoundingThatItsShortestDecimalsHide(t *testing.T) {
	// The f32 nearest to e^0.000001 = 1.0000010000005 is 1 + 2^−20 = 1.00000095367431640625.
	request := ExplainRequest{Subject: Subject{Text: "exp(x) - 1", Real: []string{"x"}}, Format: fp.F32, Arguments: map[string]string{"x": "1e-6"}}
	steps := must(New(nil).Explain(t.Context(), request)).Schemes[0].Trace
	if finer := steps[0].Finer; finer == nil || *finer != (Finer{"1.00000095367", "1.000001"}) {
		t.Errorf("exp(x) is written as %v", finer)
	}
	if last := steps[1]; last.Values != "1.00000095367 - 1" || last.Finer != nil {
		t.Errorf("the difference is written as %s, %v", last.Values, last.Finer)
	}
}
