package emit

import (
	"strings"
	"testing"

	"github.com/argand/argand"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/front"
	"github.com/argand/argand/internal/subject/library"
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
	scheme, err := front.LowerScheme(argand.Sources, "lost.go", []byte(`package mine

import "github.com/argand/argand/core/fp"

func Lost[T fp.Float](a, b, c, d T) (re, im T) { return fp.FMA(-a, b, a*b), c / d }`))
	if err != nil {
		t.Fatal(err)
	}
	source, err := Link(library.Builtin().With(scheme.Module), kernel.Target{Format: fp.F32, Arithmetic: fused}, "$"+scheme.Function)
	if err != nil || !strings.Contains(source, "soft_neg_f32(bitcast<u32>(a))") {
		t.Errorf("got %v and\n%s", err, source)
	}
}

func count(t *testing.T, function string, rows ...[]uint64) Count {
	t.Helper()
	got, err := NewShader(library.Builtin(), fused, Options{}).Count(function, fp.F32, rows)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestCountOfStraightCode(t *testing.T) {
	got := count(t, "pair.FastSum", []uint64{fp.F32.FromFloat64(2), fp.F32.FromFloat64(1)})
	if want := (Count{Float: 3, Integer: 5, Barriers: 5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLanesThatDivergePayForBothSides(t *testing.T) {
	small, large := []uint64{fp.F32.FromFloat64(0.5)}, []uint64{fp.F32.FromFloat64(2)}
	first, second := count(t, "precise.Erf", small), count(t, "precise.Erf", large, large)
	// The two sides share only their guards, which are integer code.
	if both := count(t, "precise.Erf", small, large); first.Float == 0 || second.Float == 0 || both.Float != first.Float+second.Float {
		t.Errorf("%+v and %+v together give %+v", first, second, both)
	}
}
