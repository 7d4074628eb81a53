package lab

import (
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/view/scene"
)

func TestAPixelsClassIsWhatExplainFinds(t *testing.T) {
	l := New(nil)
	for _, f := range fp.Formats() {
		s := scene.Scene{Format: f, Width: 12, Height: 9}
		m := must(l.Map(t.Context(), MapRequest{Scene: s, Method: Method{Scheme: "naive"}}, nil))
		for i, cell := range m.Cells {
			z := must(s.Pixel(i%12, i/12))
			dividend, divisor := ComplexOf(f, z[0], z[1]), ComplexOf(f, z[2], z[3])
			attempt := must(l.Explain(t.Context(), ExplainRequest{Format: f, Dividend: dividend.Text, Divisor: divisor.Text, Schemes: []string{"naive"}})).Schemes[0]
			if got := m.Legend[cell].Name; got != string(attempt.Class) || attempt.Class == Special {
				t.Fatalf("%v: pixel %d is %s, but explain finds %s", f, i, got, attempt.Class)
			}
		}
	}
}

func TestTheHomeViewportHoldsOnlyOrdinaryOperands(t *testing.T) {
	for _, f := range fp.Formats() {
		s := scene.Scene{Format: f, Width: 4096, Height: 2}
		special := func() uint64 { return must(New(nil).Map(t.Context(), MapRequest{Scene: s}, nil)).Legend[6].Count }
		if count := special(); count > 0 {
			t.Errorf("%v: %d pixels are special", f, count)
		}
		s.Viewport = scene.Viewport{Left: 2000, Right: 2001, Top: 1}
		if count := special(); count != 2*4096 {
			t.Errorf("%v: beyond the format, only %d pixels are special", f, count)
		}
	}
}

func TestCancellationShowsByPartAndNotNormwise(t *testing.T) {
	l, request := New(nil), MapRequest{Scene: scene.Scene{Format: fp.F32, View: scene.Plane, Width: 99, Height: 99}, Method: Method{Scheme: "smith"}}
	byPart := must(l.Map(t.Context(), request, nil))
	request.Normwise = true
	normwise := must(l.Map(t.Context(), request, nil))
	request.Scene.View = scene.Magnitudes
	if ends := must(l.Map(t.Context(), request, nil)); byPart.Legend[2].Share < 0.01 || normwise.Summary != "no pixel fails" || ends.Legend[2].Share < 0.01 {
		t.Errorf("by part %s, and normwise %s; over the whole range, normwise %s", byPart.Summary, normwise.Summary, ends.Summary)
	}
}

func TestDivideChecksItsColumns(t *testing.T) {
	one := []uint64{0x38}
	for want, operands := range map[string]Operands{"column d has 0 values": {one, one, one, nil}, "not an encoding of e4m3": {one, []uint64{256}, one, one}} {
		if _, err := New(nil).Divide(t.Context(), DivideRequest{Format: fp.E4M3, Operands: operands}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}
