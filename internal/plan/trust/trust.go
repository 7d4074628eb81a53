// Package trust decides whether an adapter's own f32 is good enough for the precise tier.
//
// That tier's bounds allow an adapter to flush subnormals, to contract, to reassociate and to leave fma unfused. They
// need a little more than WGSL promises, and one small dispatch checks it. Package gpu asks, so this one cannot import it.
package trust

import (
	"context"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/wgsl/shaders"
)

// A Runner compiles a shader as a gpu.Guard does, binds in at 0 and out at 1, dispatches one workgroup and reads out.
type Runner func(ctx context.Context, source string, in, out []uint32) error

// Verdict is what the check found.
type Verdict struct {
	FusedFMA bool
	// Faults are the ways in which the adapter is worse than the f32 bounds assume. One is enough to rule its floats out.
	Faults []string
}

// Arithmetic returns the quickest arithmetic under which the precise tier keeps its f32 bounds on the adapter.
func (v Verdict) Arithmetic() kernel.Arithmetic {
	if len(v.Faults) > 0 {
		return kernel.Arithmetic{}
	}
	return kernel.Arithmetic{Hardware: true, UnfusedFMA: !v.FusedFMA}
}

// Check returns the verdict on an adapter.
func Check(ctx context.Context, run Runner) (Verdict, error) {
	source, err := emit.Link(library.Builtin(), kernel.Target{Format: fp.F32, Arithmetic: Verdict{}.Arithmetic()}, shaders.Source("trust"))
	if err != nil {
		return Verdict{}, err
	}
	questions, answers := ask(), make([]answer, rowCount)
	if err := run(ctx, source, words(questions), words(answers)); err != nil {
		return Verdict{}, fmt.Errorf("checking the adapter's arithmetic: %w", err)
	}
	return judge(questions, answers), nil
}
