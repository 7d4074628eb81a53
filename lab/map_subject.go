package lab

import (
	"cmp"
	"context"
	"fmt"

	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/truth"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
)

// A sheet is what the maps of one subject over one scene share.
type sheet struct {
	key     string
	columns [][]uint64
	values  []truth.Value // nil until a map needs them
	// The last candidate's results are kept too, since its values and its errors are often shown together.
	job     plan.Job
	results [][]uint64
	device  string
}

func (r MapRequest) grid(c *contest) (*scene.Grid, error) {
	if !r.Values {
		return r.Scene.Over(c.trial, scene.Whole)
	}
	r.Scene.Centres, r.Scene.View = true, cmp.Or(r.Scene.View, scene.Plane)
	return r.Scene.Over(c.trial, scene.Plane)
}

// Layout returns what surrounds the map, without computing it.
func (r MapRequest) Layout() (scene.Layout, error) {
	c, err := newContest(r.Scene.Format, r.Subject)
	if err != nil {
		return scene.Layout{}, err
	}
	if c.trial == nil {
		return r.Scene.Layout()
	}
	grid, err := r.grid(c)
	if err != nil {
		return scene.Layout{}, err
	}
	return grid.Layout, nil
}

// Point returns the arguments of the map's pixel in column x and row y, counted from the top left.
func (r MapRequest) Point(x, y int) (Point, error) {
	c, err := newContest(r.Scene.Format, r.Subject)
	if err != nil {
		return Point{}, err
	}
	if c.trial == nil {
		z, err := r.Scene.Pixel(x, y)
		return c.operands(z[:]), err
	}
	grid, err := r.grid(c)
	if err != nil {
		return Point{}, err
	}
	pixel, err := grid.Scene.Index(x, y)
	return c.operands(drawing{points: grid.Points, scalars: c.trial.Scalars()}.at(uint64(pixel))), err
}

// mapped returns a candidate as a map names it.
func (l *Lab) mapped(c *contest, name string, by Method) (method, error) {
	division, err := l.method(c.format, by)
	if err != nil {
		return method{}, err
	}
	m, err := l.candidate(c, name, division)
	if m.name == OwnFormula {
		m.name = c.subject.Text
	}
	if err == nil && m.formula.Divides() && !division.IsQuotient() {
		m.name += " with " + division.name
	}
	return m, err
}

func (l *Lab) drawSubject(ctx context.Context, c *contest, request MapRequest, progress Progress) (*Map, error) {
	grid, err := request.grid(c)
	if err != nil {
		return nil, err
	}
	schemes := []string{request.Scheme}
	if request.Against != nil {
		schemes = append(schemes, request.Against.Scheme)
	}
	if err := c.checkSchemes(schemes, request.Candidate, request.Rival); err != nil {
		return nil, err
	}
	first, err := l.mapped(c, request.Candidate, request.Method)
	second := first
	if err == nil && request.Against != nil {
		second, err = l.mapped(c, cmp.Or(request.Rival, request.Candidate), *request.Against)
	}
	if err != nil {
		return nil, err
	}
	l.stageMutex.Lock()
	defer l.stageMutex.Unlock()
	t, pixels := c.trial, uint64(grid.Scene.Width*grid.Scene.Height)
	if key := fmt.Sprint(t.Text, t.Variables, c.format, grid.Scene); l.sheet == nil || l.sheet.key != key {
		l.sheet = &sheet{key: key, columns: t.Columns(grid.Points, 0, pixels)}
	}
	s, total := l.sheet, pixels
	if s.values == nil && !request.Values {
		total *= 2
		values, err := t.Values(ctx, grid.Points, pixels, progress.Part(0, total))
		if err != nil {
			return nil, err
		}
		s.values = values
	}
	var results [2][][]uint64
	for i, m := range []method{first, second} {
		if results[i], err = l.onSheet(ctx, c, m, request.Soonest, progress.Part(total-pixels, total)); err != nil {
			return nil, err
		}
	}
	m := &Map{Layout: grid.Layout, Title: first.String(), Device: s.device}
	if request.Values {
		m.values, m.Legend = colour.PaintValues(m.Scene.Width, m.Scene.Height, m.Scene.Octaves(), func(pixel int) (re, im float64) {
			z := t.ResultAt(results[0], pixel)
			return t.Output.Float64(z[0]), t.Output.Float64(z[1])
		})
		m.Summary = "values"
		return m, nil
	}
	m.Legend, m.Cells = colour.Errors(t.Output).OfFormula(), make([]byte, pixels)
	switch {
	case request.Normwise:
		m.Legend = colour.Normwise(t.Output).OfFormula()
	case request.Against != nil:
		m.Title, m.Legend = m.Title+" against "+second.String(), colour.Differences()
	}
	for pixel := range m.Cells {
		value, result := &s.values[pixel], t.ResultAt(results[0], pixel)
		class, steps := t.Classify(value, result)
		if request.Normwise {
			class = t.NormwiseClass(value, result)
		} else if request.Against != nil {
			rival := t.ResultAt(results[1], pixel)
			rivalClass, rivalSteps := t.Classify(value, rival)
			class = study.CompareJudged(soft.Format(t.Output), result, rival, class, rivalClass, steps, rivalSteps)
		}
		m.Cells[pixel] = byte(class)
	}
	m.Legend.Tally(m.Cells)
	m.summarise(request.Against != nil)
	return m, nil
}

// onSheet returns a candidate's results on the lab's sheet.
func (l *Lab) onSheet(ctx context.Context, c *contest, m method, soonest bool, progress Progress) ([][]uint64, error) {
	s, job := l.sheet, c.trial.Job(m.Candidate)
	if soonest {
		job.IfLarge = plan.UseCPU
	}
	if s.job == job {
		return s.results, nil
	}
	program, err := l.runner.Prepare(ctx, job)
	if err != nil {
		return nil, err
	}
	results, err := program.Run(ctx, s.columns, progress)
	if err != nil {
		return nil, err
	}
	if s.job, s.results, s.device = job, results, l.place().Name; !program.OnAdapter() {
		s.device = New(nil).place().Name
	}
	return results, nil
}
