package arrays

import (
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/subject"
)

// Package gpu's tests run these shaders. This one keeps them lean where a real GPU is bound by its memory.
func TestCheapFunctionsLoadAndStoreOneVectorALane(t *testing.T) {
	for _, name := range []string{"neg", "sin", "exp", "log", "erf", "log1p", "conj"} {
		function, err := subject.Lookup(name, subject.Precise)
		if err != nil {
			t.Fatal(err)
		}
		planned, _ := plan.For(false).Choose(plan.Job{Candidate: function.Candidate(), Format: fp.F32}, func() (trust.Verdict, error) { return trust.Verdict{FusedFMA: true}, nil })
		shader, err := Elementwise(Call{Plan: planned, Signature: &function, Sources: [MaxOperands]Source{InArray}, Padded: true})
		if err != nil {
			t.Fatal(err)
		}
		_, entry, _ := strings.Cut(shader.Source, "struct Params")
		if strings.Count(entry, "array<vec4u>") != 2 || strings.Count(entry, "operands_0[") != 1 || strings.Count(entry, "results_0[") != 1 {
			t.Errorf("%s, of %.0f instructions, has the entry point:\n%s", name, shader.Work, entry)
		}
	}
}
