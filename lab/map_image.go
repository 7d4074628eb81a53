package lab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/view/conformal"
)

// ImageRequest asks what a function or a formula, and each of its candidates, makes of some lines in the complex plane.
type ImageRequest struct {
	Subject
	Format fp.Format `json:"format"`
	Method
	// Vary names a complex variable, and Fixed gives each of the others its value.
	Vary  string            `json:"vary"`
	Fixed map[string]string `json:"fixed,omitempty"`
	// Lines has the fields Grid, Curves and Region.
	Lines conformal.Lines `json:"lines"`
}

// Image draws the lines and their images. A candidate takes each point rounded to the format, and the true image takes it in f64.
func (l *Lab) Image(ctx context.Context, request ImageRequest, progress Progress) (*conformal.Drawing, error) {
	return onDevice(ctx, l, request.isMovable(request.Arithmetic), func(l *Lab) (*conformal.Drawing, error) { return l.drawImage(ctx, request, progress) })
}

func (l *Lab) drawImage(ctx context.Context, request ImageRequest, progress Progress) (*conformal.Drawing, error) {
	if request.isDivision() {
		return nil, errors.New("an image needs a function or a formula, such as 1/z")
	}
	c, err := newContest(request.Format, request.Subject)
	if err != nil {
		return nil, err
	}
	own, err := newSection(c.trial, request.Vary, request.Fixed)
	if err != nil {
		return nil, err
	}
	exact, err := own.trueMapping(ctx)
	if err != nil {
		return nil, err
	}
	names, err := request.Candidates()
	if err != nil {
		return nil, err
	}
	var candidates []conformal.Mapping
	for _, name := range names {
		m, err := l.mapped(c, name, request.Method)
		if err != nil {
			return nil, err
		}
		job, f := c.trial.Job(m.Candidate), c.trial.Output
		job.IfLarge = plan.UseCPU
		program, err := l.runner.Prepare(ctx, job)
		if err != nil {
			return nil, err
		}
		apply := func(points []complex128) ([]complex128, error) {
			results, err := program.Run(ctx, c.trial.Columns(own.at(points), 0, uint64(len(points))), nil)
			if err != nil {
				return nil, err
			}
			images := make([]complex128, len(points))
			for i := range images {
				w := c.trial.ResultAt(results, i)
				images[i] = complex(f.Float64(w[0]), f.Float64(w[1]))
			}
			return images, nil
		}
		candidates = append(candidates, conformal.Mapping{Name: name, Apply: apply, Spacing: f.Float64(f.Next(f.FromFloat64(1), 1)) - 1})
	}
	return conformal.Draw(request.Lines, request.Vary, exact, candidates, func(done, total uint64) {
		if progress != nil {
			progress(done, total)
		}
	})
}

// A section is a subject with all its variables fixed but one, which is complex.
type section struct {
	*trial.Trial
	varied subject.Value
	scalar int
	args   []uint64
}

func newSection(t *trial.Trial, vary string, fixed map[string]string) (*section, error) {
	varied, scalar, err := t.Find(vary)
	if err != nil {
		return nil, err
	}
	if varied.Kind != subject.Complex {
		return nil, fmt.Errorf("an image needs a complex variable, and %s is %v", vary, varied.Kind)
	}
	if at := slices.IndexFunc(t.Variables, func(v subject.Value) bool { return v != varied && fixed[v.Name] == "" }); at >= 0 {
		return nil, fmt.Errorf("%s does not vary, so it needs a value", t.Variables[at].Name)
	}
	s := &section{t, varied, scalar, make([]uint64, t.Scalars())}
	return s, t.Fix(s.args, fixed)
}

func (s *section) at(points []complex128) trial.Points {
	f := s.FormatOf(s.varied)
	return func(i uint64, args []uint64) {
		copy(args, s.args)
		args[s.scalar], args[s.scalar+1] = f.FromFloat64(real(points[i])), f.FromFloat64(imag(points[i]))
	}
}

// trueMapping has the fixed variables as the section's format holds them.
func (s *section) trueMapping(ctx context.Context) (conformal.Mapping, error) {
	t, err := trial.New(s.Formula, fp.F64)
	if err != nil {
		return conformal.Mapping{}, err
	}
	fixed := map[string]string{}
	for _, argument := range argumentsOf(s.Variables, s.Format, s.args) {
		fixed[argument.Name] = argument.Hex
	}
	wide, err := newSection(t, s.varied.Name, fixed)
	return conformal.Mapping{Name: "true value", Spacing: math.Nextafter(1, 2) - 1, Apply: func(points []complex128) ([]complex128, error) {
		values, err := t.Values(ctx, wide.at(points), uint64(len(points)), nil)
		images := make([]complex128, len(values))
		for i, value := range values {
			images[i] = conformal.Decided(value)
		}
		return images, err
	}}, err
}
