package trial

import (
	"context"

	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/truth"
)

// A Survey is some candidates on the same samples.
type Survey struct {
	Candidates []subject.Candidate
	Points     Points
	First      uint64 // the index of the first sample
	Count      uint64
	// Twin, if set, is another formula whose true value is compared with the subject's.
	Twin *Trial
}

// Tally judges each candidate, in constant memory. It also counts the samples on which the subject has a decided value and
// the twin is known not to have that value.
func (t *Trial) Tally(ctx context.Context, runner run.Runner, s Survey, progress run.Progress) (_ []study.Tally, unlike uint64, err error) {
	programs := make([]*run.Program, len(s.Candidates))
	for i, c := range s.Candidates {
		if programs[i], err = runner.Prepare(ctx, t.Job(c)); err != nil {
			return nil, 0, err
		}
	}
	type worker struct {
		tallies []study.Tally
		unlike  uint64
	}
	workers, results := make([]worker, run.Workers(plan.Endless)), make([][][]uint64, len(programs))
	for i := range workers {
		workers[i].tallies = make([]study.Tally, len(programs))
	}
	err = InSlices(ctx, s.Count, progress, func(first, count uint64) (err error) {
		first += s.First
		columns := t.Columns(s.Points, first, count)
		for i, program := range programs {
			if results[i], err = program.Run(ctx, columns, nil); err != nil {
				return err
			}
		}
		EachRow(count, t.Scalars(), func(w int, row uint64, args []uint64) {
			for i := range args {
				args[i] = columns[i][row]
			}
			value := t.At(args)
			for i := range programs {
				workers[w].tallies[i].Add(t.Mark(&value, t.ResultAt(results[i], int(row))), first+row)
			}
			if s.Twin != nil && t.Differs(value, s.Twin.At(args)) {
				workers[w].unlike++
			}
		})
		return nil
	})
	total := make([]study.Tally, len(programs))
	for _, w := range workers {
		for i := range total {
			total[i].Merge(&w.tallies[i])
		}
		unlike += w.unlike
	}
	return total, unlike, err
}

// Differs reports whether the subject's value is decided, and another formula's is known to round to something else.
func (t *Trial) Differs(own, other truth.Value) bool {
	class, _ := t.Classify(&own, other.Rounded)
	return own.Status == truth.Decided && other.Status != truth.Undecided && class != study.Exact
}
