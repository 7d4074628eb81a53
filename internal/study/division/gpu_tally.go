package division

import (
	"context"
	"math"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

const (
	// tallyWords is the size of one scheme's tally in records.wgsl.
	tallyWords = uint64(study.Counters + 2*study.Slots)
	// rowsEach is how many results an invocation counts by itself before it touches an atomic.
	rowsEach = 32
	// mostBatches are queued between two reads, so the GPU seldom waits for the host.
	mostBatches = 64
)

// mostFusedWork is that of the longest scheme whose pass keeps within the trips that an adapter allows an invocation: a
// scheme makes at most one for each 2 of its work, and drawing, the reference and judging make under 100 a row.
func mostFusedWork(adapter plan.Adapter) float64 {
	return 2 * (math.Floor(adapter.MostTrips/rowsEach) - 100)
}

// tallyPasses are those over one batch of samples. One that another has absorbed is left zero.
type tallyPasses struct {
	draw, locate pipeline
	reference    *run.Program
	schemes      []*run.Program // by method
	counts       []pipeline
}

// fusionOf chooses a method's passes. A scheme on the adapter's own floats keeps the shader that every other study runs
// it in, since the compiler may treat those floats differently in another.
func (j *job) fusionOf(samples Samples, method subject.Candidate, isAlone bool) fusion {
	q, fused, rows := method, withAll, samples.Count
	if !isAlone || samples.Law == Gaussian {
		// Several schemes share a stored reference, so each is spared only a quarter of the traffic.
		fused, rows = withScheme, rows/4
	}
	if q.IsQuotient() {
		q.Arithmetic = kernel.Arithmetic{}
	}
	if j.err != nil || rows < j.Adapter.FusedRows || q.Arithmetic.Hardware {
		return countOnly
	}
	var function *kernel.Function
	function, j.err = q.Library.Specialize(q.Kernel, kernel.Target{Format: samples.Format, Arithmetic: q.Arithmetic})
	if j.err != nil || function.Cost.Work > mostFusedWork(j.Adapter) {
		return countOnly
	}
	return fused
}

func (j *job) passesOf(samples Samples, methods []subject.Candidate, progress run.Progress) tallyPasses {
	passes := tallyPasses{schemes: make([]*run.Program, len(methods)), counts: make([]pipeline, len(methods))}
	passes.locate = j.compile(locateShader(), func(*job, pipeline) {}) // it is checked with each pass that counts
	var fused fusion
	for m, method := range methods {
		if fused = j.fusionOf(samples, method, len(methods) == 1); fused == countOnly {
			passes.schemes[m] = j.scheme(samples.Format, method)
		}
		passes.counts[m] = j.compile(j.tallyShader(samples, method, fused), func(trial *job, p pipeline) {
			trial.checkTally(p, passes.locate, samples, method, fused)
		})
		if progress != nil && j.err == nil {
			progress(0, samples.Count)
		}
	}
	if fused == withAll {
		return passes
	}
	if samples.Law != Gaussian {
		passes.draw = j.compile(samplesShader(samples), func(trial *job, p pipeline) { trial.checkSamples(p, samples) })
	}
	passes.reference = j.scheme(samples.Format, samples.reference())
	return passes
}

// params returns those of a batch of rows, which begins with the sample that has the index origin.
func (s Samples) params(origin, rows uint64) params {
	return params{count: rows, workers: uint32(ceilDiv(rows, rowsEach)), key: s.Key, origin: origin, low: s.Low, high: s.High}
}

// drawn returns the bytes of some samples, for a law that no shader has.
func (s Samples) drawn(origin, rows uint64) []byte {
	encodings := make([]uint64, 4*rows)
	_ = run.Each(run.Workers(rows), rows, run.Chunk, func(_ int, first, count uint64) error { // it cannot fail
		for row := first; row < first+count; row++ {
			*(*[4]uint64)(encodings[4*row:]) = s.At(origin + row)
		}
		return nil
	})
	return stored(s.Format, encodings)
}

// Tally implements Engine. The GPU reduces each batch to a hundred words a scheme, and those join the 64-bit totals.
func (g *GPU) Tally(ctx context.Context, samples Samples, methods []subject.Candidate, progress run.Progress) ([]study.Tally, error) {
	j := g.newJob(ctx)
	defer j.release()
	j.rows = samples.Count
	passes := j.passesOf(samples, methods, progress)

	batch, stored := g.Adapter.BatchRows, min(samples.Count, g.Adapter.BatchRows)
	if passes.reference == nil {
		// No row is stored, so a batch can be longer, which keeps more of a large GPU busy.
		batch, stored = 4*batch, 1
	}
	words, batchWords := wordsOf(samples.Format), tallyWords*uint64(len(methods))
	operands, exact, results := j.buffer(4*words*stored), j.buffer(2*words*stored), j.buffer(2*words*stored)
	records := j.buffer(2 * uint64(study.Slots) * ceilDiv(min(samples.Count, batch), rowsEach))
	reduced := make([]uint32, mostBatches*batchWords)
	totals := j.buffer(uint64(len(reduced)))

	queue := func(with params) {
		workers := uint64(with.workers)
		if samples.Law == Gaussian {
			j.write(operands, samples.drawn(with.origin, with.count))
		}
		j.dispatch(passes.draw, with.count, with, operands)
		j.divide(passes.reference, 0, with.count, operands, exact)
		for m := range methods {
			j.divide(passes.schemes[m], 0, with.count, operands, results)
			j.dispatch(passes.counts[m], workers, with, records, totals, operands, exact, results)
			j.dispatch(passes.locate, workers, with, records, totals)
			with.tally += uint32(tallyWords)
		}
	}
	tallies := make([]study.Tally, len(methods))
	j.inSlices(samples.Count, mostBatches*batch, progress, func(first, count uint64) {
		first += samples.First
		batches := ceilDiv(count, batch)
		used := reduced[:batches*batchWords]
		clear(used)
		j.write(totals, gpu.Bytes(used))
		for b := range batches {
			with := samples.params(first+b*batch, min(batch, count-b*batch))
			with.tally = uint32(b * batchWords)
			queue(with)
		}
		j.read(totals, 0, gpu.Bytes(used))
		for b := range batches {
			for m := range tallies {
				addReduced(&tallies[m], used[b*batchWords+uint64(m)*tallyWords:], first+b*batch)
			}
		}
	})
	return tallies, j.err
}

// addReduced adds a batch's tally, whose row 0 is the sample with the index origin.
func addReduced(tally *study.Tally, reduced []uint32, origin uint64) {
	for i := range tally.Counters {
		tally.Counters[i] += uint64(reduced[i])
	}
	ranks, rows := reduced[study.Counters:], reduced[study.Counters+study.Slots:]
	for slot := range tally.Worst {
		tally.Worst[slot].Offer(ranks[slot], origin+uint64(^rows[slot]))
	}
}
