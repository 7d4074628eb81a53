package ulps

import (
	"context"
	"math"
	"math/big"
	"runtime"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// A judge holds samples against the truth, on the CPU.
type judge struct {
	*Samples
	f64 evaluator // the precise tier
}

func newJudge(ctx context.Context, samples *Samples) (*judge, error) {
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
	// A sample can take math/big a millisecond, and the next bin can cost a thousand times what the last did.
	smallest, largest := uint64(16), uint64(256*runtime.GOMAXPROCS(0))
	if j.JudgedByF64() {
		smallest, largest = 1<<10, 1<<24
	}
	rows = min(rows, largest, j.Count())
	workers := make([]*worker, runtime.GOMAXPROCS(0))
	for i := range workers {
		columns := func(count int) [][]uint64 { return column.New(count, int(rows)) }
		workers[i] = &worker{j, columns(len(j.Inputs)), columns(j.outputs), columns(len(j.Inputs)), columns(j.outputs), j.newTallies()}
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
	if !w.JudgedByF64() {
		return w.judgeExactly(ctx, first)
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
		w.judgeByF64(bin, first, start-first, start-first+count)
		return nil
	})
}

func (w *worker) judgeByF64(bin int, first, from, to uint64) {
	isFast, lastIn := w.Tier == subject.Fast, w.in[len(w.in)-1]
	for part := range w.Parts {
		t, got, wide := &w.tallies[part][bin], w.out[part], w.wideOut[part]
		for row := from; row < to; row++ {
			truth := math.Float64frombits(wide[row])
			if isFast && !(IsPlain(uint32(w.in[0][row])) && IsPlain(uint32(lastIn[row])) && IsPlain(Rounded(truth))) {
				continue
			}
			ulps, steps := Distance(uint32(got[row]), truth)
			t.add(witness{distanceOf(ulps, steps), first + row, [2]uint64{w.out[0][row], w.out[w.floats-1][row]}})
		}
	}
}

func distanceOf(ulps, steps uint32) Error {
	return Error{float64(math.Float32frombits(ulps)), uint64(steps)}
}

func (w *worker) judgeExactly(ctx context.Context, first uint64) error {
	args := make([]uint64, len(w.in))
	for row := range w.in[0] {
		for i := range args {
			args[i] = w.in[i][row]
		}
		t, promised, err := w.truthOf(ctx, args)
		if err != nil {
			return err
		}
		if !promised {
			continue
		}
		index, got := first+uint64(row), [2]uint64{w.out[0][row], w.out[w.floats-1][row]}
		for part := range w.Parts {
			w.tallies[part][w.binOf(index)].add(witness{t.judge(w.Output, got[:], part), index, got})
		}
	}
	return nil
}

// truthOf is truthAt, but also takes the infinities and NaNs that come of trying a whole format. For those the truth is
// the f64 tier's value.
func (j *judge) truthOf(ctx context.Context, args []uint64) (t truth, promised bool, err error) {
	if j.Inputs[0].IsFinite(args[0]) {
		t, promised = j.truthAt(args)
		return t, promised, nil
	}
	wide := column.New(j.outputs, 1)
	argument := args[0]
	if !j.Params[0].F32 {
		argument = fp.F64.Convert(j.Inputs[0], argument)
	}
	err = j.f64(ctx, [][]uint64{{argument}}, wide)
	wideFormat := fp.F64
	if j.Results[0].F32 {
		wideFormat = fp.F32
	}
	t = make(truth, j.floats)
	for i := range t {
		if value := wideFormat.Float64(wide[i][0]); !math.IsNaN(value) {
			t[i] = big.NewFloat(value)
		}
	}
	return t, j.Tier != subject.Fast, err
}
