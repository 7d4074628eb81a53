package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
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

var inGosLibrary = map[string]func(complex128) complex128{
	"sqrt": cmplx.Sqrt, "exp": cmplx.Exp, "log": cmplx.Log, "log10": cmplx.Log10,
	"pow": func(z complex128) complex128 { return cmplx.Pow(z, 1.5+0.5i) },
	"sin": cmplx.Sin, "cos": cmplx.Cos, "tan": cmplx.Tan, "sinh": cmplx.Sinh, "cosh": cmplx.Cosh, "tanh": cmplx.Tanh,
	"asin": cmplx.Asin, "acos": cmplx.Acos, "atan": cmplx.Atan, "asinh": cmplx.Asinh, "acosh": cmplx.Acosh, "atanh": cmplx.Atanh,
}

func TestEveryFormulaIsItsFunctionWhereNothingCancels(t *testing.T) {
	l := onCPU()
	for _, function := range pictured {
		eachPixel(scene.Window{Format: fp.F32, Width: 4, Height: 4}, func(_, _ int, z lab.Complex) {
			want := inGosLibrary[function](valueOf(z))
			for _, form := range []string{"argand", "textbook"} {
				value := must(l.ValueAt(t.Context(), ValueRequest{fp.F32, Formula{Function: function, Form: form}, z.Hex}))
				if got := valueOf(value.Reference); got != complex128(complex64(want)) {
					t.Errorf("the reference for %s(%s) is %v, want %v", function, z.Text, got, complex64(want))
				}
				if function == "acosh" && form == "textbook" && real(valueOf(z)) < 0 {
					want = -want
				}
				if got := valueOf(value.Result); !(cmplx.Abs(got-want) <= 1e-5*cmplx.Abs(want)) {
					t.Errorf("%s's %s(%s) = %v, want %v", form, function, z.Text, got, want)
				}
			}
		})
	}
}

func TestTheTextbooksFaults(t *testing.T) {
	l := onCPU()
	for _, row := range []struct {
		why, function, form, z, result string
		class                          lab.Class
	}{
		{"atan(y/x) is a half-turn off, so the root is a quarter-turn off", "sqrt", "atan", "-4+0i", "2-0i", lab.Underflow},
		{"the sign of the zero picks the side of the cut", "sqrt", "argand", "-4-0i", "0-2i", lab.Exact},
		{"r − x cancels to nothing", "sqrt", "textbook", "1+1e-5i", "1+0i", lab.Underflow},
		{"x² overflows", "log", "textbook", "1e20+0i", "inf+0i", lab.Overflow},
		{"∞/∞", "tanh", "textbook", "100+1i", "nan+nani", lab.NaN},
		{"a pole", "log", "argand", "0+0i", "-inf+0i", lab.Special},
		{"no finite z", "exp", "argand", "nan+0i", "nan+0i", lab.Special},
	} {
		value := must(l.ValueAt(t.Context(), ValueRequest{fp.F32, Formula{Function: row.function, Form: row.form}, row.z}))
		if value.Result.Text != row.result || value.Class != row.class {
			t.Errorf("%s: %s's %s(%s) = %s, %s; want %s, %s", row.why, row.form, row.function, row.z, value.Result.Text, value.Class, row.result, row.class)
		}
	}
}

func TestPixelsAreWhatAClickOnThemSays(t *testing.T) {
	l := onCPU()
	seen := map[string]bool{}
	for _, window := range []scene.Window{{Format: fp.F16, Width: 9, Height: 6}, {Format: fp.F32, Logarithmic: true, Width: 12, Height: 9}} {
		for _, formula := range []Formula{{Function: "sqrt", Form: "textbook"}, {Function: "pow", Form: "textbook", Exponent: "2-1i"}, {Function: "pow", Form: "textbook"}} {
			picture := must(l.DrawFunction(t.Context(), FunctionRequest{Window: window, Formula: formula, Errors: true, Dark: true}, nil))
			colours, counts := map[string]string{}, map[string]uint64{}
			for _, entry := range picture.Legend {
				colours[entry.Name] = entry.Dark
			}
			eachPixel(window, func(x, y int, z lab.Complex) {
				class := string(must(l.ValueAt(t.Context(), ValueRequest{window.Format, formula, z.Text})).Class)
				if got := picture.colourAt(x, y).String(); got != colours[class] {
					t.Errorf("%+v at %s is %s, but coloured %s", formula, z.Text, class, got)
				}
				counts[class]++
				seen[class] = true
			})
			for _, entry := range picture.Legend {
				if entry.Count != counts[entry.Name] {
					t.Errorf("%+v counts %d pixels as %s, want %d", formula, entry.Count, entry.Name, counts[entry.Name])
				}
			}
		}
	}
	if len(seen) < 6 {
		t.Errorf("met only the classes %v", seen)
	}
}

func TestTheWrongQuadrantShows(t *testing.T) {
	l, window := onCPU(), scene.Window{Format: fp.F32, Width: 16, Height: 16}
	draw := func(form string, errors bool) *Picture {
		return must(l.DrawFunction(t.Context(), FunctionRequest{Window: window, Formula: Formula{Function: "sqrt", Form: form}, Errors: errors}, nil))
	}
	if atan, ours := draw("atan", true).Flagged, draw("argand", true).Flagged; atan != 0.5 || ours != 0 {
		t.Errorf("the atan form fails on %v of the plane and ours on %v, want the left half and none", atan, ours)
	}
	// Just above the negative real axis the root is near i, which is yellow, and just below it near −i, which is blue.
	ours := draw("argand", false)
	if above, below := ours.colourAt(0, 7), ours.colourAt(0, 8); above[0] < above[2]+64 || below[2] < below[0]+64 {
		t.Errorf("the sides of the cut are %v and %v, want yellow and blue", above, below)
	}
}

func TestOurFunctionsFailNowhereInAFormat(t *testing.T) {
	l := onCPU()
	for _, f := range []fp.Format{fp.E4M3, fp.F16, fp.F32, fp.F64} {
		for _, function := range pictured {
			request := FunctionRequest{Window: scene.Window{Format: f, Logarithmic: true, Width: 20, Height: 20}, Formula: Formula{Function: function, Form: "argand"}, Errors: true}
			// Pow's bound is normwise.
			if picture := must(l.DrawFunction(t.Context(), request, nil)); picture.Flagged != 0 && function != "pow" {
				t.Errorf("%s in %v: %+v", function, f, picture.Legend)
			}
		}
	}
}

func TestLogarithmicAxesAreLabelledWithTheirValues(t *testing.T) {
	window := scene.Window{Format: fp.F16, Logarithmic: true, Width: 4000, Height: 1}
	var labels []string
	for _, tick := range must(window.Layout()).X.Ticks {
		got := real(valueOf(pixelOf(window, min(int(tick.At*4000), 3999), 0)))
		labels = append(labels, fmt.Sprintf("%s^%s≈%.1g", tick.Text, tick.Power, got))
	}
	if got, want := strings.Join(labels, " "), "−2^16≈-7e+04 −2^0≈-1 0^≈6e-08 2^0≈1 2^16≈7e+04"; got != want {
		t.Errorf("got %s, want %s", got, want)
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
	request := FunctionRequest{Window: scene.Window{Format: fp.F32, Logarithmic: true, Width: 31, Height: 30}, Formula: Formula{Function: "sqrt", Form: "textbook"}}
	same(request, must(cpu.DrawFunction(t.Context(), request, nil)), must(gpu.DrawFunction(t.Context(), request, nil)), gpu.Device().Name)

	// This one is too large to compile for any adapter.
	request.Window.Format, request.Formula = fp.F64, Formula{Function: "pow", Form: "argand"}
	same(request, must(cpu.DrawFunction(t.Context(), request, nil)), must(gpu.DrawFunction(t.Context(), request, nil)), cpu.Device().Name)
}

func TestPicturesOnTheAdaptersOwnFloats(t *testing.T) {
	// Its results have no names, and it conjugates the quotient, which leaves only the real axis in order.
	const mine = "func Mine[T fp.Float](a, b, c, d T) (T, T) { x, y := Smith(a, b, c, d); return x, -y }"
	l, window := &Painter{Lab: labtest.WithScheme(t, gputest.Open(t), "mine", mine)}, scene.Window{Format: fp.F32, Width: 16, Height: 16}
	picture := must(l.DrawFunction(t.Context(), FunctionRequest{Window: window, Formula: Formula{Function: "sqrt", Form: "argand", Arithmetic: lab.Hardware}, Errors: true}, nil))
	if picture.Flagged != 0 || picture.Device != l.Device().Name {
		t.Errorf("sqrt fails on %v of the plane, on %s", picture.Flagged, picture.Device)
	}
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

func TestBadPictureRequests(t *testing.T) {
	l, window := onCPU(), scene.Window{Format: fp.F16, Width: 4, Height: 4}
	function := func(w scene.Window, formula Formula) error {
		_, err := l.DrawFunction(t.Context(), FunctionRequest{Window: w, Formula: formula, Errors: true}, nil)
		return err
	}
	fractal := func(ctx context.Context, scale string) error {
		_, err := l.DrawNewton(ctx, NewtonRequest{window, Newton{Scale: scale}}, nil)
		return err
	}
	_, outside := window.Pixel(4, 0)
	for want, err := range map[string]error{
		`no picture of "add"`:        function(window, Formula{Function: "add", Form: "argand"}),
		`log has no form "atan"`:     function(window, Formula{Function: "log", Form: "atan"}),
		"the exponent: ":             function(window, Formula{Function: "pow", Form: "argand", Exponent: "two"}),
		"running on the CPU":         function(window, Formula{Function: "exp", Form: "argand", Arithmetic: lab.Hardware}),
		"cannot be 5000 × 512":       function(scene.Window{Format: fp.F16, Width: 5000}, Formula{Function: "exp", Form: "argand"}),
		"no format was given":        function(scene.Window{}, Formula{Function: "exp", Form: "argand"}),
		"beyond the largest f16":     fractal(t.Context(), "1e9"),
		`is "2i", and should be`:     fractal(t.Context(), "2i"),
		"4,0 is outside the picture": outside,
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

func pixelOf(w scene.Window, x, y int) lab.Complex {
	z := must(w.Pixel(x, y))
	return lab.ComplexOf(w.Format, z[0], z[1])
}
