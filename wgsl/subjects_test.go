package wgsl_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/wgsl"
)

func TestPastedFormulasGiveGosBits(t *testing.T) {
	library := source(t, wgsl.Options{Real: []string{"t"}}, "f(z, w) = (z - 1)/w", "cneg", "F(t, z) = z*t + 0.1")
	if !strings.Contains(library, "// f(z, w) = (z - 1)/w\nfn ") {
		t.Error("the formula is not in its function's comment")
	}
	data := []complex64{-5 + 10i, 3 + 4i, 0.3 - 0.7i, 1.1 + 9i}
	given := slices.Clone(data)
	paste(t, library, "vec2f", "argand_F(w.y, argand_cneg(argand_f(z, w)))", data, 1)
	for i := 0; i < len(data); i += 2 {
		z, w := core.New(real(given[i]), imag(given[i])), core.New(real(given[i+1]), imag(given[i+1]))
		if want := z.SubReal(1).Div(w).Neg().MulReal(imag(given[i+1])).AddReal(0.1); data[i] != want.Complex64() {
			t.Errorf("of %v and %v, got %v, want %v", z, w, data[i], want)
		}
	}
}

func TestAnyNamesGiveValidWGSL(t *testing.T) {
	formulas := []string{
		"φ(let, __x, _, α, result, vec2f) = fn = let + 2*__x; select = fn - _; f32 = select + α; _ < 9 ? f32*result + vec2f : 1/0",
		"__f(z, zRe, z_re, _1, argand_u3c6, bitcast) = z + zRe + z_re + _1 + argand_u3c6 + bitcast",
		"Nodes() = 2",
	}
	for _, options := range []wgsl.Options{{Formats: []fp.Format{fp.F32, fp.F64}}, {Tier: "fast"}} {
		options.Real = []string{"_", "zRe"}
		data := []complex64{1 + 2i, 3}
		calls := "argand___f(argand_u3c6(z, z, 1, w, w, z), argand_Nodes(), w, w, w, w)"
		if options.Tier == "fast" {
			calls = strings.ReplaceAll(calls, "argand_", "argand_fast_")
		}
		if paste(t, source(t, options, formulas...), "vec2f", calls, data, 1); data[0] != 30+20i {
			t.Errorf("%v: got %v", options, data[0])
		}
	}
}

func TestAFormulaNeedsANameOfItsOwn(t *testing.T) {
	for want, texts := range map[string][]string{
		"write f(w, z) = z/w":         {"z/w"},
		"csqrt is one of Argand's":    {"csqrt(z) = z"},
		"two formulas are named f":    {"f(z) = z", "f(z) = -z"},
		"both declare argand_f_f32":   {"f(z) = z", "f_f32(z) = -z"},
		"both declare argand_sin_f32": {"sin_f32(z) = z", "sin"},
		"are Argand's own":            {"impl_f(z) = z"},
		"character 10":                {"f(z) = z+"},
	} {
		if _, err := wgsl.Source(wgsl.Options{}, texts...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", texts, err, want)
		}
	}
	if _, err := wgsl.Source(wgsl.Options{Real: []string{"x"}}, "sin", "f(z) = z"); err == nil || !strings.Contains(err.Error(), "no formula has") {
		t.Errorf("a stray real gave %v", err)
	}
}
