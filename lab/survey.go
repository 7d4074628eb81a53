package lab

import (
	"context"
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/soft"
	"github.com/argand/argand/internal/study"
)

// maxSamples keeps every count and index exact in JavaScript.
const maxSamples = 1 << 53

// SurveyRequest asks for a ranking on random operands.
type SurveyRequest struct {
	Format     fp.Format  `json:"format"`
	Schemes    []string   `json:"schemes,omitempty"` // none stands for all that support the format
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
	Samples    uint64     `json:"samples"`
	Sampling
}

// Survey ranks schemes on random operands. Its table of Annex G is not sampled: it tries each special quadruple of
// zeros, ones, the smallest and largest normal values, infinities and NaN.
func (l *Lab) Survey(ctx context.Context, request SurveyRequest, progress Progress) (*Report, error) {
	return onDevice(ctx, l, request.Arithmetic != Hardware, func(l *Lab) (*Report, error) { return l.survey(ctx, request, progress) })
}

func (l *Lab) survey(ctx context.Context, request SurveyRequest, progress Progress) (*Report, error) {
	f, sampling := request.Format, request.withDefaults()
	methods, err := l.choose(f, request.Schemes, request.Arithmetic)
	if err != nil {
		return nil, err
	}
	samples, err := sampling.samples(f)
	if err != nil {
		return nil, err
	}
	if samples.Count = request.Samples; samples.Count < 1 || samples.Count > maxSamples {
		return nil, fmt.Errorf("a survey cannot have %d samples; choose from 1 to 2^53", samples.Count)
	}
	tallies, err := l.engine.Tally(ctx, samples, runnable(methods), progress)
	if err != nil {
		return nil, err
	}
	report := l.newReport("survey", f, sharedArithmetic(methods, request.Arithmetic), samples.Count)
	report.Sampling = &sampling
	specials := specialOperands(f)
	for i, m := range methods {
		if err := l.tryAnnexG(ctx, f, m, specials, &tallies[i]); err != nil {
			return nil, err
		}
		worst, err := l.worstCases(ctx, f, m, &tallies[i], samples.At)
		if err != nil {
			return nil, err
		}
		score := newScore(m.name, &tallies[i], worst, confidence95)
		score.Origin, score.Digest = m.origin, m.digest
		report.Schemes = append(report.Schemes, score)
		if progress != nil {
			progress(samples.Count, samples.Count)
		}
	}
	report.rank()
	return report, nil
}

func specialOperands(f fp.Format) [][4]uint64 {
	values := []uint64{f.NaN()}
	for _, x := range []uint64{0, f.MinNormal(), f.FromFloat64(1), f.Max(), f.Inf()} {
		if !f.IsNaN(x) {
			values = append(values, x, f.Neg(x))
		}
	}
	var operands [][4]uint64
	for n, i := len(values), 0; i < n*n*n*n; i++ {
		operands = append(operands, [4]uint64{values[i/(n*n*n)], values[i/(n*n)%n], values[i/n%n], values[i%n]})
	}
	return slices.DeleteFunc(operands, func(z [4]uint64) bool {
		return study.Class(soft.Format(f), z, [2]uint64{}, [2]uint64{}) != study.Special
	})
}

// tryAnnexG replaces a tally's counts of Annex G with those of the given operands.
func (l *Lab) tryAnnexG(ctx context.Context, f fp.Format, m method, operands [][4]uint64, tally *study.Tally) error {
	results, err := l.quotientsOf(ctx, f, m, operands)
	if err != nil {
		return err
	}
	clear(tally.Counters[study.FirstRuleCounter:study.FirstBinCounter])
	for i, z := range operands {
		tally.Counters[study.RuleCounter(study.Conformance(soft.Format(f), z, results[i]))]++
	}
	return nil
}
