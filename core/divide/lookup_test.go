package divide_test

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
)

func TestLookup(t *testing.T) {
	for _, test := range []struct{ typed, scheme, note string }{
		{"smith", "smith", ""},
		{" NumPy\t", "numpy", ""},
		{"Baudin–Smith", "baudin-smith", ""},
		{"baudin_smith", "baudin-smith", ""},
		{"Annex G", "annex-g", ""},
		{"PyTorch", "numpy", "under the arithmetic fma"},
		{"cuda::std::complex", "libcudacxx", "libcu++ 3.2.0"},
		{".NET", "dotnet", "(f64)"},
		{"Python", "xla", "ask for python-3.11"},
		{"Python 3.11", "smith", "ZeroDivisionError"},
		{"Eigen", "eigen", "ask for eigen-cpu"},
	} {
		got := mustLookup(t, test.typed)
		if got.Name != test.scheme || !strings.Contains(got.Note, test.note) || (got.Note == "") != (test.note == "") {
			t.Errorf("Lookup(%q) = %s with the note %q, want %s with %q", test.typed, got.Name, got.Note, test.scheme, test.note)
		}
	}
}

func TestAnUnknownNameIsToldWhatWouldWork(t *testing.T) {
	for _, typed := range []string{"smyth", "", "-", strings.Repeat("x", 10_000)} {
		_, err := divide.Lookup(typed)
		if err == nil {
			t.Fatalf("Lookup(%.20q) found a scheme", typed)
		}
		for _, want := range []string{typed[:min(len(typed), 20)], "smith", "exact", "pytorch"} {
			if !strings.Contains(err.Error(), want) || len(err.Error()) > 1000 {
				t.Errorf("Lookup(%.20q): want %q in a short message, got %.1000s", typed, want, err)
			}
		}
	}
}

func TestEveryNameFindsItsOwnEntry(t *testing.T) {
	for _, scheme := range divide.Schemes() {
		if got := mustLookup(t, scheme.Name); got.Name != scheme.Name {
			t.Errorf("%s finds %s", scheme.Name, got.Name)
		}
	}
	for _, library := range divide.Libraries() {
		for _, alias := range library.Aliases {
			got := mustLookup(t, alias)
			if got.Name != library.Scheme || alias != got.Name && !strings.HasPrefix(got.Note, library.String()) {
				t.Errorf("%s should find %v, but finds %s: %s", alias, library, got.Name, got.Note)
			}
		}
	}
}

func TestEveryRowIsComplete(t *testing.T) {
	for _, scheme := range divide.Schemes() {
		if slices.Contains([]string{scheme.Summary, scheme.Formula, scheme.Source, scheme.Promise, scheme.Cost.String()}, "") {
			t.Errorf("%s lacks some of its description", scheme.Name)
		}
		if scheme.F32 == nil || (scheme.F64 != nil) != scheme.Supports(fp.F64) {
			t.Errorf("%s: its compiled functions do not match its formats %v", scheme.Name, scheme.Formats)
		}
		source, err := os.ReadFile(scheme.File)
		if err != nil || !strings.Contains(string(source), "\nfunc "+scheme.Function+"[T fp.Float](a, b, c, d T) (re, im T) {") {
			t.Errorf("%s: %s does not declare %s: %v", scheme.Name, scheme.File, scheme.Function, err)
		}
	}
}

func TestCallersCannotChangeTheCatalogue(t *testing.T) {
	changed := mustLookup(t, "kokkos")
	changed.Formats[0], changed.Libraries[0].Aliases[0] = 0, "changed"
	if fresh := mustLookup(t, "kokkos"); !fresh.Supports(fp.E4M3) || fresh.Libraries[0].Aliases[0] != "kokkos" {
		t.Errorf("the catalogue now has %+v", fresh)
	}
}

func TestSchemesSurviveJSON(t *testing.T) {
	want := mustLookup(t, "pytorch")
	text, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	var got divide.Scheme
	if err := json.Unmarshal(text, &got); err != nil {
		t.Fatal(err)
	}
	want.F32, want.F64 = nil, nil
	if !reflect.DeepEqual(got, want) || !strings.Contains(string(text), `"formats":["e4m3",`) {
		t.Errorf("%s came back as %+v", text, got)
	}
}

func TestWeightRanksCosts(t *testing.T) {
	weight := func(name string) int { return mustLookup(t, name).CostIn(fp.F32).Weight() }
	weights := []int{weight("naive"), weight("smith"), weight("widen"), weight("exact")}
	if !slices.IsSorted(weights) || len(slices.Compact(weights)) != 4 {
		t.Errorf("naive, smith, widen and exact weigh %v", weights)
	}
}
