package emit

import (
	"strings"
	"testing"

	"github.com/argand/argand"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/subject/userscheme/lower"
)

// Package agreement's tests run what is emitted. These hold what no result on a software adapter shows.

var fused = kernel.Arithmetic{Hardware: true}

func TestWhatIsWrittenForTheAdaptersFloats(t *testing.T) {
	for _, test := range []struct {
		why, function, has, lacks string
	}{
		{"a kept product is negated by the fma", "pair.Product", "fma(x, y, -product)", "soft_neg"},
		{"a product that is not kept could cancel its own fma", "divide.Kahan", "soft_neg_f32(bitcast<u32>(rounded))", "-rounded"},
		{"an absolute value that is only compared", "tuned.sumOfProducts", "abs(p) < abs(q)", "soft_abs"},
		{"f32 needs no second word", "precise.Exp", "soft_abs_f32(bitcast<u32>(x))", "vec2u"},
	} {
		source, err := Link(library.Builtin(), kernel.Target{Format: fp.F32, Arithmetic: fused}, "$"+test.function)
		if err != nil || !strings.Contains(source, test.has) || strings.Contains(source, test.lacks) {
			t.Errorf("%s: want %q and no %q, got %v and\n%s", test.why, test.has, test.lacks, err, source)
		}
	}
}

func TestAUsersNegationIsHiddenFromTheCompiler(t *testing.T) {
	scheme, err := lower.Scheme(argand.Sources, "lost.go", []byte(`package mine

import "github.com/argand/argand/core/fp"

func Lost[T fp.Float](a, b, c, d T) (re, im T) { return fp.FMA(-a, b, a*b), c / d }`))
	if err != nil {
		t.Fatal(err)
	}
	linked, err := scheme.Link()
	if err != nil {
		t.Fatal(err)
	}
	source, err := Link(linked, kernel.Target{Format: fp.F32, Arithmetic: fused}, "$"+scheme.Function)
	if err != nil || !strings.Contains(source, "soft_neg_f32(bitcast<u32>(a))") {
		t.Errorf("got %v and\n%s", err, source)
	}
}
