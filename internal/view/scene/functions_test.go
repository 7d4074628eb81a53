package scene_test

import (
	"bytes"
	"fmt"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

var inGosLibrary = map[string]func(complex128) complex128{
	"sqrt": cmplx.Sqrt, "exp": cmplx.Exp, "log": cmplx.Log, "log10": cmplx.Log10,
	"pow": func(z complex128) complex128 { return cmplx.Pow(z, 1.5+0.5i) },
	"sin": cmplx.Sin, "cos": cmplx.Cos, "tan": cmplx.Tan, "sinh": cmplx.Sinh, "cosh": cmplx.Cosh, "tanh": cmplx.Tanh,
	"asin": cmplx.Asin, "acos": cmplx.Acos, "atan": cmplx.Atan, "asinh": cmplx.Asinh, "acosh": cmplx.Acosh, "atanh": cmplx.Atanh,
}

// byAtan halves the angle atan(y/x), which is the argument of z only where x is positive.
const byAtan = "x = re(z); y = im(z); r = sqrt(sqrt(x*x + y*y)); t = atan(y/x)/2; complex(r*cos(t), r*sin(t))"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func valueOf(text string) complex128 { return must(strconv.ParseComplex(text, 64)) }

func mapOf(function, candidate string, f fp.Format, view scene.View, width, height int) lab.MapRequest {
	r := lab.MapRequest{Subject: lab.Subject{Text: "c" + function}, Candidate: candidate, Soonest: true}
	if r.Scene = (scene.Scene{Format: f, View: view, Width: width, Height: height, Centres: true}); function == "pow" {
		r.Scene.Fixed = "w=1.5+0.5i"
	}
	return r
}

// eachPixel gives z, and the other arguments too.
func eachPixel(r lab.MapRequest, visit func(x, y int, arguments map[string]string)) {
	for y := range r.Scene.Height {
		for x := range r.Scene.Width {
			arguments := map[string]string{}
			for _, argument := range must(r.Point(x, y)).Arguments {
				arguments[argument.Name] = argument.Text
			}
			visit(x, y, arguments)
		}
	}
}

func attemptAt(t *testing.T, l *lab.Lab, r lab.MapRequest, arguments map[string]string) (_ lab.Attempt, exact lab.Complex) {
	t.Helper()
	r.Also = []string{r.Candidate}
	explained := must(l.Explain(t.Context(), lab.ExplainRequest{Subject: r.Subject, Format: r.Scene.Format, Arguments: arguments}))
	return explained.Schemes[slices.IndexFunc(explained.Schemes, func(a lab.Attempt) bool { return a.Name == r.Candidate })], explained.Exact
}

func colourAt(m *lab.Map, x, y int) colour.Colour {
	return colour.Colour(m.Pixels(true)[4*(y*m.Scene.Width+x):])
}

func TestEveryFormulaIsItsFunctionWhereNothingCancels(t *testing.T) {
	l := lab.New(nil)
	for function, inGo := range inGosLibrary {
		for _, candidate := range []string{"precise", lab.Textbook} {
			r := mapOf(function, candidate, fp.F32, scene.Plane, 4, 4)
			eachPixel(r, func(_, _ int, arguments map[string]string) {
				z := valueOf(arguments["z"])
				want := inGo(z)
				attempt, exact := attemptAt(t, l, r, arguments)
				if got := valueOf(exact.Text); got != complex128(complex64(want)) {
					t.Errorf("the reference for %s%v is %v, want %v", function, z, got, complex64(want))
				}
				if function == "acosh" && candidate == lab.Textbook && real(z) < 0 {
					want = -want
				}
				if got := valueOf(attempt.Result.Text); !(cmplx.Abs(got-want) <= 1e-5*cmplx.Abs(want)) {
					t.Errorf("%s's %s%v = %v, want %v", candidate, function, z, got, want)
				}
			})
		}
	}
}

func TestTheTextbooksFaults(t *testing.T) {
	l := lab.New(nil)
	for _, row := range []struct {
		why, function, candidate, z, result string
		class                               lab.Class
	}{
		{"atan(y/x) is a half-turn off, so the root is a quarter-turn off", "sqrt", byAtan, "-4+0i", "2-0i", lab.Underflow},
		{"the sign of the zero picks the side of the cut", "sqrt", "precise", "-4-0i", "0-2i", lab.Exact},
		{"r − x cancels to nothing", "sqrt", "textbook", "1+1e-5i", "1+0i", lab.Underflow},
		{"x² overflows", "log", "textbook", "1e20+0i", "inf+0i", lab.Overflow},
		{"∞/∞", "tanh", "textbook", "100+1i", "nan+nani", lab.NaN},
		{"a pole", "log", "precise", "0+0i", "-inf+0i", lab.Special},
		{"no finite z", "exp", "precise", "nan+0i", "nan+0i", lab.Special},
	} {
		got, _ := attemptAt(t, l, mapOf(row.function, row.candidate, fp.F32, scene.Plane, 1, 1), map[string]string{"z": row.z})
		if got.Result.Text != row.result || got.Class != row.class {
			t.Errorf("%s: %s's %s(%s) = %s, %s; want %s, %s", row.why, row.candidate, row.function, row.z, got.Result.Text, got.Class, row.result, row.class)
		}
	}
}

func TestPixelsAreWhatAClickOnThemSays(t *testing.T) {
	l := lab.New(nil)
	seen := map[string]bool{}
	for _, row := range [][2]string{{"sqrt", ""}, {"pow", "w=2-1i"}, {"pow", "w=1.5+0.5i"}} {
		for _, r := range []lab.MapRequest{mapOf(row[0], lab.Textbook, fp.F16, scene.Plane, 9, 6), mapOf(row[0], lab.Textbook, fp.F32, scene.Whole, 12, 9)} {
			r.Scene.Fixed = row[1]
			m := must(l.Map(t.Context(), r, nil))
			colours, counts := map[string]string{}, map[string]uint64{}
			for _, entry := range m.Legend {
				colours[entry.Name] = entry.Dark
			}
			eachPixel(r, func(x, y int, arguments map[string]string) {
				attempt, _ := attemptAt(t, l, r, arguments)
				class := string(attempt.Class)
				if got := colourAt(m, x, y).String(); got != colours[class] {
					t.Errorf("%s at %v is %s, but coloured %s", r.Text, arguments, class, got)
				}
				counts[class]++
				seen[class] = true
			})
			for _, entry := range m.Legend {
				if entry.Count != counts[entry.Name] {
					t.Errorf("%s counts %d pixels as %s, want %d", r.Text, entry.Count, entry.Name, counts[entry.Name])
				}
			}
		}
	}
	if len(seen) < 6 {
		t.Errorf("met only the classes %v", seen)
	}
}

func TestTheWrongQuadrantShows(t *testing.T) {
	l := lab.New(nil)
	draw := func(candidate string, values bool) *lab.Map {
		r := mapOf("sqrt", candidate, fp.F32, scene.Plane, 16, 16)
		r.Values = values
		return must(l.Map(t.Context(), r, nil))
	}
	if atan, ours := draw(byAtan, false).Flagged, draw("precise", false).Flagged; atan != 0.5 || ours != 0 {
		t.Errorf("the atan form fails on %v of the plane and ours on %v, want the left half and none", atan, ours)
	}
	// Just above the negative real axis the root is near i, which is yellow, and just below it near −i, which is blue.
	ours := draw("precise", true)
	if above, below := colourAt(ours, 0, 7), colourAt(ours, 0, 8); above[0] < above[2]+64 || below[2] < below[0]+64 {
		t.Errorf("the sides of the cut are %v and %v, want yellow and blue", above, below)
	}
}

func TestOurFunctionsFailNowhereInAFormat(t *testing.T) {
	l := lab.New(nil)
	for _, f := range []fp.Format{fp.E4M3, fp.F16, fp.F32, fp.F64} {
		for function := range inGosLibrary {
			// Pow's bound is normwise.
			if m := must(l.Map(t.Context(), mapOf(function, "precise", f, scene.Whole, 20, 20), nil)); m.Flagged != 0 && function != "pow" {
				t.Errorf("%s in %v: %+v", function, f, m.Legend)
			}
		}
	}
}

func TestLogarithmicAxesAreLabelledWithTheirValues(t *testing.T) {
	r := mapOf("sqrt", "", fp.F16, scene.Whole, 4000, 1)
	var labels []string
	for _, tick := range must(r.Layout()).X.Ticks {
		got := real(valueOf(must(r.Point(min(int(tick.At*4000), 3999), 0)).Arguments[0].Text))
		labels = append(labels, fmt.Sprintf("%s^%s≈%.1g", tick.Text, tick.Power, got))
	}
	if got, want := strings.Join(labels, " "), "−2^16≈-7e+04 −2^0≈-1 0^≈6e-08 2^0≈1 2^16≈7e+04"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMapsOfFunctionsOnAnAdapter(t *testing.T) {
	cpu, gpu := lab.New(nil), lab.New(gputest.Open(t))
	// The second is too large to compile for any adapter.
	for where, r := range map[*lab.Lab]lab.MapRequest{
		gpu: mapOf("sqrt", lab.Textbook, fp.F32, scene.Whole, 31, 30), cpu: mapOf("pow", "precise", fp.F64, scene.Whole, 31, 30),
	} {
		r.Values = true
		want, got := must(cpu.Map(t.Context(), r, nil)), must(gpu.Map(t.Context(), r, nil))
		if same := bytes.Equal(want.Pixels(false), got.Pixels(false)); !same || got.Device != where.Device().Name {
			t.Errorf("%s: computed on %s, want %s; the same pixels: %v", r.Text, got.Device, where.Device().Name, same)
		}
	}
	r := mapOf("sqrt", "precise", fp.F32, scene.Plane, 16, 16)
	r.Arithmetic = lab.Hardware
	if m := must(gpu.Map(t.Context(), r, nil)); m.Flagged != 0 || m.Device != gpu.Device().Name {
		t.Errorf("on the adapter's own floats, sqrt fails on %v of the plane, on %s", m.Flagged, m.Device)
	}
}

func TestBadMapsOfFunctions(t *testing.T) {
	for want, spoil := range map[string]func(*lab.MapRequest){
		"the variable w":      func(r *lab.MapRequest) { r.Scene.Fixed = "w=two" },
		"running on the CPU":  func(r *lab.MapRequest) { r.Arithmetic = lab.Hardware },
		"cannot be 5000 × 4":  func(r *lab.MapRequest) { r.Scene.Width = 5000 },
		"no format was given": func(r *lab.MapRequest) { r.Scene.Format = 0 },
	} {
		r := mapOf("pow", "precise", fp.F16, scene.Plane, 4, 4)
		spoil(&r)
		if _, err := lab.New(nil).Map(t.Context(), r, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	if _, err := mapOf("exp", "", fp.F16, scene.Plane, 4, 4).Point(4, 0); err == nil || !strings.Contains(err.Error(), "4,0 is outside") {
		t.Errorf("a pixel outside gives %v", err)
	}
}
