package arrays

import (
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/functions"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
)

// Package gpu's tests run these shaders. This one keeps them lean where a real GPU is bound by its memory.
func TestCheapFunctionsLoadAndStoreOneVectorALane(t *testing.T) {
	for _, name := range []string{"neg", "sin", "exp", "log", "erf", "log1p", "conj"} {
		target := kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true}}
		shader, err := Elementwise(Call{
			Function: name, Tier: functions.Precise, Format: fp.F32, Target: target,
			SizeLimit: emit.BudgetOf(false).Size, Sources: [MaxOperands]Source{InArray}, Padded: true,
		})
		if err != nil {
			t.Fatal(err)
		}
		_, entry, _ := strings.Cut(shader.Source, "struct Params")
		if strings.Count(entry, "array<vec4u>") != 2 || strings.Count(entry, "operands_0[") != 1 || strings.Count(entry, "results_0[") != 1 {
			t.Errorf("%s, of %.0f instructions, has the entry point:\n%s", name, shader.Work, entry)
		}
	}
}
