package lab

import (
	"bytes"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/view/scene"
)

func TestFormulasHaveTheSameCountsOnCPUAndGPU(t *testing.T) {
	cpu, gpu := New(nil), onGPU(t)
	for _, request := range []SurveyRequest{
		{Subject: Subject{Text: "(exp(z) - 1)/z", Also: []string{"expm1(z)/z"}}, Format: fp.F32},
		{Subject: Subject{Text: "d/(e*d + t)", Real: []string{"t"}}, Format: fp.F16, Schemes: []string{"smith", "naive"}, Arithmetic: FTZFMA},
		{Subject: Subject{Text: quadratic, Real: []string{"a", "b", "c"}}, Format: fp.F64, Arithmetic: FMA, Sampling: Sampling{Distribution: "gaussian"}},
		{Subject: Subject{Text: "csqrt"}, Format: fp.E4M3, Arithmetic: FTZ},
		{Format: fp.F32, Schemes: []string{"smith"}, Sampling: Sampling{Distribution: "gaussian"}},
	} {
		request.Samples = 3001
		sameReports(t, must(cpu.Survey(t.Context(), request, nil)), must(gpu.Survey(t.Context(), request, nil)))
		if request.isDivision() {
			continue
		}
		asked := MapRequest{Subject: request.Subject, Scene: scene.Scene{Format: request.Format, Width: 31, Height: 33}, Method: Method{Arithmetic: request.Arithmetic}}
		if request.Schemes != nil {
			asked.Scheme = request.Schemes[0]
		}
		want, got := must(cpu.Map(t.Context(), asked, nil)), must(gpu.Map(t.Context(), asked, nil))
		if !bytes.Equal(want.Cells, got.Cells) || got.Device != gpu.Device().Name {
			t.Errorf("the maps of %s differ, on %s", request.Text, got.Device)
		}
	}
}

func TestAFormulaOnTheAdaptersOwnFloats(t *testing.T) {
	l := onGPU(t)
	for _, request := range []ExplainRequest{{Arithmetic: Hardware}, {Subject: Subject{Tier: "fast"}}} {
		request.Text, request.Real, request.Format, request.Arguments = "sqrt(x + 1) - sqrt(x)", []string{"x"}, fp.F32, map[string]string{"x": "1e6"}
		e := must(l.Explain(t.Context(), request))
		if e.Arithmetic != Hardware || culpritOf(e.Schemes[0]).Source != request.Text || len(e.Rewrites) == 0 {
			t.Errorf("got %+v", e)
		}
	}
}

// A formula's "/" by a scheme is that scheme, so the reference must count as division's own judge does.
func TestAQuotientIsJudgedAsDivisionJudgesIt(t *testing.T) {
	l := New(nil)
	for _, f := range []fp.Format{fp.E4M3, fp.F16, fp.F32, fp.F64} {
		asked := MapRequest{Scene: scene.Scene{Format: f, Width: 40, Height: 40}, Method: Method{Scheme: "naive"}}
		for _, asked.Normwise = range []bool{false, true} {
			asked.Subject, asked.Scene.Vary = Subject{}, ""
			want := must(l.Map(t.Context(), asked, nil))
			asked.Text, asked.Scene.Vary = "x/y", "y,x"
			for pixel, cell := range must(l.Map(t.Context(), asked, nil)).Cells {
				if cell != want.Cells[pixel] {
					t.Errorf("in %v, normwise %t: %v has the class %d, want %d", f, asked.Normwise, must(asked.Point(pixel%40, pixel/40)).Arguments, cell, want.Cells[pixel])
				}
			}
		}
	}
}

func TestAPixelIsWhatExplainSays(t *testing.T) {
	l := New(nil)
	for _, asked := range []MapRequest{
		{Subject: Subject{Text: "log(1 + z)"}},
		{Subject: Subject{Text: "clog"}, Candidate: Textbook, Scene: scene.Scene{View: scene.Parts}},
		{Subject: Subject{Text: quadratic, Real: []string{"a", "b", "c"}}, Scene: scene.Scene{Fixed: "a=1"}},
		{Subject: Subject{Text: "exp(x) - z", Real: []string{"x"}}},
	} {
		asked.Scene.Format, asked.Scene.Width, asked.Scene.Height = fp.F32, 7, 6
		m := must(l.Map(t.Context(), asked, nil))
		for pixel, cell := range m.Cells {
			request := ExplainRequest{Subject: asked.Subject, Format: fp.F32, Arguments: map[string]string{}}
			for _, argument := range must(asked.Point(pixel%7, pixel/7)).Arguments {
				request.Arguments[argument.Name] = argument.Text
			}
			attempts := must(l.Explain(t.Context(), request)).Schemes
			if class := attempts[len(attempts)-1].Class; string(class) != m.Legend[cell].Name {
				t.Errorf("%s at %v is %s, and drawn as %s", asked.Text, request.Arguments, class, m.Legend[cell].Name)
			}
		}
	}
}

func TestASurveyCountsAsMathBigDoes(t *testing.T) {
	request := SurveyRequest{
		Subject: Subject{Text: "x*x - y*y", Real: []string{"x", "y"}}, Format: fp.F64, Samples: 3000,
		Sampling: Sampling{Ranges: map[string]Bounds{"x": {"1", "1.1"}}, Fixed: map[string]string{"y": "1.05"}},
	}
	var exact, failed uint64
	for index := range request.Samples {
		arguments := must(request.Point(index)).Arguments
		x, y := fp.F64.Float64(must(fp.F64.Parse(arguments[0].Hex))), fp.F64.Float64(must(fp.F64.Parse(arguments[1].Hex)))
		if x < 1 || x > 1.1 || y != 1.05 {
			t.Fatalf("sample %d is %v, %v", index, x, y)
		}
		u, v := new(big.Rat).SetFloat64(x), new(big.Rat).SetFloat64(y)
		want, _ := u.Sub(u.Mul(u, u), v.Mul(v, v)).Float64()
		if steps := fp.F64.Steps(math.Float64bits(float64(x*x)-float64(y*y)), math.Float64bits(want)); steps == 0 {
			exact++
		} else if steps > 4 {
			failed++
		}
	}
	report := must(New(nil).Survey(t.Context(), request, nil))
	if n := report.Schemes[0].Counts; n.Exact != exact || n.failed() != failed || report.Schemes[0].Name != "formula" {
		t.Errorf("got %+v, want %d exact and %d failed", n, exact, failed)
	}
	if r := report.Rewrites[0]; r.Formula != "(x - y)*(x + y)" || r.Before.Failed != report.Schemes[0].Failed || r.After.Failed.Share != 0 {
		t.Errorf("got the rewrite %+v", r)
	}
}

func TestWholeRangeMapsAreDecided(t *testing.T) {
	for _, text := range []string{"(exp(z) - 1)/z", "log(1 + z)", "sqrt(z^2 - 1)"} {
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			m := must(New(nil).Map(t.Context(), MapRequest{Subject: Subject{Text: text}, Scene: scene.Scene{Format: f, Width: 96, Height: 96}}, nil))
			if undecided := m.Legend[len(m.Legend)-1]; undecided.Name != string(Undecided) || undecided.Share >= 0.001 || m.Flagged < 0.05 {
				t.Errorf("%s in %v: %+v", text, f, m.Legend)
			}
		}
	}
}

func TestBadSubjects(t *testing.T) {
	l := New(nil)
	survey := func(s Subject, sampling Sampling, schemes ...string) error {
		_, err := l.Survey(t.Context(), SurveyRequest{Subject: s, Format: fp.F32, Samples: 10, Sampling: sampling, Schemes: schemes}, nil)
		return err
	}
	draw := func(text string, s scene.Scene) error {
		s.Format, s.Width, s.Height = fp.F32, 4, 4
		_, err := l.Map(t.Context(), MapRequest{Subject: Subject{Text: text}, Scene: s}, nil)
		return err
	}
	for want, err := range map[string]error{
		"did you mean csqrt?":        survey(Subject{Text: "csqtr"}, Sampling{}),
		"w is not known here":        survey(Subject{Text: "z*z", Also: []string{"w^2"}}, Sampling{}),
		"one cannot stand for":       survey(Subject{Text: "z*z", Also: []string{"abs(z)"}}, Sampling{}),
		"does not take the argument": survey(Subject{Text: "z*z", Also: []string{"cpow"}}, Sampling{}),
		"none was given":             survey(Subject{Also: []string{"z"}}, Sampling{}),
		"no error to measure":        survey(Subject{Text: "isnan"}, Sampling{}),
		"no such division":           survey(Subject{Text: "z/2"}, Sampling{}, "smith"),
		"the CPU has none":           survey(Subject{Text: "csqrt", Tier: "fast"}, Sampling{}),
		"is division's":              survey(Subject{Text: "z*w"}, Sampling{Distribution: "cancel"}),
		`there is no variable "y"`:   survey(Subject{Text: "z*z"}, Sampling{Ranges: map[string]Bounds{"y": {"0", "1"}}}),
		"z: the range from 2 to 1":   survey(Subject{Text: "z*z"}, Sampling{Ranges: map[string]Bounds{"z": {"2", "1"}}}),
		"no variable left":           survey(Subject{Text: "z*z"}, Sampling{Fixed: map[string]string{"z": "1"}}),
		`x is real, and "2i"`:        survey(Subject{Text: "x*z", Real: []string{"x"}}, Sampling{Fixed: map[string]string{"x": "2i"}}),
		"beyond the largest f32":     draw("z*w", scene.Scene{Fixed: "w=1e99"}),
		"only x varies":              draw("sin", scene.Scene{}),
		"needs two variables":        draw("z*z", scene.Scene{View: scene.Magnitudes}),
		"vary fewer":                 draw("z*w", scene.Scene{View: scene.Plane, Vary: "z,w"}),
		"named twice":                draw("z*w", scene.Scene{Vary: "z", Fixed: "z=1"}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

// BenchmarkMap draws a map as the page does: coarsely, and then sharply. Run it as WebAssembly for the page's times.
func BenchmarkMap(b *testing.B) {
	for _, f := range []fp.Format{fp.F32, fp.F64} {
		for _, size := range []struct {
			name string
			side int
		}{{"coarse", 64}, {"sharp", 256}} {
			b.Run(f.String()+"/"+size.name, func(b *testing.B) {
				for b.Loop() {
					must(New(nil).Map(b.Context(), MapRequest{Subject: Subject{Text: "(exp(z) - 1)/z"}, Scene: scene.Scene{Format: f, Width: size.side, Height: size.side}}, nil))
				}
			})
		}
	}
}
