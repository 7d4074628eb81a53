package lab

import (
	"cmp"
	"context"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/division"
)

const maxShards = 1 << 20

// Shard is part Index of a census cut into Count parts, counted from 1. The zero Shard stands for the whole.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// String returns "3/8".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// span returns the shard's orbits.
func (s Shard) span(f fp.Format) (first, count uint64, err error) {
	orbits := uint64(1) << (4 * f.Width()) / study.OrbitSize
	if most := int(min(maxShards, orbits)); s.Index < 1 || s.Index > s.Count || s.Count > most {
		return 0, 0, fmt.Errorf("there is no shard %v; shards run from 1/N to N/N, and N may be up to %d", s, most)
	}
	first = orbits * uint64(s.Index-1) / uint64(s.Count)
	return first, orbits*uint64(s.Index)/uint64(s.Count) - first, nil
}

// CensusRequest asks for a ranking on every quadruple of a format of up to 8 bits.
type CensusRequest struct {
	Format     fp.Format  `json:"format"`
	Schemes    []string   `json:"schemes,omitempty"` // none stands for all that support the format
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
	Shard      Shard      `json:"shard,omitzero"`
	// EverySign runs each quadruple itself. Otherwise, where that is known to change no count, one stands for
	// the eight that come of negating either operand or conjugating both.
	EverySign bool `json:"everySign,omitempty"`
	// Its Until is rounded up to a multiple of eight.
	Instalment
}

// Census ranks schemes on all the quadruples of a format, or on one shard of them. Its reference is a search
// among the encodings that shares nothing with the scheme exact, which is therefore judged like the others.
func (l *Lab) Census(ctx context.Context, request CensusRequest, progress Progress) (*Report, error) {
	return onDevice(ctx, l, request.Arithmetic != Hardware, func(l *Lab) (*Report, error) { return l.census(ctx, request, progress) })
}

func (l *Lab) census(ctx context.Context, request CensusRequest, progress Progress) (*Report, error) {
	f, shard := request.Format, cmp.Or(request.Shard, Shard{1, 1})
	if numeral.CheckFormat(f) == nil && f.Width() > study.CensusWidth {
		return nil, fmt.Errorf("%v has 2^%d quadruples, too many for a census; choose e4m3, e5m2 or another format of up to 8 bits, or take a survey", f, 4*f.Width())
	}
	methods, err := l.choose(f, request.Schemes, request.Arithmetic)
	if err != nil {
		return nil, err
	}
	first, count, err := shard.span(f)
	if err != nil {
		return nil, err
	}
	instalment, samples := request.Instalment, count*study.OrbitSize
	request.Instalment = Instalment{}
	at, end, err := instalment.begin(request, methods, samples)
	if err != nil {
		return nil, err
	}
	done, until := at.Done/study.OrbitSize, (end+study.OrbitSize-1)/study.OrbitSize
	first, now := first+done, until-done
	folded := censusPass{samples: division.Samples{Format: f, Law: division.Orbits, First: first, Count: now}, weight: study.OrbitSize}
	unfolded := censusPass{samples: division.Samples{Format: f, Law: division.Quadruples, First: first * study.OrbitSize, Count: now * study.OrbitSize}, weight: 1}
	for i, m := range methods {
		pass := &folded
		if request.EverySign || !m.treatsSignsAlike(f) {
			pass = &unfolded
		}
		pass.methods, pass.totals = append(pass.methods, m), append(pass.totals, &at.Tallies[i])
	}
	at.Done = until * study.OrbitSize
	report := l.newReport("census", f, sharedArithmetic(methods, request.Arithmetic), at.Done)
	report.Shard = shard
	perOrbit := (folded.work() + unfolded.work()) / now
	if err := l.runPass(ctx, folded, report, progress.Part(done*perOrbit, count*perOrbit)); err != nil {
		return nil, err
	}
	if err := l.runPass(ctx, unfolded, report, progress.Part(done*perOrbit+folded.work(), count*perOrbit)); err != nil {
		return nil, err
	}
	report.Partial = at.partial(samples)
	report.rank()
	return report, nil
}

// treatsSignsAlike reports whether a test establishes that an orbit's quadruples get one verdict. Elsewhere they need not.
// Rounding up or down favours one sign, and without −0 a change of the sign bit makes a NaN of a zero. Under flushing, or
// in a short range, a divisor can vanish, and some schemes give the resulting infinity a sign of their own.
func (m method) treatsSignsAlike(f fp.Format) bool {
	return m.digest == "" && (m.arithmetic == IEEE || m.arithmetic == FMA) && (f == fp.E4M3 || f == fp.E5M2 || m.IsQuotient() && f.HasNegativeZero() && f.HasNaN())
}

// A censusPass runs some of a census's methods on samples that each stand for weight quadruples.
type censusPass struct {
	samples division.Samples
	weight  uint64
	methods []method
	totals  []*study.Tally // of each method, with the earlier instalments
}

func (p censusPass) work() uint64 { return p.samples.Count * uint64(len(p.methods)) }

func (l *Lab) runPass(ctx context.Context, pass censusPass, report *Report, progress Progress) error {
	if len(pass.methods) == 0 {
		return nil
	}
	tallies, err := l.engine.Tally(ctx, pass.samples, runnable(pass.methods), func(done, _ uint64) {
		if progress != nil {
			progress(done*uint64(len(pass.methods)), pass.work())
		}
	})
	if err != nil {
		return err
	}
	for i, m := range pass.methods {
		tally := &tallies[i]
		for counter := range tally.Counters {
			tally.Counters[counter] *= pass.weight
		}
		for slot := range tally.Worst {
			tally.Worst[slot].Index *= pass.weight
		}
		pass.totals[i].Merge(tally)
		tally = pass.totals[i]
		worst, err := l.worstCases(ctx, divisionContest(report.Format), m, tally, func(index uint64) []uint64 { return new(study.Quadruple(soft.Format(report.Format), uint32(index)))[:] })
		if err != nil {
			return err
		}
		score := divisionContest(report.Format).newScore(m.name, tally, worst, 0)
		score.Digest, score.Folded = m.digest, pass.weight > 1
		report.Schemes = append(report.Schemes, score)
	}
	return nil
}
