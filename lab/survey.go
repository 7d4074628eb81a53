package lab

import (
	"context"
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/truth"
)

// maxSamples keeps every count and index exact in JavaScript.
const maxSamples = 1 << 53

// SurveyRequest asks for a ranking on random operands.
type SurveyRequest struct {
	Subject
	Format     fp.Format  `json:"format"`
	Schemes    []string   `json:"schemes,omitempty"` // none stands for all that support the format
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
	Samples    uint64     `json:"samples"`
	Sampling
	Instalment
}

// Survey ranks a subject's candidates on random arguments. Its table of Annex G is not sampled: it tries each special
// choice of zeros, ones, the smallest and largest normal values, infinities and NaN.
func (l *Lab) Survey(ctx context.Context, request SurveyRequest, progress Progress) (*Report, error) {
	return onDevice(ctx, l, request.isMovable(request.Arithmetic), func(l *Lab) (*Report, error) { return l.survey(ctx, request, progress) })
}

func (l *Lab) survey(ctx context.Context, request SurveyRequest, progress Progress) (*Report, error) {
	sampling, count := request.withDefaults(), request.Samples
	c, err := newContest(request.Format, request.Subject)
	if err != nil {
		return nil, err
	}
	methods, err := l.field(c, request.Schemes, request.Arithmetic)
	if err != nil {
		return nil, err
	}
	drawn, err := sampling.draw(c)
	if err != nil {
		return nil, err
	}
	if drawn.Count = count; count < 1 || count > maxSamples {
		return nil, fmt.Errorf("a survey cannot have %d samples; choose from 1 to 2^53", count)
	}
	instalment := request.Instalment
	request.Instalment = Instalment{}
	at, end, err := instalment.begin(request, methods, count)
	if err != nil {
		return nil, err
	}
	added, err := l.tally(ctx, c, methods, drawn, at.Done, end-at.Done, progress.Part(at.Done, count))
	if err != nil {
		return nil, err
	}
	tallies := at.Tallies
	for i := range tallies {
		tallies[i].Merge(&added[i])
	}
	at.Done = end
	report := l.newReport("survey", c.format, sharedArithmetic(methods, request.Arithmetic), end)
	report.Subject, report.Sampling, report.Partial = c.subject, &sampling, at.partial(count)
	var specials []specialRow
	if report.Partial == nil {
		specials = c.specialRows()
	}
	for i, m := range methods {
		if report.Partial == nil {
			if err := l.tryAnnexG(ctx, c, m, specials, &tallies[i]); err != nil {
				return nil, err
			}
		}
		worst, err := l.worstCases(ctx, c, m, &tallies[i], drawn.at)
		if err != nil {
			return nil, err
		}
		score := c.newScore(m.name, &tallies[i], worst, confidence95)
		score.Origin, score.Digest = m.origin, m.digest
		if report.Partial != nil {
			score.AnnexG = nil
		}
		report.Schemes = append(report.Schemes, score)
		if progress != nil {
			progress(end, count)
		}
	}
	if c.trial == nil {
		report.rank()
	} else if report.Partial == nil {
		report.Rewrites, err = l.rewritesOfSurvey(ctx, c, methods[0], report.Schemes[0], drawn, progress)
	}
	return report, err
}

// tally judges each method on count samples, from the one with the index first.
func (l *Lab) tally(ctx context.Context, c *contest, methods []method, drawn drawing, first, count uint64, progress Progress) ([]study.Tally, error) {
	if c.trial == nil {
		drawn.First, drawn.Count = first, count
		return l.engine.Tally(ctx, drawn.Samples, runnable(methods), progress)
	}
	tallies, _, err := c.trial.Tally(ctx, l.runner, trial.Survey{Candidates: runnable(methods), Points: drawn.points, First: first, Count: count}, progress)
	return tallies, err
}

// A specialRow is arguments that Annex G has a rule for, with their true value.
type specialRow struct {
	args  []uint64
	value truth.Value
}

// specialRows gives each of the first four scalars every special value in turn. Any further ones repeat those.
func (c *contest) specialRows() (rows []specialRow) {
	if c.rules() == nil {
		return nil
	}
	f, types := c.format, slices.Repeat([]arrays.Type{{Format: c.format}}, 4)
	if c.trial != nil {
		types = run.ColumnTypes(c.trial.Variables, f)
	}
	values := []uint64{f.NaN()}
	for _, x := range []uint64{0, f.MinNormal(), f.FromFloat64(1), f.Max(), f.Inf()} {
		if !f.IsNaN(x) {
			values = append(values, x, f.Neg(x))
		}
	}
	n := len(values)
	places := []int{1, n, n * n, n * n * n, n * n * n * n}
	for i := range places[min(len(types), 4)] {
		args := make([]uint64, len(types))
		for scalar, t := range types {
			if args[scalar] = uint64(i / places[scalar%4] % n); t.Format != 0 {
				args[scalar] = t.Format.Convert(f, values[args[scalar]])
			}
		}
		if value := c.trueValue(args); c.mark(args, &value, value.Rounded)[0] == study.Special {
			rows = append(rows, specialRow{args, value})
		}
	}
	return rows
}

// tryAnnexG replaces a tally's counts of Annex G with those of the given rows.
func (l *Lab) tryAnnexG(ctx context.Context, c *contest, m method, rows []specialRow, tally *study.Tally) error {
	args := make([][]uint64, len(rows))
	for i, row := range rows {
		args[i] = row.args
	}
	results, err := l.resultsAt(ctx, c, m, args)
	if err != nil {
		return err
	}
	clear(tally.Counters[study.FirstRuleCounter:study.FirstBinCounter])
	for i := range rows {
		tally.Counters[c.mark(args[i], &rows[i].value, results[i])[1]]++
	}
	return nil
}
