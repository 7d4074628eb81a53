package ulps

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/engine"
	"github.com/argand/argand/internal/kernel/column"
)

// A Case is one sample, judged by math/big.
type Case struct {
	Error
	Args      []uint64
	Got, Want []uint64 // each float result, and its correctly rounded value
}

// A Finding is the error of one of a subject's Parts.
type Finding struct {
	Judged, Misrounded uint64
	// Worst has the most ulps, and Farthest the most steps. They are nil if no sample was judged.
	Worst, Farthest *Case
	Bins            []*Case // the worst in each bin of the axis, if any
}

// HasValue reports whether the function is a number at the worst sample of any bin, or wrongly gave one.
func (f Finding) HasValue(format fp.Format) bool {
	isNumber := func(x uint64) bool { return !format.IsNaN(x) }
	return slices.ContainsFunc(append(slices.Clip(f.Bins), f.Worst), func(c *Case) bool {
		return c != nil && slices.ContainsFunc(slices.Concat(c.Want, c.Got), isNumber)
	})
}

// The rows that a core takes at once: as many as stay in its cache, or as are worth a trip to a GPU.
const cpuRows, gpuRows = 1 << 11, 1 << 15

// Measure returns a finding for each part, on a device or, if that is nil, on the CPU.
func (s *Samples) Measure(ctx context.Context, device *gpu.Guard, progress engine.Progress) ([]Finding, error) {
	target, err := s.Target(ctx, device)
	if err != nil {
		return nil, err
	}
	if device != nil && s.Exhaustive && s.JudgedByF64() {
		// The sweep's own judge is on the adapter, and math/big checks it on the worst case of every bin.
		findings, err := s.measureBy(ctx, progress, func(*judge) (tallies, error) { return s.sweep(ctx, device, target, progress) })
		if errors.Is(err, errDisagreement) {
			err = device.Fault(err)
		}
		return findings, err
	}
	evaluate, err := s.evaluator(ctx, device, target)
	if err != nil {
		return nil, err
	}
	if device != nil {
		return s.measure(ctx, evaluate, gpuRows, progress)
	}
	return s.measure(ctx, evaluate, cpuRows, progress)
}

func (s *Samples) measure(ctx context.Context, evaluate evaluator, rows uint64, progress engine.Progress) ([]Finding, error) {
	return s.measureBy(ctx, progress, func(j *judge) (tallies, error) { return j.tally(ctx, evaluate, rows, progress) })
}

func (s *Samples) measureBy(ctx context.Context, progress engine.Progress, tally func(*judge) (tallies, error)) ([]Finding, error) {
	j, err := newJudge(s)
	if err != nil {
		return nil, err
	}
	all, err := tally(j)
	if err != nil {
		return nil, err
	}
	findings := make([]Finding, len(all))
	for part, bins := range all {
		for _, t := range bins {
			if err := j.record(ctx, &findings[part], part, t); err != nil {
				return nil, err
			}
			if progress != nil {
				progress(s.Count(), s.Count())
			}
		}
		findings[part].Bins = findings[part].Bins[1 : len(bins)-1]
	}
	return findings, ctx.Err()
}

// record adds the next bin to a finding.
func (j *judge) record(ctx context.Context, f *Finding, part int, t tally) error {
	if t.judged == 0 {
		f.Bins = append(f.Bins, nil)
		return nil
	}
	worst, err := j.confirm(ctx, t.worst, part)
	if err != nil {
		return err
	}
	f.Judged, f.Misrounded, f.Bins = f.Judged+t.judged, f.Misrounded+t.misrounded, append(f.Bins, worst)
	if f.Worst == nil || worst.Ulps > f.Worst.Ulps {
		f.Worst = worst
	}
	if f.Farthest == nil || t.farthest.Steps > f.Farthest.Steps {
		farthest, err := j.confirm(ctx, t.farthest, part)
		if err != nil {
			return err
		}
		if f.Farthest == nil || farthest.Steps > f.Farthest.Steps {
			f.Farthest = farthest
		}
	}
	return nil
}

var errDisagreement = errors.New("the judges disagree")

// confirm judges a witness by math/big, and fails if that is not what was found before.
func (j *judge) confirm(ctx context.Context, w witness, part int) (*Case, error) {
	columns := column.New(len(j.Inputs), 1)
	j.fill(columns, w.index)
	c := &Case{Got: w.got[:j.floats]}
	for _, column := range columns {
		c.Args = append(c.Args, column[0])
	}
	t, _, err := j.truthOf(ctx, c.Args)
	if err != nil {
		return nil, err
	}
	c.Error, c.Want = t.judge(j.Output, c.Got, part), t.rounded(j.Output)
	// Distance gives an f32.
	before, now := min(w.Ulps, math.MaxFloat32), min(c.Ulps, math.MaxFloat32)
	if math.Abs(before-now) > 1e-6*max(1, now) {
		return nil, fmt.Errorf("%w on %s at %s: the f64 tier finds an error of %g ulp, and math/big one of %g",
			errDisagreement, j.Name, j.Inputs[0].Hex(c.Args[0]), w.Ulps, c.Ulps)
	}
	return c, nil
}
