// Package trust decides whether an adapter's own f32 is good enough for the precise tier.
//
// That tier's bounds allow an adapter to flush subnormals, to contract, to reassociate and to leave fma unfused. They
// need a little more than WGSL promises, and one small dispatch checks it. Package gpu asks, so this one cannot import it.
package trust

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/functions"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/kernel/library"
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

// Target returns the quickest target with which a function keeps its promise on the adapter.
func (v Verdict) Target(function functions.Function, format fp.Format) kernel.Target {
	target := function.OnGPU(format)
	if Matters(function, format) {
		target.Arithmetic = v.Arithmetic()
	}
	return target
}

// Matters reports whether a function's target depends on the verdict. If not, the zero Verdict will do.
func Matters(function functions.Function, format fp.Format) bool {
	return function.Tier == functions.Precise && function.OnGPU(format).Hardware
}

//go:embed trust.wgsl
var shader string

// Check returns the verdict on an adapter.
func Check(ctx context.Context, run Runner) (Verdict, error) {
	source, err := emit.Link(library.Builtin(), kernel.Target{Format: fp.F32, Arithmetic: Verdict{}.Arithmetic()}, shader)
	if err != nil {
		return Verdict{}, err
	}
	questions, answers := ask(), make([]answer, rowCount)
	if err := run(ctx, source, words(questions), words(answers)); err != nil {
		return Verdict{}, fmt.Errorf("checking the adapter's arithmetic: %w", err)
	}
	return judge(questions, answers), nil
}
