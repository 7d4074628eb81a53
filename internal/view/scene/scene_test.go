package scene

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

func pixelValues(t *testing.T, scene Scene, x, y int) (a, b, c, d float64) {
	z, err := scene.Pixel(x, y)
	if err != nil {
		t.Fatal(err)
	}
	value := scene.Format.Float64
	return value(z[0]), value(z[1]), value(z[2]), value(z[3])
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
			a, b, c, d := pixelValues(t, scene, x, y)
			check(math.Logb(max(c, -c, d, -d)), math.Logb(max(a, -a, b, -b)))
			scene.View, scene.Vary = Parts, "dividend"
			a, b, c, d = pixelValues(t, scene, x, y)
			check(math.Logb(a), math.Logb(b))
			fixedDivisor := complex(c, d)
			scene.View, scene.Vary = Plane, "divisor"
			a, b, c, d = pixelValues(t, scene, x, y)
			if check(c, d); complex(a, b) != 3-2i || fixedDivisor != 3-2i {
				t.Fatalf("the fixed operands are %v and %v", complex(a, b), fixedDivisor)
			}
		}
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
		{Scene{Format: fp.F64, View: Plane, Viewport: Viewport{-1.6e308, 1.6e308, 0, 1}}, "−10@0.19 0@0.50 10@0.81"},
		{Scene{Format: fp.F64, View: Plane, Viewport: Viewport{1, 1 + 0x1p-52, 0, 1}}, "0@0.00 5@0.23 10@0.45 15@0.68 20@0.90"},
		{Scene{Format: fp.F64, View: Plane, Viewport: Viewport{0, 5e-324, 0, 1}}, "0@0.00 1@0.20 2@0.40 3@0.61 4@0.81"},
	} {
		var ticks []string
		layout, err := row.scene.Layout()
		if err != nil {
			t.Fatal(err)
		}
		for _, tick := range layout.X.Ticks {
			ticks = append(ticks, fmt.Sprintf("%s%s@%.2f", tick.Text, tick.Power, tick.At))
		}
		if got := strings.Join(ticks, " "); got != row.want {
			t.Errorf("%+v: got %s", row.scene.Viewport, got)
		}
	}
}
