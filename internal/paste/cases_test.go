//go:build !js

package paste_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/subject/kit"
	"github.com/argand/argand/internal/testing/testenv"
)

// formulas have products that a compiler would like to fuse, a choice, a named value and a repeated operation.
var formulas = []string{
	"f(z) = (exp(z) - 1)/z",
	"g(x, y, z) = d = x*y - y/4; abs(d) < 1 ? z*x + d : (x*x + y)*conj(z) - z*z*d",
}

var reals = []string{"x", "y"}

func realsOf(text string) []string {
	if text == formulas[1] {
		return reals
	}
	return nil
}

func source(t testing.TB, language paste.Language, options paste.Options, names ...string) string {
	t.Helper()
	text, err := paste.Source(language, options, names...)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// subjects returns the formulas, division, and those of a tier's other functions whose turn it is.
func subjects(tier subject.Tier, oneIn, offset int) (texts []string) {
	for i, function := range subject.All(tier) {
		if function.Name == "cdiv" || testenv.IsInTurn(i+offset, oneIn) {
			texts = append(texts, function.Name)
		}
	}
	return append(texts, formulas...)
}

// A trial is a function's special, hard and random arguments, and what Go makes of them.
type trial struct {
	subject.Function
	format   fp.Format
	in, want [][]uint64
}

// newTrial returns nil if the function lacks the format.
func newTrial(t *testing.T, text string, format fp.Format, rows int) *trial {
	t.Helper()
	function, f, err := formula.Lookup(text, "", formula.Options{Real: realsOf(text)})
	if err != nil {
		t.Fatal(err)
	}
	if function.Check(format) != nil {
		return nil
	}
	function.Name, _, _ = strings.Cut(text, "(")
	tried := &trial{Function: function, format: format}
	if len(function.Params) == 0 {
		tried.want = [][]uint64{{format.NaN()}}
		return tried
	}
	tried.in = kit.Arguments(f, kit.FormatOf(f, format), 1, rows)
	if tried.want, err = run.On(nil).Run(t.Context(), plan.Job{Candidate: function.Candidate(), Format: format}, tried.in, nil); err != nil {
		t.Fatal(err)
	}
	return tried
}

// formatOf returns the format of a value's floats, or zero if it has none.
func (tried *trial) formatOf(value subject.Value) fp.Format {
	switch {
	case value.Kind == subject.Integer || value.Kind == subject.Boolean:
		return 0
	case value.F32:
		return fp.F32
	}
	return tried.format
}

func (tried *trial) check(t *testing.T, got [][]uint64) {
	t.Helper()
	column := 0
	for _, result := range tried.Results {
		for range result.Kind.Scalars() {
			format := tried.formatOf(result)
			for row, want := range tried.want[column] {
				if got := got[column][row]; got != want && (format == 0 || !format.Same(got, want)) {
					var args []string
					for _, in := range tried.in {
						args = append(args, fmt.Sprintf("%#x", in[row]))
					}
					t.Errorf("%s in %v of %v: result %d is %#x, and in Go %#x", tried.Name, tried.format, args, column, got, want)
					return
				}
			}
			column++
		}
	}
}
