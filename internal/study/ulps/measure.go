package ulps

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/run"
)

// A Case is one sample, judged by the reference.
type Case struct {
	Error
	Args      []uint64
	Got, Want []uint64 // each float result, and its correctly rounded value
}

// A Finding is the error of one of a subject's Parts.
type Finding struct {
	Judged, Misrounded, Undecided uint64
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

// Measure returns a finding for each part.
func (s *Samples) Measure(ctx context.Context, runner run.Runner, progress run.Progress) ([]Finding, error) {
	if runner.Device != nil && s.IsSieved() {
		// The sweep sieves on the adapter, and the reference checks it on the worst case of every bin.
		findings, err := s.measureBy(ctx, progress, func(*judge) (tallies, error) { return s.sweep(ctx, runner, progress) })
		if errors.Is(err, errDisagreement) {
			err = runner.Device.Fault(err)
		}
		return findings, err
	}
	program, err := runner.Prepare(ctx, s.Job())
	if err != nil {
		return nil, err
	}
	if program.OnAdapter() {
		return s.measure(ctx, program.Fill, gpuRows, progress)
	}
	return s.measure(ctx, program.Fill, cpuRows, progress)
}

func (s *Samples) measure(ctx context.Context, evaluate evaluator, rows uint64, progress run.Progress) ([]Finding, error) {
	return s.measureBy(ctx, progress, func(j *judge) (tallies, error) { return j.tally(ctx, evaluate, rows, progress) })
}

func (s *Samples) measureBy(ctx context.Context, progress run.Progress, tally func(*judge) (tallies, error)) ([]Finding, error) {
	j, err := newJudge(ctx, s)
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
			if err := j.record(&findings[part], part, t); err != nil {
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
func (j *judge) record(f *Finding, part int, t tally) error {
	if f.Undecided += t.undecided; t.judged == 0 {
		f.Bins = append(f.Bins, nil)
		return nil
	}
	worst, err := j.confirm(t.worst, part)
	if err != nil {
		return err
	}
	f.Judged, f.Misrounded, f.Bins = f.Judged+t.judged, f.Misrounded+t.misrounded, append(f.Bins, worst)
	if f.Worst == nil || worst.Ulps > f.Worst.Ulps {
		f.Worst = worst
	}
	if f.Farthest == nil || t.farthest.Steps > f.Farthest.Steps {
		farthest, err := j.confirm(t.farthest, part)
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

// confirm judges a witness by the reference, and fails if that is not what was found before.
func (j *judge) confirm(w witness, part int) (*Case, error) {
	columns := column.New(len(j.fixed), 1)
	j.fill(columns, w.index)
	c := &Case{Args: slices.Concat(columns...), Got: w.got[:j.Trial.Parts]}
	value := j.Trial.At(c.Args)
	c.Error, c.Want = j.errorOf(&value, w.got, part), value.Rounded[:j.Trial.Parts]
	// Distance gives an f32.
	before, now := min(w.Ulps, math.MaxFloat32), min(c.Ulps, math.MaxFloat32)
	if math.Abs(before-now) > 1e-6*max(1, now) {
		return nil, fmt.Errorf("%w on %s at %s: the f64 tier finds an error of %g ulp, and the reference one of %g",
			errDisagreement, j.Name, j.Inputs[0].Hex(c.Args[0]), w.Ulps, c.Ulps)
	}
	return c, nil
}
