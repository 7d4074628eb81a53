package lab

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

func pixelValues(scene Scene, x, y int) (a, b, c, d float64) {
	dividend, divisor, err := scene.Pixel(x, y)
	value := func(n Number) float64 { return fp.F64.Float64(must(fp.F64.Parse(must(n, err).Hex))) }
	return value(dividend.Re), value(dividend.Im), value(divisor.Re), value(divisor.Im)
}

func TestPixelsLieWhereTheAxesSay(t *testing.T) {
	for _, f := range []fp.Format{fp.F16, fp.F32, fp.F64} {
		scene := Scene{Format: f, Fixed: "3-2i", Viewport: Viewport{-4, 4, -6, 10}, Width: 8, Height: 16}
		for i := range 8 * 16 {
			x, y := i%8, i/8
			check := func(across, up float64) {
				if math.Floor(across) != float64(x-4) || math.Floor(up) != float64(9-y) {
					t.Fatalf("%+v: the pixel %d,%d is at %v, %v", scene, x, y, across, up)
				}
			}
			scene.View = Magnitudes
			a, b, c, d := pixelValues(scene, x, y)
			check(math.Logb(max(c, -c, d, -d)), math.Logb(max(a, -a, b, -b)))
			scene.View, scene.Vary = Parts, "dividend"
			a, b, c, d = pixelValues(scene, x, y)
			check(math.Logb(a), math.Logb(b))
			fixedDivisor := complex(c, d)
			scene.View, scene.Vary = Plane, "divisor"
			a, b, c, d = pixelValues(scene, x, y)
			if check(c, d); complex(a, b) != 3-2i || fixedDivisor != 3-2i {
				t.Fatalf("the fixed operands are %v and %v", complex(a, b), fixedDivisor)
			}
		}
	}
}

func TestAPixelsClassIsWhatExplainFinds(t *testing.T) {
	l := New(nil)
	for _, f := range fp.Formats() {
		scene := Scene{Format: f, Width: 12, Height: 9}
		m := must(l.Map(t.Context(), MapRequest{Scene: scene, Method: Method{Scheme: "naive"}}, nil))
		for i, cell := range m.Cells {
			dividend, divisor, _ := scene.Pixel(i%12, i/12)
			attempt := must(l.Explain(t.Context(), ExplainRequest{Format: f, Dividend: dividend.Text, Divisor: divisor.Text, Schemes: []string{"naive"}})).Schemes[0]
			if got := m.Legend[cell].Name; got != string(attempt.Class) || attempt.Class == Special {
				t.Fatalf("%v: pixel %d is %s, but explain finds %s", f, i, got, attempt.Class)
			}
		}
	}
}

func TestTheHomeViewportHoldsOnlyOrdinaryOperands(t *testing.T) {
	for _, f := range fp.Formats() {
		scene := Scene{Format: f, Width: maxSide, Height: 2}
		special := func() uint64 { return must(New(nil).Map(t.Context(), MapRequest{Scene: scene}, nil)).Legend[6].Count }
		if count := special(); count > 0 {
			t.Errorf("%v: %d pixels are special", f, count)
		}
		scene.Viewport = Viewport{2000, 2001, 0, 1}
		if count := special(); count != 2*maxSide {
			t.Errorf("%v: beyond the format, only %d pixels are special", f, count)
		}
	}
}

func TestCancellationShowsByPartAndNotNormwise(t *testing.T) {
	l, request := New(nil), MapRequest{Scene: Scene{Format: fp.F32, View: Plane, Width: 99, Height: 99}, Method: Method{Scheme: "smith"}}
	byPart := must(l.Map(t.Context(), request, nil))
	request.Normwise = true
	normwise := must(l.Map(t.Context(), request, nil))
	request.Scene.View = Magnitudes
	if ends := must(l.Map(t.Context(), request, nil)); byPart.Legend[2].Share < 0.01 || normwise.Summary != "no pixel fails" || ends.Legend[2].Share < 0.01 {
		t.Errorf("by part %s, and normwise %s; over the whole range, normwise %s", byPart.Summary, normwise.Summary, ends.Summary)
	}
}

func TestTicks(t *testing.T) {
	for _, row := range []struct {
		scene Scene
		want  string
	}{
		{Scene{Format: fp.F32}, "2−128@0.08 2−64@0.31 20@0.54 264@0.77 2128@1.00"},
		{Scene{Format: fp.F32, Viewport: Viewport{63.9, 64.1, 0, 1}}, "263.9@0.00 263.95@0.25 264@0.50 264.05@0.75 264.1@1.00"},
		{Scene{Format: fp.F32, View: Plane, Viewport: Viewport{-0.5, 3.5, 0, 1}}, "0@0.12 1@0.38 2@0.62 3@0.88"},
		{Scene{Format: fp.F64, View: Plane, Viewport: Viewport{-1.6e308, 1.6e308, 0, 1}}, "−1e+308@0.19 0@0.50 1e+308@0.81"},
		{Scene{Format: fp.F64, View: Plane, Viewport: Viewport{1, 1 + 0x1p-52, 0, 1}}, ""},
		{Scene{Format: fp.F64, View: Plane, Viewport: Viewport{0, 5e-324, 0, 1}}, ""},
	} {
		var ticks []string
		for _, tick := range must(row.scene.Layout()).X.Ticks {
			ticks = append(ticks, fmt.Sprintf("%s%s@%.2f", tick.Text, tick.Power, tick.At))
		}
		if got := strings.Join(ticks, " "); got != row.want {
			t.Errorf("%+v: got %s", row.scene.Viewport, got)
		}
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
