package reproducer

import (
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/lab"
)

func TestEachKindOfCandidateHasWGSL(t *testing.T) {
	for _, test := range []struct{ text, reals, candidate, want string }{
		{"csqrt", "", "precise", "fn argand_csqrt_f32("},
		{"csqrt", "", "fast", "fn argand_fast_csqrt("},
		{"csqrt", "", "textbook", "fn argand_f_f32("},
		{"log1p", "", "log(1 + x)", "fn argand_f_f32(x: u32) -> u32"},
		{"g(z, x) = x*z", "x", "formula", "fn argand_g_f32(z: vec2u, x: u32) -> vec2u"},
		{"x + y - y", "x y", "x", "fn argand_f_f32(x: u32, y: u32) -> u32"},
		{"sqrt(z)", "", "csqrt", "fn argand_csqrt_f32("},
	} {
		code, err := CandidateAsFunction(paste.WGSL, lab.Subject{Text: test.text, Real: strings.Fields(test.reals)}, test.candidate, fp.F32, lab.Method{})
		if err != nil || !strings.Contains(code.Text, test.want) || len(code.Caveats) > 0 {
			t.Errorf("%+v: %v, %v, %.600s", test, err, code.Caveats, code.Text)
		}
	}
	code, err := CandidateAsFunction(paste.WGSL, lab.Subject{Text: "1/z"}, "formula", fp.F32, lab.Method{Scheme: "smith", Arithmetic: lab.FTZ})
	if err != nil || len(code.Caveats) != 1 || !strings.Contains(code.Text, "under the arithmetic ftz") {
		t.Errorf("got %v, %v", code.Caveats, err)
	}
}

func TestCSaysWhatItLacks(t *testing.T) {
	code, err := CandidateAsFunction(paste.C, lab.Subject{Text: "csqrt"}, "fast", fp.F16, lab.Method{})
	if err != nil || !strings.Contains(code.Text, "argand_csqrtf(") || len(code.Caveats) != 2 {
		t.Errorf("got %v, %v", code.Caveats, err)
	}
}
