package engine

import (
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/study"
)

const (
	// tallyWords is the size of one scheme's tally in tally.wgsl.
	tallyWords = uint64(study.Counters + 2*study.Slots)
	// rowsEach is how many results an invocation counts by itself before it touches an atomic.
	rowsEach = 32
)

// Tally implements Engine. The GPU reduces each slice to a hundred words a scheme, and those join the 64-bit totals.
func (g *GPU) Tally(ctx context.Context, samples Samples, methods []Method, progress Progress) ([]study.Tally, error) {
	j := g.newJob(ctx)
	defer j.release(0)
	j.rows = samples.Count
	f := samples.Format
	referenceShader, locateShader := exactShader(f), studyShader(f, tallyWGSL)
	if samples.isCensus() {
		referenceShader = studyShader(f, bisectWGSL)
	}
	locateShader.entry = "locate"
	draw, reference := j.compile(drawShader(samples)), j.compile(referenceShader)
	judge, locate := j.compile(studyShader(f, tallyWGSL)), j.compile(locateShader)
	schemes := make([]pipeline, len(methods))
	for m, method := range methods {
		schemes[m] = j.compile(schemeShader(f, method))
		if progress != nil && j.err == nil {
			progress(0, samples.Count)
		}
	}

	words, room := wordsOf(f), min(samples.Count, g.sliceRows())
	operands, exact, results := j.buffer(4*words*room), j.buffer(2*words*room), j.buffer(2*words*room)
	reduced := make([]uint32, tallyWords*uint64(len(methods)))
	records, totals := j.buffer(2*uint64(study.Slots)*ceilDiv(room, rowsEach)), j.buffer(uint64(len(reduced)))

	tallies := make([]study.Tally, len(methods))
	j.inSlices(samples.Count, g.sliceRows(), progress, func(first, count uint64) {
		workers := ceilDiv(count, rowsEach)
		with := params{
			count: count, workers: uint32(workers),
			key: samples.Key, origin: samples.First + first, low: samples.Low, high: samples.High,
		}
		clear(reduced)
		j.write(totals, gpu.Bytes(reduced))
		j.dispatch(draw, count, with, operands)
		j.dispatch(reference, count, with, operands, exact)
		for m, scheme := range schemes {
			with.tally = uint32(uint64(m) * tallyWords)
			j.dispatch(scheme, count, with, operands, results)
			j.dispatch(judge, workers, with, operands, exact, results, records, totals)
			j.dispatch(locate, workers, with, operands, exact, results, records, totals)
		}
		j.read(totals, reduced)
		for m := range tallies {
			addReduced(&tallies[m], reduced[uint64(m)*tallyWords:], with.origin)
		}
	})
	return tallies, j.err
}

// addReduced adds a slice's tally, whose row 0 is the sample with the index origin.
func addReduced(tally *study.Tally, reduced []uint32, origin uint64) {
	for i := range tally.Counters {
		tally.Counters[i] += uint64(reduced[i])
	}
	ranks, rows := reduced[study.Counters:], reduced[study.Counters+study.Slots:]
	for slot := range tally.Worst {
		tally.Worst[slot].Offer(ranks[slot], origin+uint64(^rows[slot]))
	}
}
