package picture

import (
	"bytes"
	"context"
	"errors"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/labtest"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

// valueOf reads the lab's text of a number back.
func valueOf(z lab.Complex) complex128 {
	return complex(fp.F64.Float64(must(fp.F64.Parse(z.Re.Hex))), fp.F64.Float64(must(fp.F64.Parse(z.Im.Hex))))
}

func (p *Picture) colourAt(x, y int) colour.Colour {
	return colour.Colour(p.Pixels[4*(y*p.Scene.Width+x):])
}

func eachPixel(w scene.Window, visit func(x, y int, z lab.Complex)) {
	for y := range w.Height {
		for x := range w.Width {
			visit(x, y, pixelOf(w, x, y))
		}
	}
}

func TestPicturesAreTheSameOnCPUAndGPU(t *testing.T) {
	cpu, gpu := onCPU(), &Painter{Lab: lab.New(gputest.Open(t))}
	same := func(what any, want, got *Picture, device string) {
		t.Helper()
		if !bytes.Equal(want.Pixels, got.Pixels) || got.Device != device {
			t.Errorf("%+v: computed on %s, want %s; the same pixels: %v", what, got.Device, device, bytes.Equal(want.Pixels, got.Pixels))
		}
	}
	for _, request := range []NewtonRequest{
		{scene.Window{Format: fp.F32, Width: 75, Height: 61}, Newton{Method: lab.Method{Scheme: "naive"}}},
		{scene.Window{Format: fp.F16, Width: 31, Height: 30}, Newton{Method: lab.Method{Scheme: "smith", Arithmetic: lab.FTZFMA}}},
		{scene.Window{Format: fp.E4M3, Width: 31, Height: 30}, Newton{Method: lab.Method{Scheme: "exact"}}},
	} {
		same(request, must(cpu.DrawNewton(t.Context(), request, nil)), must(gpu.DrawNewton(t.Context(), request, nil)), gpu.Device().Name)
	}
}

func TestPicturesOnTheAdaptersOwnFloats(t *testing.T) {
	// Its results have no names, and it conjugates the quotient, which leaves only the real axis in order.
	const mine = "func Mine[T fp.Float](a, b, c, d T) (T, T) { x, y := Smith(a, b, c, d); return x, -y }"
	l := &Painter{Lab: labtest.WithScheme(t, gputest.Open(t), "mine", mine)}
	for z, want := range map[string]bool{"2": true, "-0.5+0.9i": false} {
		orbit := must(l.Orbit(t.Context(), OrbitRequest{fp.F32, Newton{lab.Method{Scheme: "mine", Arithmetic: lab.Hardware}, "1"}, z}))
		if got := orbit.Steps[0].Class == lab.Exact || orbit.Steps[0].Class == lab.Close; got != want {
			t.Errorf("the first division from %s is %s", z, orbit.Steps[0].Class)
		}
	}
}

func TestBasinsAreThoseOfComplex128(t *testing.T) {
	l, window := onCPU(), scene.Window{Format: fp.F64, Width: 24, Height: 24}
	picture := must(l.DrawNewton(t.Context(), NewtonRequest{window, Newton{Method: lab.Method{Scheme: "smith"}}}, nil))
	eachPixel(window, func(x, y int, start lab.Complex) {
		z := valueOf(start)
		for range 100 {
			z -= (z*z*z - 1) / (3 * z * z)
		}
		root := "1"
		if imag(z) > 0.5 {
			root = "ω"
		} else if imag(z) < -0.5 {
			root = "ω²"
		}
		orbit := must(l.Orbit(t.Context(), OrbitRequest{fp.F64, Newton{Method: lab.Method{Scheme: "smith"}}, start.Hex}))
		end, faded := valueOf(orbit.Steps[len(orbit.Steps)-1].Next), colour.Parse(orbit.Outcome.Light).Faded(uint64(len(orbit.Steps)), halfFaded)
		if orbit.Outcome.Name != root || cmplx.Abs(end-z) > 1e-7 || picture.colourAt(x, y) != faded {
			t.Errorf("%s leads to %v, %s, coloured %v; want %v, %s, %v", start.Text, end, orbit.Outcome.Name, picture.colourAt(x, y), z, root, faded)
		}
	})
}

func TestOnlyABadDivisionFeelsTheScale(t *testing.T) {
	l := onCPU()
	draw := func(scheme, scale string) *Picture {
		return must(l.DrawNewton(t.Context(), NewtonRequest{scene.Window{Format: fp.F32, Width: 40, Height: 40}, Newton{lab.Method{Scheme: scheme}, scale}}, nil))
	}
	for _, scheme := range []string{"smith", "exact"} {
		if scaled := draw(scheme, ""); scaled.Flagged != 0 || !bytes.Equal(scaled.Pixels, draw(scheme, "1").Pixels) {
			t.Errorf("%s changes with the scale, and fails on %v", scheme, scaled.Flagged)
		}
	}
	if plain, scaled := draw("naive", "1").Flagged, draw("naive", "").Flagged; plain > 0.01 || scaled < 0.05 {
		t.Errorf("naive fails on %v with the scale 1 and on %v with the default", plain, scaled)
	}
	// The first step from 0.25 leads to 5.5, where c² is 2^131.
	orbit := must(l.Orbit(t.Context(), OrbitRequest{fp.F32, Newton{Method: lab.Method{Scheme: "naive"}}, "0.25"}))
	if len(orbit.Steps) != 2 || orbit.Steps[0].Next.Text != "5.5+0i" || orbit.Steps[1].Class != lab.NaN || orbit.Outcome.Name != "nan" {
		t.Errorf("the orbit of 0.25 is %+v", orbit)
	}
}

func TestFractalsInOtherFormatsAndRoundings(t *testing.T) {
	for _, f := range fp.NamedFormats()[6:] {
		for _, arithmetic := range []lab.Arithmetic{lab.IEEE, lab.Up, "sat+f32"} {
			method := Newton{Method: lab.Method{Scheme: "naive", Arithmetic: arithmetic}}
			picture := must(onCPU().DrawNewton(t.Context(), NewtonRequest{scene.Window{Format: f, Width: 8, Height: 8}, method}, nil))
			orbit := must(onCPU().Orbit(t.Context(), OrbitRequest{f, method, "1"}))
			if len(picture.Pixels) != 4*8*8 || orbit.Outcome.Name != "1" && f != fp.E2M1FN && f != fp.E2M3FN {
				t.Errorf("in %v under %s, 1 leads to %s", f, arithmetic, orbit.Outcome.Name)
			}
		}
	}
	// From 3 the divisor is 27, whose square e4m3 cannot hold and f32 can.
	for arithmetic, want := range map[lab.Arithmetic]lab.Class{lab.IEEE: lab.NaN, lab.InF32: lab.Exact} {
		orbit := must(onCPU().Orbit(t.Context(), OrbitRequest{fp.E4M3, Newton{Method: lab.Method{Scheme: "naive", Arithmetic: arithmetic}}, "3"}))
		if orbit.Steps[0].Class != want {
			t.Errorf("under %s the first step is %+v", arithmetic, orbit.Steps[0])
		}
	}
}

func TestBadPictureRequests(t *testing.T) {
	l, window := onCPU(), scene.Window{Format: fp.F16, Width: 4, Height: 4}
	fractal := func(ctx context.Context, scale string) error {
		_, err := l.DrawNewton(ctx, NewtonRequest{window, Newton{Scale: scale}}, nil)
		return err
	}
	for want, err := range map[string]error{
		"beyond the largest f16": fractal(t.Context(), "1e9"),
		`is "2i", and should be`: fractal(t.Context(), "2i"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := fractal(cancelled, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled picture gives %v", err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func onCPU() *Painter { return &Painter{Lab: lab.New(nil)} }

// pixelOf finds a pixel as the page does, which takes the window for a map of a formula in z.
func pixelOf(w scene.Window, x, y int) lab.Complex {
	plane := scene.Scene{Format: w.Format, View: scene.Plane, Width: w.Width, Height: w.Height, Centres: true}
	z := must(lab.MapRequest{Subject: lab.Subject{Text: "z^3 - 1"}, Scene: plane}.Point(x, y)).Arguments[0]
	parts := must(numeral.ParseWithin(w.Format, "pixel", z.Hex))
	return lab.ComplexOf(w.Format, parts[0], parts[1])
}
