package division

import (
	"context"
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/run"
)

// A census has a few nanoseconds for each verdict, so this file reaches the results of study.Mark by tables and float64
// estimates, and grades a result in full only where an estimate is too near a boundary to decide.

func takeCensus(ctx context.Context, crew *crew, samples Samples, progress run.Progress) ([]study.Tally, error) {
	b, stride := byteFormatOf(samples.Format), uint32(1)
	if samples.Law == Orbits {
		stride = study.OrbitSize
	}
	sheets, ledgers := make([][chunkSize]truth, len(crew.chunks)), make([][]ledger, len(crew.chunks))
	for worker := range ledgers {
		ledgers[worker] = make([]ledger, len(crew.schemes))
	}
	err := run.Share(ctx, len(crew.chunks), samples.Count, progress, func(worker int, first, count uint64) error {
		c := &crew.chunks[worker]
		first += samples.First
		truths := sheets[worker][:count]
		b.fill(c, truths, uint32(first)*stride, stride)
		for m, scheme := range crew.schemes {
			if err := c.divide(ctx, scheme, &c.result, count); err != nil {
				return err
			}
			ledgers[worker][m].judge(b, c, truths, first)
		}
		return nil
	})
	tallies := make([]study.Tally, len(crew.schemes))
	for worker := range ledgers {
		for m := range tallies {
			ledgers[worker][m].addTo(&tallies[m], b)
		}
	}
	return tallies, err
}

// The verdict on special operands depends only on the kind of each part.
const (
	zeroKind = iota
	finiteKind
	infiniteKind // or the largest value, where that stands for it
	nanKind

	kindBits = 2
)

func kindOf(f fp.Format, x uint64) uint8 {
	switch {
	case f.IsZero(x):
		return zeroKind
	case f.IsNaN(x):
		return nanKind
	case f.Abs(x) == f.Inf():
		return infiniteKind
	}
	return finiteKind
}

// A ledger is one worker's count for one method.
type ledger struct {
	tally study.Tally
	// These are not yet in the tally.
	outcomes [study.Special][256]uint64  // by class and steps
	specials [1 << (6 * kindBits)]uint64 // by the kinds of a, b, c, d, re and im, from the top down
}

// An estimate of a squared error agrees with its grade to far better than this share of it.
const doubt = 1e-4

// judge counts a chunk's results.
func (l *ledger) judge(b *byteFormat, c *chunk, truths []truth, first uint64) {
	record := &l.tally.Worst[study.NormwiseSlot]
	nearRecord := func() float64 { return study.Roundoffs(record.Rank) * study.Roundoffs(record.Rank) * (1 - doubt) }
	contender := nearRecord()
	for i := 0; i < len(truths); i++ {
		if i = l.countPlain(b, c, truths, i, contender); i == len(truths) {
			return
		}
		index, exact := first+uint64(i), [2]uint64{uint64(truths[i].exact[0]), uint64(truths[i].exact[1])}
		class, steps := b.classify(&truths[i], uint8(c.result[0][i]), uint8(c.result[1][i]))
		if class != study.Exact {
			l.tally.Worst[class].Offer(study.StepsRank(class, countedSteps(class, steps)), index)
		}
		if class >= study.Overflow {
			continue
		}
		grade := study.Normwise(b.Format, c.operandsAt(i), exact, c.resultAt(i))
		l.tally.Counters[study.NormwiseCounter(grade)]++
		if grade > record.Rank && grade != study.Unbounded {
			record.Offer(grade, index)
			contender = nearRecord()
		}
	}
}

// countPlain counts results from the one at i on, until it meets one that may set a record or is too near four roundoffs
// to place. Of that it counts only the outcome, and returns its place. It calls nothing, so its values stay in registers.
func (l *ledger) countPlain(b *byteFormat, c *chunk, truths []truth, i int, contender float64) int {
	const four = 4 * 4
	for ; i < len(truths); i++ {
		t, at := &truths[i], uint(i)%chunkSize
		re, im := uint8(c.result[0][at]), uint8(c.result[1][at])
		if t.unit == 0 {
			kind := func(x uint64, place int) uint { return uint(b.kinds[uint8(x)]) << (place * kindBits) }
			l.specials[kind(c.operands[0][at], 5)|kind(c.operands[1][at], 4)|kind(c.operands[2][at], 3)|
				kind(c.operands[3][at], 2)|kind(uint64(re), 1)|kind(uint64(im), 0)]++
			continue
		}
		class, steps := b.classify(t, re, im)
		// Indices ascend, so only the first result of each outcome can set a record of steps.
		count := &l.outcomes[class][steps]
		if *count++; *count == 1 {
			break
		}
		if class >= study.Overflow {
			continue
		}
		reMiss, imMiss := b.values[re]-t.re, b.values[im]-t.im
		squared := (reMiss*reMiss + imMiss*imMiss) / t.unit
		if margin := four - squared; squared < contender && margin*margin > four*four*doubt*doubt {
			l.tally.Counters[study.BeyondCounter] += math.Float64bits(margin) >> 63
			continue
		}
		break
	}
	return i
}

func (b *byteFormat) classify(t *truth, re, im uint8) (class, steps uint32) {
	x, y := &b.parts[t.exact[0]][re], &b.parts[t.exact[1]][im]
	return max(uint32(x.class), uint32(y.class)), max(uint32(x.steps), uint32(y.steps))
}

// countedSteps drops the distance of the other part where one is a NaN, as study.Classify does.
func countedSteps(class, steps uint32) uint64 {
	if class == study.NaN {
		return 0
	}
	return uint64(steps)
}

// addTo merges the ledger into a tally.
func (l *ledger) addTo(tally *study.Tally, b *byteFormat) {
	tally.Merge(&l.tally)
	for class := range study.Special {
		for steps, count := range l.outcomes[class] {
			tally.Counters[class] += count
			tally.Counters[study.BinCounter(class, uint64(steps))] += count
			if class >= study.Overflow {
				tally.Counters[study.UnboundedCounter] += count
			}
		}
	}
	f := fp.Format(b.Format)
	examples := [1 << kindBits]uint64{zeroKind: 0, finiteKind: 1, infiniteKind: f.Inf(), nanKind: f.NaN()}
	for kinds, count := range l.specials {
		if count == 0 {
			continue
		}
		part := func(place int) uint64 { return examples[kinds>>(place*kindBits)%len(examples)] }
		rule, kept := study.Conformance(b.Format, [4]uint64{part(5), part(4), part(3), part(2)}, [2]uint64{part(1), part(0)})
		tally.Counters[study.Special] += count
		tally.Counters[study.RuleCounter(rule, kept)] += count
	}
}
