package engine

import (
	"context"
	"math"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/soft"
	"github.com/argand/argand/internal/study"
)

// A census has a few nanoseconds for each verdict, so this file reaches the results of study.Bisect and study.Mark by
// tables and float64 estimates, and calls them only where an estimate is too near a boundary to decide.

// byteFormat holds the tables of an 8-bit format.
type byteFormat struct {
	soft.Format
	values [256]float64
	// parts holds study.ClassifyPart by exact<<8 | result.
	parts     [1 << 16]struct{ class, steps uint8 }
	minNormal float64
	overflow  uint64  // the encoding after the largest value
	roundoff  float64 // half of epsilon
}

var byteFormats = map[fp.Format]func() *byteFormat{
	fp.E4M3: sync.OnceValue(func() *byteFormat { return newByteFormat(fp.E4M3) }),
	fp.E5M2: sync.OnceValue(func() *byteFormat { return newByteFormat(fp.E5M2) }),
}

func newByteFormat(f fp.Format) *byteFormat {
	b := &byteFormat{Format: soft.Format(f), minNormal: f.Float64(f.MinNormal()), overflow: f.Inf(), roundoff: f.Float64(f.Eps()) / 2}
	for x := range b.values {
		b.values[x] = f.Float64(uint64(x))
	}
	for pair := range b.parts {
		class, steps := study.ClassifyPart(b.Format, uint32(pair>>8), uint32(pair&255))
		b.parts[pair].class, b.parts[pair].steps = uint8(class), uint8(steps)
	}
	return b
}

// round returns the encoding nearest to an estimate, unless a relative error of 2^−40 could change which that is.
func (b *byteFormat) round(estimate float64) (encoding uint64, decided bool) {
	const doubt = 1 << 12
	magnitude := math.Abs(estimate)
	bias, dropped := uint64(1023-b.Bias()), uint(52-b.FractionBits())&63
	if magnitude < b.minNormal {
		// The first normal binade has the subnormals' spacing.
		magnitude += b.minNormal
		bias++
	}
	bits := math.Float64bits(magnitude) - bias<<52 + 1<<(dropped-1)
	encoding = min(bits>>dropped, b.overflow) | math.Float64bits(estimate)>>63<<7
	return encoding, (bits+doubt)&(1<<dropped-1) > 2*doubt
}

// truth is the true quotient of one quadruple, to float64's precision.
type truth struct {
	re, im float64
	weight float64 // turns a squared distance into squared roundoffs; 0 for special operands
}

func (b *byteFormat) solve(z [4]uint64) (t truth, exact [2]uint64) {
	// The products are exact, so each sum rounds once whether or not the compiler fuses it.
	p, q, r, s := b.values[uint8(z[0])], b.values[uint8(z[1])], b.values[uint8(z[2])], b.values[uint8(z[3])]
	reciprocal := 1 / (r*r + s*s)
	t.re, t.im = (p*r+q*s)*reciprocal, (q*r-p*s)*reciprocal
	norm := t.re*t.re + t.im*t.im
	if !(norm <= math.MaxFloat64) {
		return truth{}, exact
	}
	if floor := b.minNormal * b.minNormal; norm < floor {
		norm = floor
	}
	t.weight = 1 / (norm * b.roundoff * b.roundoff)
	re, reDecided := b.round(t.re)
	im, imDecided := b.round(t.im)
	if !reDecided || !imDecided {
		return t, study.Bisect(b.Format, z)
	}
	return t, [2]uint64{re, im}
}

// fill puts count samples into a chunk, with their quotients. It solves each orbit once.
func (b *byteFormat) fill(c *chunk, truths *[chunkSize]truth, law Law, first uint64, count int) {
	stride := uint32(1)
	if law == Orbits {
		stride = study.OrbitSize
	}
	var solved truth
	var exact [2]uint64
	for i := range count {
		index := (uint32(first) + uint32(i)) * stride
		if i == 0 || index%study.OrbitSize == 0 {
			solved, exact = b.solve(study.Quadruple(index &^ (study.OrbitSize - 1)))
		}
		c.setOperands(i, study.Quadruple(index))
		reFlip := uint64(index/study.NegateDividend^index/study.NegateDivisor) & 1
		imFlip := reFlip ^ uint64(index/study.Conjugate)&1
		c.exact[0][i], c.exact[1][i] = exact[0]^reFlip<<7, exact[1]^imFlip<<7
		signs := [2]float64{1, -1}
		truths[i] = truth{solved.re * signs[reFlip], solved.im * signs[imFlip], solved.weight}
	}
}

// A ledger is one worker's count for one method.
type ledger struct {
	outcomes [study.Special][256]uint64 // by class and steps; not yet in the tally
	tally    study.Tally
}

// judge counts a chunk's results.
func (l *ledger) judge(b *byteFormat, c *chunk, truths *[chunkSize]truth, first uint64, count int) {
	// An estimate of a squared error agrees with its grade to far better than this.
	const below, above, four = 1 - 1e-4, 1 + 1e-4, 4 * 4
	record := &l.tally.Worst[study.NormwiseSlot]
	nearRecord := func() float64 { return study.Roundoffs(record.Rank) * study.Roundoffs(record.Rank) * below }
	contender := nearRecord()
	for i := range count {
		t, index := &truths[i], first+uint64(i)
		if t.weight == 0 {
			l.tally.Add(study.Mark(b.Format, c.operandsAt(i), c.exactAt(i), c.resultAt(i)), index)
			continue
		}
		re, im := uint8(c.result[0][i]), uint8(c.result[1][i])
		x, y := b.parts[uint16(c.exact[0][i])<<8|uint16(re)], b.parts[uint16(c.exact[1][i])<<8|uint16(im)]
		class, steps := uint32(max(x.class, y.class)), max(x.steps, y.steps)
		// Indices ascend, so only the first result of each kind can set a record.
		if l.outcomes[class][steps]++; l.outcomes[class][steps] == 1 && class != study.Exact {
			l.tally.Worst[class].Offer(study.StepsRank(class, countedSteps(class, steps)), index)
		}
		if class >= study.Overflow {
			continue
		}
		reMiss, imMiss := b.values[re]-t.re, b.values[im]-t.im
		squared := (reMiss*reMiss + imMiss*imMiss) * t.weight
		if squared < contender && math.Abs(squared-four) > four*(above-1) {
			l.tally.Counters[study.BeyondCounter] += math.Float64bits(four-squared) >> 63
			continue
		}
		grade := study.Normwise(b.Format, c.operandsAt(i), c.exactAt(i), c.resultAt(i))
		l.tally.Counters[study.NormwiseCounter(grade)]++
		if grade > record.Rank && grade != study.Unbounded {
			record.Offer(grade, index)
			contender = nearRecord()
		}
	}
}

// countedSteps drops the distance of the other part where one is a NaN, as study.Classify does.
func countedSteps(class uint32, steps uint8) uint64 {
	if class == study.NaN {
		return 0
	}
	return uint64(steps)
}

// addTo merges the ledger into a tally.
func (l *ledger) addTo(tally *study.Tally) {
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
}

func takeCensus(ctx context.Context, crew *crew, samples Samples, progress Progress) ([]study.Tally, error) {
	b := byteFormats[samples.Format]()
	truths, ledgers := make([][chunkSize]truth, len(crew.chunks)), make([][]ledger, len(crew.chunks))
	for worker := range ledgers {
		ledgers[worker] = make([]ledger, len(crew.dividers))
	}
	err := crew.share(ctx, samples.Count, progress, func(worker int, first uint64, count int) {
		c := &crew.chunks[worker]
		first += samples.First
		b.fill(c, &truths[worker], samples.Law, first, count)
		for m, dividers := range crew.dividers {
			c.divide(dividers[worker], count)
			ledgers[worker][m].judge(b, c, &truths[worker], first, count)
		}
	})
	tallies := make([]study.Tally, len(crew.dividers))
	for worker := range ledgers {
		for m := range tallies {
			ledgers[worker][m].addTo(&tallies[m])
		}
	}
	return tallies, err
}
