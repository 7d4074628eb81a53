package lab

import (
	"cmp"
	"context"
	"slices"

	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/subject/rewrite"
)

// Rewrite is a formula in which a known identity has removed the operation that was to blame. It is offered only if it had
// the subject's true value on every sample of the domain, and did better there. An explanation's domain has each part of
// each argument within a factor of 2 of the point's.
type Rewrite struct {
	Formula  string      `json:"formula"`
	Identity string      `json:"identity"`
	Samples  uint64      `json:"samples"`
	Before   Performance `json:"before"` // of the subject as it was written
	After    Performance `json:"after"`
}

// Performance is how a formula did on the samples of a Rewrite.
type Performance struct {
	Failed  Rate   `json:"failed"`
	Beyond4 uint64 `json:"beyond4"` // results more than 4 roundoffs off, normwise
	// Here is the verdict at an explanation's point.
	Here *Verdict `json:"here,omitempty"`
}

const (
	// screeningSamples are those of an explanation's domain, and those of a survey that a proposal must pass first.
	screeningSamples = 2000
	mostOffered      = 2
)

// A proposal is a Rewrite that is being measured.
type proposal struct {
	Rewrite
	method method
	twin   *trial.Trial
}

// proposals returns the rewrites that remove the operation to blame at a point, if the candidate fails there.
func (l *Lab) proposals(ctx context.Context, p problem, own method) (all []proposal, err error) {
	w, err := l.work(ctx, p, own)
	if err != nil || w.run == nil {
		return nil, err
	}
	a := p.judged(own, w.result)
	if !a.fails() {
		return nil, nil
	}
	found, err := w.run.Blame(ctx, measureOf(a))
	if err != nil || found.Node < 0 {
		return nil, err
	}
	for _, r := range rewrite.Without(own.formula, found.Node) {
		// A rewrite may be past a limit, or call a function that the tier lacks.
		if m, err := l.candidate(p.contest, r.Text, *own.division); err == nil && !p.hasRewrite(m.formula) {
			twin, _ := trial.New(m.formula, p.format) // it has the subject's kind
			all = append(all, proposal{Rewrite{Formula: r.Text, Identity: r.Identity}, m, twin})
		}
	}
	return all, nil
}

// hasRewrite reports whether the user gave a rewrite with just these operations, however it was spelt.
func (c *contest) hasRewrite(f *formula.Formula) bool {
	return slices.ContainsFunc(c.subject.Also, func(text string) bool {
		given, err := c.trial.Rewritten(text)
		return err == nil && slices.EqualFunc(given.Nodes, f.Nodes, func(m, n formula.Node) bool {
			return m.Op == n.Op && m.Function == n.Function && m.Result == n.Result && slices.Equal(m.Args, n.Args) && (m.Op != formula.Number || m.Text == n.Text)
		})
	})
}

// measure runs the subject's own candidate and each proposal on some samples. It keeps the proposals that have the same true
// value on all and fail on no more, best first.
func (l *Lab) measure(ctx context.Context, c *contest, own method, all []proposal, points trial.Points, count uint64, progress Progress) (kept []proposal, err error) {
	record := func(p *Performance, tally *study.Tally) {
		score := c.newScore("", tally, nil, confidence95)
		p.Failed, p.Beyond4 = score.Failed, score.Normwise.Beyond4
	}
	for _, p := range all {
		survey := trial.Survey{Candidates: runnable([]method{own, p.method}), Points: points, Count: count, Twin: p.twin}
		tallies, unlike, err := c.trial.Tally(ctx, l.runner, survey, progress)
		if err != nil {
			return nil, err
		}
		p.Samples = count
		record(&p.Before, &tallies[0])
		record(&p.After, &tallies[1])
		isRepeated := slices.ContainsFunc(kept, func(q proposal) bool { return q.Identity == p.Identity && q.After.Failed == p.After.Failed })
		if unlike == 0 && !isRepeated && p.After.Failed.Low <= p.Before.Failed.High {
			kept = append(kept, p)
		}
	}
	// Of those that do about as well, the first proposed is the plainest.
	grade := func(p proposal) int { return int(20 * p.After.Failed.Share / max(p.Before.Failed.Share, 0.01)) }
	slices.SortStableFunc(kept, func(p, q proposal) int { return cmp.Compare(grade(p), grade(q)) })
	return kept, nil
}

// mending keeps the proposals that have the true value at a point, and do much better there than the subject did.
func (l *Lab) mending(ctx context.Context, p problem, before Verdict, all []proposal) (kept []proposal, err error) {
	for _, proposed := range all {
		results, err := l.soonest(proposed.method).resultsAt(ctx, p.contest, proposed.method, [][]uint64{p.args})
		if err != nil {
			return nil, err
		}
		after := p.verdict(p.args, p.value, results[0])
		if !p.trial.Differs(*p.value, proposed.twin.At(p.args)) && (!after.fails() || after.Normwise <= 8 && before.Normwise > 64) {
			proposed.Before.Here, proposed.After.Here = &before, &after
			kept = append(kept, proposed)
		}
	}
	return kept, nil
}

func offered(all []proposal) (rewrites []Rewrite) {
	for _, p := range all[:min(len(all), mostOffered)] {
		rewrites = append(rewrites, p.Rewrite)
	}
	return rewrites
}

// rewritesAt returns the rewrites that mend a failure at a point.
func (l *Lab) rewritesAt(ctx context.Context, p problem, own method, before Verdict) ([]Rewrite, error) {
	all, err := l.proposals(ctx, p, own)
	if err == nil {
		all, err = l.mending(ctx, p, before, all)
	}
	if err != nil {
		return nil, err
	}
	f, types := p.format, run.ColumnTypes(p.trial.Variables, p.format)
	around := func(index uint64, args []uint64) {
		for i, x := range p.args {
			if args[i] = x; types[i].Format != 0 && !f.IsZero(x) {
				binade := int64(f.MinNormal())
				moved := int64(f.Abs(x)) - binade + int64(study.Scramble(index*uint64(len(args))+uint64(i))%uint64(2*binade))
				args[i] = f.CopySign(uint64(max(1, min(moved, int64(f.Max())))), x)
			}
		}
	}
	all, err = l.soonest(own).measure(ctx, p.contest, own, all, around, screeningSamples, nil)
	return offered(all), err
}

// rewritesOfSurvey returns the rewrites that mend one of a survey's worst cases, and fail clearly less often on its samples.
func (l *Lab) rewritesOfSurvey(ctx context.Context, c *contest, own method, score Score, drawn drawing, progress Progress) ([]Rewrite, error) {
	if own.formula.Named != nil {
		return nil, nil
	}
	l = l.soonest(own)
	var all []proposal
	for _, worst := range score.Worst {
		p := c.problemAt(drawn.at(worst.Index))
		found, err := l.proposals(ctx, p, own)
		if err == nil {
			found, err = l.mending(ctx, p, worst.Verdict, found)
		}
		if err != nil {
			return nil, err
		}
		for _, proposed := range found {
			if !slices.ContainsFunc(all, func(other proposal) bool { return other.Formula == proposed.Formula }) {
				proposed.Before.Here, proposed.After.Here = nil, nil
				all = append(all, proposed)
			}
		}
	}
	all, err := l.measure(ctx, c, own, all, drawn.points, min(drawn.Count, screeningSamples), nil)
	if err == nil && drawn.Count > screeningSamples {
		all, err = l.measure(ctx, c, own, all[:min(len(all), mostOffered)], drawn.points, drawn.Count, progress)
	}
	return offered(slices.DeleteFunc(all, func(p proposal) bool {
		return p.After.Failed.High >= p.Before.Failed.Low && (2*p.After.Beyond4+10 > p.Before.Beyond4 || p.After.Failed.Share > p.Before.Failed.Share)
	})), err
}
