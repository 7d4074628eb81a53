//go:build !js

package bench

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/compiled"
	"github.com/argand/argand/internal/subject/formula"
)

// A ratio means nothing if a baseline computes something else, or if the arguments give NaNs by a short cut.
func TestEveryFunctionAndItsBaselineDoTheSameWork(t *testing.T) {
	const count = 200
	var cpu CPU
	for _, function := range slices.Concat(subject.All(subject.Precise), subject.All(subject.Fast)) {
		if strings.HasPrefix(function.Kernel, "operators.") || strings.HasPrefix(function.Kernel, "divide.") || function.Name == "nan" {
			continue
		}
		for _, f := range []fp.Format{fp.F32, fp.F64} {
			if function.Check(f) != nil {
				continue
			}
			runners, err := runnersOf(function, f)
			if err != nil || runners[0].loop == nil {
				t.Fatalf("%s in %v has no loop: %v", NameOf(function), f, err)
			}
			w := functionWorkload(function, f, true)
			a := cpu.load(Heat{Bytes: 1}, w)
			var results [2][][]byte
			for i, r := range runners[:2] {
				a.run(r.loop, 0, count)
				for _, array := range a.cut[len(w.operands):] {
					results[i] = append(results[i], bytes.Clone(array))
					clear(array)
				}
			}
			if _, hasBaseline := baselines[function.Name]; !hasBaseline {
				if runners[0].name != "copy" || !bytes.Equal(results[0][0], a.cut[0]) {
					t.Errorf("%s in %v is timed beside %s, and not a copy of its argument", NameOf(function), f, runners[0].name)
				}
				continue
			}
			for i, kind := range w.results {
				want, got := kind.Unpack(results[0][i])[0], kind.Unpack(results[1][i])[0]
				same := func(x, y uint64) bool { return x == y || function.Name == "fpclassify" || function.Name == "remquo" }
				if kind.Kind == subject.Real {
					same = func(x, y uint64) bool {
						return math.Abs(f.Float64(x)-f.Float64(y)) <= 1e-3*(1+math.Abs(f.Float64(x)))
					}
				}
				if !slices.EqualFunc(want, got, same) {
					t.Errorf("%s in %v differs from %s in result %d", NameOf(function), f, runners[0].name, i)
				}
			}
		}
	}
}

func TestASliceLoopComputesEveryElement(t *testing.T) {
	const count = 600
	_, typed, err := formula.Lookup("x*z", "", formula.Options{Real: []string{"x"}})
	if err != nil {
		t.Fatal(err)
	}
	function, _ := typed.Function(formula.Way{})
	runners, err := runnersOf(function, fp.F64)
	if err != nil {
		t.Fatal(err)
	}
	a := new(CPU).load(Heat{Bytes: 1}, functionWorkload(function, fp.F64, true))
	a.run(runners[1].loop, 0, count)
	joined := func(first int) []complex128 {
		return slices.Concat(compiled.View[complex128](a.cut[first]), compiled.View[complex128](a.cut[first+1]))
	}
	z, got := joined(1), joined(3)
	for i, x := range compiled.View[float64](a.cut[0]) {
		if want := complex(x*real(z[i]), x*imag(z[i])); got[i] != want {
			t.Fatalf("element %d is %v, want %v", i, got[i], want)
		}
	}
}
