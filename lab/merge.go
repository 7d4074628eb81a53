package lab

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
)

// Merge joins the reports of all the shards of one census, in any order, into the report of the whole. It refuses a
// gap, a duplicate, shards of different censuses, and counts that do not add up.
func Merge(shards []*Report) (*Report, error) {
	if len(shards) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	if i := slices.Index(shards, nil); i >= 0 {
		return nil, fmt.Errorf("report %d of the %d to merge is missing", i+1, len(shards))
	}
	for _, shard := range shards {
		if err := checkShard(shard, shards[0]); err != nil {
			return nil, err
		}
	}
	shards = slices.SortedFunc(slices.Values(shards), func(x, y *Report) int { return x.Shard.Index - y.Shard.Index })
	if err := checkCoverage(shards); err != nil {
		return nil, err
	}
	whole := &Report{Version: Version, Study: "census", Format: shards[0].Format, Arithmetic: shards[0].Arithmetic, Shard: Shard{1, 1}}
	var devices []string
	for _, shard := range shards {
		whole.Samples += shard.Samples
		devices = append(devices, shard.Device)
	}
	slices.Sort(devices)
	whole.Device = numeral.List(slices.Compact(devices))
	for _, model := range shards[0].Schemes {
		score, err := mergeScores(shards, model)
		if err != nil {
			return nil, err
		}
		whole.Schemes = append(whole.Schemes, score)
	}
	whole.rank()
	return whole, nil
}

// identity is what all the shards of a census have in common.
func (r *Report) identity() string {
	var names []string
	for _, score := range r.Schemes {
		names = append(names, strings.TrimSuffix(score.Name+"@"+score.Digest, "@"))
	}
	slices.Sort(names)
	return fmt.Sprintf("%v under %s in %s, of %s", r.Format, r.Arithmetic, numeral.Plural(r.Shard.Count, "shard"), numeral.List(names))
}

func checkShard(shard, model *Report) error {
	switch {
	case shard.Version != Version:
		return fmt.Errorf("a report has version %d, and this program merges version %d", shard.Version, Version)
	case shard.Study != "census" || !shard.Format.IsValid() || shard.Format.Width() > study.CensusWidth || len(shard.Schemes) == 0:
		return errors.New("only the reports of a census can be merged")
	case shard.Partial != nil:
		return fmt.Errorf("shard %v was stopped before its end; finish it first", shard.Shard)
	case shard.identity() != model.identity():
		return fmt.Errorf("the shards are of different censuses: %v is of %s; but %v is of %s", model.Shard, model.identity(), shard.Shard, shard.identity())
	}
	_, count, err := shard.Shard.span(shard.Format)
	if err == nil && shard.Samples != count*study.OrbitSize {
		err = fmt.Errorf("shard %v is damaged: it has %d quadruples, not %d", shard.Shard, shard.Samples, count*study.OrbitSize)
	}
	return err
}

func checkCoverage(sorted []*Report) error {
	var gaps []string
	count, next := sorted[0].Shard.Count, 1
	skipTo := func(index int) {
		switch {
		case index == next+1:
			gaps = append(gaps, fmt.Sprint(next))
		case index > next:
			gaps = append(gaps, fmt.Sprintf("%d to %d", next, index-1))
		}
		next = index + 1
	}
	for _, report := range sorted {
		if report.Shard.Index < next {
			return fmt.Errorf("shard %v is given twice", report.Shard)
		}
		skipTo(report.Shard.Index)
	}
	if skipTo(count + 1); len(gaps) > 0 {
		return fmt.Errorf("of the %d shards, these are missing: %s", count, numeral.List(gaps))
	}
	return nil
}

func mergeScores(shards []*Report, model Score) (Score, error) {
	var total study.Tally
	var worst [study.Slots]Case
	folded := false
	for _, shard := range shards {
		score := shard.Schemes[slices.IndexFunc(shard.Schemes, func(s Score) bool { return s.Name == model.Name })]
		tally, cases, err := shard.tallyOf(score)
		if err != nil {
			return Score{}, fmt.Errorf("shard %v is damaged: for %s, %w", shard.Shard, score.Name, err)
		}
		total.Merge(&tally)
		for slot, record := range tally.Worst {
			if record.Rank > 0 && record == total.Worst[slot] {
				worst[slot] = cases[slot]
			}
		}
		folded = folded || score.Folded
	}
	cases := slices.DeleteFunc(worst[:], func(c Case) bool { return c.Worst == "" })
	slices.Reverse(cases)
	score := divisionContest(shards[0].Format).newScore(model.Name, &total, cases, 0)
	score.Digest, score.Folded = model.Digest, folded
	return score, nil
}

// tallyOf undoes newScore.
func (r *Report) tallyOf(score Score) (tally study.Tally, cases [study.Slots]Case, err error) {
	if len(score.Histogram) > study.Bins || len(score.AnnexG) != int(study.Rules) {
		return tally, cases, errors.New("a table has the wrong length")
	}
	n, c := &tally.Counters, score.Counts
	copy(n[:], []uint64{c.Exact, c.Close, c.Wrong, c.Underflow, c.Overflow, c.NaN, c.Special})
	n[study.BeyondCounter], n[study.UnboundedCounter] = score.Normwise.Beyond4-score.Normwise.Infinite, score.Normwise.Infinite
	detailed := c.NaN
	for i, bin := range score.Histogram {
		n[int(study.FirstBinCounter)+i] = bin.Count
		detailed += bin.Count
	}
	for rule, row := range score.AnnexG {
		n[study.RuleCounter(uint32(rule), true)], n[study.RuleCounter(uint32(rule), false)] = row.Passed, row.Total-row.Passed
		detailed += row.Total
	}
	if c.Exact+c.Close+c.failed()+c.Special != r.Samples || detailed != r.Samples || slices.Max(n[:]) > r.Samples {
		return tally, cases, fmt.Errorf("the counts do not add up to %d", r.Samples)
	}
	for _, worst := range score.Worst {
		result, _, err := numeral.ParseOperand(r.Format, "worst result", worst.Result.Hex)
		if err != nil {
			return tally, cases, err
		}
		z := study.Quadruple(soft.Format(r.Format), uint32(worst.Index))
		var alone study.Tally
		alone.Add(study.Mark(soft.Format(r.Format), z, exactQuotient(r.Format, z), result), worst.Index)
		for slot := range study.Slots {
			if slotName(slot) == worst.Worst {
				tally.Worst[slot], cases[slot] = alone.Worst[slot], worst
			}
		}
	}
	return tally, cases, nil
}
