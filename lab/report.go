package lab

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/study"
)

// Report is the result of a survey or a census. Its counts are at most 2^53, so JavaScript reads them exactly.
type Report struct {
	Version int    `json:"version"`
	Study   string `json:"study"` // "survey" or "census"
	Subject
	Format     fp.Format   `json:"format"`
	Arithmetic Arithmetic  `json:"arithmetic" ts:"Arithmetic | 'mixed'"`
	Device     string      `json:"device"`
	Samples    uint64      `json:"samples"`
	Partial    *Unfinished `json:"partial,omitempty"`  // set if Samples are only the first of more
	Sampling   *Sampling   `json:"sampling,omitempty"` // of a survey
	Shard      Shard       `json:"shard,omitzero"`     // of a census
	Schemes    []Score     `json:"schemes"`            // of division, best first: by failures, and then by inexact results
	Rewrites   []Rewrite   `json:"rewrites,omitempty"`
}

// Score is how one scheme, or another candidate, did.
type Score struct {
	Name string `json:"name"`
	Origin
	Digest string `json:"digest,omitempty"` // tells the versions of a user's scheme apart
	Folded bool   `json:"folded,omitempty"` // a census ran one quadruple for each eight that differ only in signs
	Counts Counts `json:"counts"`
	// Rates holds the share of each class among the operands that are not special; Failed is that of wrong,
	// underflow, overflow and nan together.
	Rates     map[Class]Rate `json:"rates"`
	Failed    Rate           `json:"failed"`
	Histogram []Bin          `json:"histogram" ts:"nullable"` // of the worse part's steps, up to the last bin in use; a NaN is in none
	Normwise  NormwiseScore  `json:"normwise"`
	Worst     []Case         `json:"worst" ts:"nullable"` // the worst case of each class that occurred, worst class first; then normwise
	AnnexG    []Conformance  `json:"annexG" ts:"nullable"`
}

// Counts holds the number of results in each class.
type Counts struct {
	Exact     uint64 `json:"exact"`
	Close     uint64 `json:"close"`
	Wrong     uint64 `json:"wrong"`
	Underflow uint64 `json:"underflow"`
	Overflow  uint64 `json:"overflow"`
	NaN       uint64 `json:"nan"`
	Special   uint64 `json:"special"`
	// Undecided is nil for division, whose true value is always known.
	Undecided *uint64 `json:"undecided,omitempty"`
}

func (c Counts) failed() uint64 { return c.Wrong + c.Underflow + c.Overflow + c.NaN }

// Rate is a share with its 95% Wilson interval. In a census, which samples nothing, the three are equal.
type Rate struct {
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Bin counts the results whose worse part is From to To steps off.
type Bin struct {
	Label string `json:"label"`
	From  uint64 `json:"from,string"`
	To    uint64 `json:"to,string"`
	Count uint64 `json:"count"`
}

// NormwiseScore sums up the normwise errors.
type NormwiseScore struct {
	WorstFinite Roundoffs `json:"worstFinite"`
	Beyond4     uint64    `json:"beyond4"`  // results more than 4 roundoffs off, the infinite errors included
	Infinite    uint64    `json:"infinite"` // results with a NaN or a false infinity
}

// Case is one operand and what a scheme made of it.
type Case struct {
	Worst string `json:"worst" ts:"ErrorClass | 'normwise'"` // what it is the worst of: a Class, or "normwise"
	Index uint64 `json:"index"`                              // of the sample
	Point
	Result Complex `json:"result"`
	Exact  Complex `json:"exact"`
	Verdict
}

// Conformance counts the special operands on which a scheme keeps one rule of C Annex G.
type Conformance struct {
	Rule   string `json:"rule"`
	Passed uint64 `json:"passed"`
	Total  uint64 `json:"total"`
}

// confidence95 is the number of standard deviations that holds 95% of a normal distribution.
const confidence95 = 1.959963984540054

// wilson returns a share with Wilson's score interval, which stays sound for counts near 0 and near the total.
func wilson(count, total uint64, deviations float64) Rate {
	if total == 0 {
		return Rate{}
	}
	k, n, square := float64(count), float64(total), float64(deviations*deviations)
	spread := float64(deviations * math.Sqrt(k*(n-k)/n+float64(square/4)))
	centre := k + float64(square/2)
	return Rate{k / n, min(max((centre-spread)/(n+square), 0), k/n), max(min((centre+spread)/(n+square), 1), k/n)}
}

func (l *Lab) newReport(name string, f fp.Format, arithmetic Arithmetic, samples uint64) *Report {
	return &Report{Version: Version, Study: name, Format: f, Arithmetic: arithmetic, Device: l.place().Name, Samples: samples}
}

func (r *Report) rank() {
	slices.SortStableFunc(r.Schemes, func(x, y Score) int {
		return cmp.Or(cmp.Compare(x.Counts.failed(), y.Counts.failed()), cmp.Compare(x.Counts.Close, y.Counts.Close), cmp.Compare(x.Name, y.Name))
	})
}

func (c *contest) newScore(name string, tally *study.Tally, worst []Case, deviations float64) Score {
	n := &tally.Counters
	score := Score{
		Name: name, Worst: worst, Rates: map[Class]Rate{}, Histogram: histogram(n[study.FirstBinCounter:]),
		Counts: Counts{n[study.Exact], n[study.Close], n[study.Wrong], n[study.Underflow], n[study.Overflow], n[study.NaN], n[study.Special], nil},
		Normwise: NormwiseScore{
			WorstFinite: Roundoffs(study.Roundoffs(tally.Worst[study.NormwiseSlot].Rank)),
			Beyond4:     n[study.BeyondCounter] + n[study.UnboundedCounter], Infinite: n[study.UnboundedCounter],
		},
	}
	ordinary := score.Counts.Exact + score.Counts.Close + score.Counts.failed()
	for class := range study.Special {
		score.Rates[classes[class]] = wilson(n[class], ordinary, deviations)
	}
	score.Failed = wilson(score.Counts.failed(), ordinary, deviations)
	if c.trial != nil {
		score.Counts.Undecided = new(n[study.Undecided])
	}
	for rule, name := range c.rules() {
		kept, broken := n[study.RuleCounter(uint32(rule), true)], n[study.RuleCounter(uint32(rule), false)]
		score.AnnexG = append(score.AnnexG, Conformance{name, kept, kept + broken})
	}
	return score
}

func histogram(counts []uint64) []Bin {
	for len(counts) > 1 && counts[len(counts)-1] == 0 {
		counts = counts[:len(counts)-1]
	}
	bins := make([]Bin, len(counts))
	for i, count := range counts {
		bin := Bin{Label: fmt.Sprint(i), From: uint64(i), To: uint64(i), Count: count}
		if i > 2 {
			bin.From, bin.To = 1<<(i-2)+1, min(uint64(1)<<(i-1)-1, math.MaxUint64-1)+1
			bin.Label = fmt.Sprintf("%d–%d", bin.From, bin.To)
		}
		if i > 11 {
			bin.Label = fmt.Sprintf("2^%d–2^%d", i-2, i-1)
		}
		bins[i] = bin
	}
	return bins
}

const normwiseCase = "normwise"

func slotName(slot uint32) string {
	if slot == study.NormwiseSlot {
		return normwiseCase
	}
	return string(classes[slot])
}

// worstCases draws a tally's records again from their indices, and computes them again.
func (l *Lab) worstCases(ctx context.Context, c *contest, m method, tally *study.Tally, at func(index uint64) []uint64) ([]Case, error) {
	var slots []uint32
	var rows [][]uint64
	for slot, record := range slices.Backward(tally.Worst[:]) {
		if record.Rank > 0 {
			slots, rows = append(slots, uint32(slot)), append(rows, at(record.Index))
		}
	}
	results, err := l.resultsAt(ctx, c, m, rows)
	if err != nil {
		return nil, err
	}
	cases := make([]Case, len(slots))
	for i, slot := range slots {
		cases[i] = c.newCase(slotName(slot), tally.Worst[slot].Index, rows[i], results[i])
	}
	return cases, nil
}
