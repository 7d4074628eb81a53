//go:build !js

package paste_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/lab"
)

func TestPastedWGSLGivesEvalsBitsInAnyFormatAndArithmetic(t *testing.T) {
	for _, c := range []struct{ text, format, arithmetic string }{
		{"cdiv", "f32", "down"}, {"cdiv", "e4m3fnuz", "up+sat"}, {"cdiv_smith", "e2m1fn", "f32"}, {"from_f32", "e4m3", "sat"},
		{"add", "f64", "zero"}, {"frexp", "e5m2fnuz", "ftz"}, {"ceil", "e2m3fn", "ieee"}, {"exp2", "tf32", "sat"}, {"cabs", "e3m2fn", "ieee"}, {"sqrt", "e6m17", "up"},
		{"modf", "e3m4", "f32+ftz"}, {"cmul", "bf16", "ftz+down"}, {formulas[1], "e3m2", "fma+up"},
	} {
		format, err := fp.ParseFormat(c.format)
		if err != nil {
			t.Fatal(err)
		}
		tried := newTrial(t, c.text, format, 500)
		request := lab.EvalRequest{Function: c.text, Real: realsOf(c.text), Format: format, Arithmetic: lab.Arithmetic(c.arithmetic), Arguments: tried.in}
		if tried.want, err = lab.New(nil).Eval(t.Context(), request, nil); err != nil {
			t.Fatal(err)
		}
		code := source(t, paste.WGSL, paste.Options{Formats: []fp.Format{format}, Real: request.Real, Arithmetic: c.arithmetic}, c.text)
		t.Run(fmt.Sprint(tried.Name, " ", c.format, " ", c.arithmetic), func(t *testing.T) {
			statements, outputs := tried.inWGSL()
			tried.check(t, gputest.RunStatements(t, code, statements, tried.in, outputs))
		})
	}
}

func TestAnArithmeticThatCodeCannotHaveIsRefused(t *testing.T) {
	for _, c := range []struct {
		language paste.Language
		options  paste.Options
		want     string
	}{
		{paste.C, paste.Options{Arithmetic: "up"}, "WGSL and GLSL have"},
		{paste.WGSL, paste.Options{Arithmetic: "hardware"}, "the fast tier"},
		{paste.WGSL, paste.Options{Arithmetic: "up", Tier: "fast"}, "takes no arithmetic"},
		{paste.GLSL, paste.Options{Arithmetic: "f32", Formats: []fp.Format{fp.F64}}, "f64 is wider"},
	} {
		if _, err := paste.Source(c.language, c.options, "cdiv"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
