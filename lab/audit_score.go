package lab

import (
	"math"
	"slices"

	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/truth"
)

// A finding is a result judged twice: as every study tallies it, and against the user's tolerance.
type finding struct {
	marks  [5]uint32
	missed bool
	size   float64 // of a miss, in the tolerance's measure; 0 for special operands, so that any other miss is worse
}

func (t Tolerance) judge(by referee, operands []uint64, value *truth.Value, result [2]uint64) finding {
	found := finding{marks: by.mark(operands, value, result)}
	if result == value.Rounded {
		return found
	}
	v := by.verdict(operands, value, result)
	switch found.missed = v.Rule != "" && !v.Conforms; {
	case v.Class == Exact || v.Class == Special || v.Class == Undecided:
	case t.By == Normwise:
		found.size = float64(v.Normwise)
	case v.Class == NaN || v.Class == Overflow:
		found.size = math.Inf(1)
	default:
		found.size = float64(v.Steps)
	}
	found.missed = found.missed || found.size > t.Limit
	return found
}

// A scorer sums up one scheme's results, or the user's. It keeps its worst rows, since a file cannot be read twice.
type scorer struct {
	tally     study.Tally
	worst     [study.Slots]keptRow
	misses    uint64
	rows      []uint64
	worstMiss keptRow
	missSize  float64
}

type keptRow struct {
	number   uint64
	operands []uint64
	result   [2]uint64
}

func (s *scorer) add(found *finding, batch *auditRows, answer, i, listed int) {
	number := batch.numbers[i]
	keep := func() keptRow { return keptRow{number, batch.operandsAt(i, nil), batch.answerAt(answer, i)} }
	s.tally.Add(found.marks, number)
	for slot := range s.worst {
		if s.tally.Worst[slot].Index == number {
			s.worst[slot] = keep()
		}
	}
	if !found.missed {
		return
	}
	if s.misses++; s.misses == 1 || found.size > s.missSize {
		s.worstMiss, s.missSize = keep(), found.size
	}
	if len(s.rows) < listed {
		s.rows = append(s.rows, number)
	}
}

func (s *scorer) score(name string, c *contest) AuditScore {
	sums := c.newScore(name, &s.tally, nil, 0)
	score := AuditScore{
		Name: name, Counts: sums.Counts, Normwise: sums.Normwise,
		Misses: s.misses, Rows: append([]uint64{}, s.rows...), Worst: []Case{},
	}
	for slot, row := range slices.Backward(s.worst[:]) {
		if s.tally.Worst[slot].Rank > 0 {
			score.Worst = append(score.Worst, c.newCase(slotName(uint32(slot)), row.number, row.operands, row.result))
		}
	}
	if s.misses > 0 {
		score.WorstMiss = new(c.newCase("miss", s.worstMiss.number, s.worstMiss.operands, s.worstMiss.result))
	}
	return score
}
