package gputest

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// Job returns the job of a kernel function just as it is specialised for a target.
func Job(library *kernel.Library, name string, target kernel.Target) plan.Job {
	return plan.Job{Candidate: subject.Candidate{Library: library, Kernel: name, Arithmetic: target.Arithmetic}, Format: target.Format}
}

// Run fills the columns out by a kernel function on a device.
func Run(ctx context.Context, device gpu.Device, library *kernel.Library, name string, target kernel.Target, in, out [][]uint64) error {
	program, err := run.On(device).Prepare(ctx, Job(library, name, target))
	if err != nil {
		return err
	}
	return program.Fill(ctx, in, out)
}

// PlanFor returns the plan of a function on a GPU that has this verdict.
func PlanFor(verdict trust.Verdict, function subject.Function, f fp.Format) plan.Plan {
	job := plan.Job{Candidate: function.Candidate(), Format: f}
	planned, _ := plan.For(false).Choose(job, func() (trust.Verdict, error) { return verdict, nil }) // only the verdict can fail
	return planned
}
