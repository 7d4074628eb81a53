// Package picture draws the basins of Newton's method.
package picture

import (
	"context"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

// Picture is a Window, coloured.
type Picture struct {
	scene.Layout
	Legend  colour.Legend `json:"legend"`
	Flagged float64       `json:"flagged"` // the share of the judged pixels that fail, from 0 to 1
	Judged  uint64        `json:"judged"`  // the pixels, but for special ones
	// Device names where the numbers were computed. What is too large to compile for the lab's adapter runs on the CPU.
	Device string `json:"device"`
	// Pixels holds red, green, blue and alpha for each pixel, row by row from the top left.
	Pixels []byte `json:"-"`
}

// flag takes the legend's entries from first up to end for failures, and any after those for special.
func (p *Picture) flag(first, end uint32) {
	p.Judged = p.Legend[:end].Total()
	p.Flagged = float64(p.Legend[first:end].Total()) / float64(max(p.Judged, 1))
}

// A Painter draws where its lab computes.
type Painter struct {
	*lab.Lab
	// linked keeps the libraries in which Newton's method divides by a scheme.
	linked plan.Cache
}

// computed is a program's results, and the name of the device that gave them.
type computed struct {
	columns [][]uint64
	device  string
}

// pictureJob returns the job of a picture's kernel function.
func pictureJob(f fp.Format, candidate subject.Candidate) plan.Job {
	return plan.Job{Candidate: candidate, Format: f, IfLarge: plan.UseCPU}
}

// compute runs a job on some points, with the same further arguments for each.
func (l *Painter) compute(ctx context.Context, job plan.Job, points [][]uint64, further []uint64, progress lab.Progress) (result computed, err error) {
	in := slices.Clone(points)
	for _, argument := range further {
		in = append(in, slices.Repeat([]uint64{argument}, len(points[0])))
	}
	err = l.WithRunner(ctx, !job.Arithmetic.Hardware, func(runner run.Runner) error {
		program, err := runner.Prepare(ctx, job)
		if err != nil {
			return err
		}
		if result.device = lab.New(nil).Device().Name; program.OnAdapter() {
			result.device = runner.Device.Info().String()
		}
		result.columns, err = program.Run(ctx, in, progress)
		return err
	})
	return result, err
}
