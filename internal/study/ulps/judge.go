package ulps

import (
	"context"
	"math"
	"runtime"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/truth"
)

// A judge holds samples against the truth, on the CPU.
type judge struct {
	*Samples
	f64 evaluator // the precise tier, if it sieves
}

func newJudge(ctx context.Context, samples *Samples) (*judge, error) {
	if !samples.IsSieved() {
		return &judge{Samples: samples}, nil
	}
	f64, err := run.Runner{}.Prepare(ctx, plan.Job{Candidate: samples.precise.Candidate(), Format: fp.F64, AnyNaN: true})
	return &judge{samples, f64.Fill}, err
}

// A worker has the columns and the tallies of one goroutine.
type worker struct {
	*judge
	in, out, wideIn, wideOut [][]uint64
	tallies                  tallies
}

// tally evaluates and judges every sample, rows at a time on each core.
func (j *judge) tally(ctx context.Context, evaluate evaluator, rows uint64, progress run.Progress) (tallies, error) {
	// A sample can take the reference a millisecond, and the next bin can cost a thousand times what the last did.
	smallest, largest := uint64(16), uint64(4096*runtime.GOMAXPROCS(0))
	if j.IsSieved() {
		smallest, largest = 1<<10, 1<<24
	}
	rows = min(rows, largest, j.Count())
	workers := make([]*worker, runtime.GOMAXPROCS(0))
	outputs := len(run.ColumnTypes(j.Results, j.Format))
	for i := range workers {
		columns := func(count int) [][]uint64 { return column.New(count, int(rows)) }
		workers[i] = &worker{j, columns(len(j.fixed)), columns(outputs), columns(len(j.fixed)), columns(outputs), j.newTallies()}
	}
	err := run.Paced(ctx, j.Count(), smallest, largest, progress, func(first, count uint64) error {
		share := min(rows, (count-1)/uint64(len(workers))+1)
		return run.Each(len(workers), count, share, func(i int, start, count uint64) error { return workers[i].take(ctx, evaluate, first+start, count) })
	})
	total := j.newTallies()
	for _, w := range workers {
		for part, bins := range w.tallies {
			for bin, t := range bins {
				total[part][bin].merge(t)
			}
		}
	}
	return total, err
}

func (w *worker) take(ctx context.Context, evaluate evaluator, first, count uint64) error {
	for _, columns := range [][][]uint64{w.in, w.out, w.wideIn, w.wideOut} {
		for i := range columns {
			columns[i] = columns[i][:count]
		}
	}
	w.fill(w.in, first)
	if err := evaluate(ctx, w.in, w.out); err != nil {
		return err
	}
	if !w.IsSieved() {
		w.judgeExactly(first)
		return nil
	}
	for i, column := range w.in {
		for row, x := range column {
			w.wideIn[i][row] = math.Float64bits(Widened(uint32(x)))
		}
	}
	if err := w.f64(ctx, w.wideIn, w.wideOut); err != nil {
		return err
	}
	return w.runs(first, count, func(bin int, start, count uint64) error {
		w.sieve(bin, first, start-first, start-first+count)
		return nil
	})
}

func (w *worker) sieve(bin int, first, from, to uint64) {
	isFast := w.Tier == subject.Fast
	for part := range w.Parts {
		t, got, wide := &w.tallies[part][bin], w.out[part], w.wideOut[part]
		for row := from; row < to; row++ {
			near := math.Float64frombits(wide[row])
			if isFast && !(IsPlain(uint32(w.in[0][row])) && IsPlain(Rounded(near))) {
				continue
			}
			ulps, steps := Distance(uint32(got[row]), near)
			t.add(witness{distanceOf(ulps, steps), first + row, w.Trial.ResultAt(w.out, int(row))})
		}
	}
}

func distanceOf(ulps, steps uint32) Error {
	return Error{float64(math.Float32frombits(ulps)), uint64(steps)}
}

func (w *worker) judgeExactly(first uint64) {
	args := make([]uint64, len(w.in))
	for row := range w.in[0] {
		for i := range args {
			args[i] = w.in[i][row]
		}
		value, index, got := w.Trial.At(args), first+uint64(row), w.Trial.ResultAt(w.out, row)
		bin, isPromised := w.binOf(index), w.isPromised(args, &value)
		for part := range w.Parts {
			if t := &w.tallies[part][bin]; isPromised {
				t.add(witness{w.errorOf(&value, got, part), index, got})
			} else if value.Status == truth.Undecided {
				t.undecided++
			}
		}
	}
}
