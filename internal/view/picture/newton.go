package picture

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/numeric/newton"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

// Newton is the iteration z ← z − s·(z³ − 1) / (3s·z²), where every operation rounds to the format under the method's
// arithmetic and the division is the method's scheme.
type Newton struct {
	lab.Method
	// Scale is s, a real literal. By default it is the power of two with which the divisor's square overflows where |z|
	// is above 3, or 1 in a format too narrow for that.
	Scale string `json:"scale,omitempty"`
}

// NewtonRequest asks where the iteration leads from each pixel.
type NewtonRequest struct {
	Window scene.Window `json:"window"`
	Newton
}

// A solver is a Newton ready to run.
type solver struct {
	program plan.Job
	scale   uint64
}

func (l *Painter) solver(f fp.Format, request Newton) (solver, error) {
	m, err := l.Candidate(f, request.Method)
	if err != nil {
		return solver{}, err
	}
	linked, err := plan.Cached(&l.linked, m, func() (*kernel.Library, error) { return subject.NewtonWith(m.Library, m.Kernel, m.Arithmetic.InF32) })
	if err != nil {
		return solver{}, err
	}
	m.Arithmetic.InF32 = false // only the division is, and the iteration stays in the format
	s := solver{program: pictureJob(f, subject.Candidate{Library: linked, Kernel: "newton.Solve", Arithmetic: m.Arithmetic})}
	s.program.LongLoops = m.Library != library.Builtin() // the loops of a user's scheme are within Newton's
	if strings.TrimSpace(request.Scale) == "" {
		s.scale = f.FromFloat64(math.Ldexp(1, max((f.MaxExponent()+1)/2-5, 0)))
		return s, nil
	}
	scale, err := numeral.ParseWithin(f, "scale", request.Scale)
	if err == nil && (!f.IsZero(scale[1]) || f.IsZero(scale[0]) || !f.IsFinite(scale[0])) {
		err = fmt.Errorf("the scale is %.40q, and should be a finite real number other than zero", request.Scale)
	}
	s.scale = scale[0]
	return s, err
}

// halfFaded is the number of steps at which a basin is halfway to white.
const halfFaded = 14

// DrawNewton computes a Newton fractal. A basin is paler where it takes more steps to reach its root.
func (l *Painter) DrawNewton(ctx context.Context, request NewtonRequest, progress lab.Progress) (*Picture, error) {
	f := request.Window.Format
	layout, err := request.Window.Layout()
	if err != nil {
		return nil, err
	}
	s, err := l.solver(f, request.Newton)
	if err != nil {
		return nil, err
	}
	ends, err := l.compute(ctx, s.program, request.Window.Points(layout.Scene), []uint64{s.scale}, progress)
	if err != nil {
		return nil, err
	}
	picture := &Picture{Layout: layout, Legend: colour.Basins(), Device: ends.device}
	picture.Caption = fmt.Sprintf("Newton's method on s·(z³ − 1), with s = %s.", scaleText(f, s.scale))
	outcomes, steps := make([]byte, len(ends.columns[0])), ends.columns[1]
	palette := picture.Legend.Palette(false)
	picture.Pixels = colour.Pixels(len(outcomes), func(pixel int) colour.Colour {
		if outcomes[pixel] = byte(ends.columns[0][pixel]); uint32(outcomes[pixel]) < newton.Unsettled {
			return palette[outcomes[pixel]].Faded(steps[pixel], halfFaded)
		}
		return palette[outcomes[pixel]]
	})
	picture.Legend.Tally(outcomes)
	picture.flag(newton.Unsettled, uint32(len(picture.Legend)))
	return picture, nil
}

// scaleText writes a large power of two as one, in a form that Newton.Scale takes.
func scaleText(f fp.Format, scale uint64) string {
	if fraction, exponent := math.Frexp(f.Float64(scale)); fraction == 0.5 && exponent > 10 {
		return fmt.Sprintf("2^%d", exponent-1)
	}
	return numeral.Decimal(f, scale)
}

// OrbitRequest asks for the steps of the iteration from Z, a complex literal.
type OrbitRequest struct {
	Format fp.Format `json:"format"`
	Newton
	Z string `json:"z"`
}

// Orbit is one pixel of a Newton fractal, step by step.
type Orbit struct {
	Z       lab.Complex        `json:"z"`
	Notes   []string           `json:"notes,omitempty"` // on what rounding Z to the format lost
	Steps   []OrbitStep        `json:"steps"`
	Outcome colour.LegendEntry `json:"outcome"`
	// ExactOutcome is how the same iteration ends if its divisions are correctly rounded.
	ExactOutcome colour.LegendEntry `json:"exactOutcome"`
	// Culprit is the index of the step whose division lost the point: the last from whose z correctly rounded divisions
	// still reach their root in the steps that are left. It is nil if the orbit ends at that root too, or if they reach none.
	Culprit *int `json:"culprit,omitempty"`
}

// OrbitStep is one division of an orbit, and where it leads.
type OrbitStep struct {
	Dividend    lab.Complex `json:"dividend"`
	Divisor     lab.Complex `json:"divisor"`
	Quotient    lab.Complex `json:"quotient"`
	lab.Verdict             // on the quotient
	Next        lab.Complex `json:"next"`
}

// Orbit follows the iteration from one point, and judges each of its divisions.
func (l *Painter) Orbit(ctx context.Context, request OrbitRequest) (*Orbit, error) {
	f := request.Format
	s, err := l.solver(f, request.Newton)
	if err != nil {
		return nil, err
	}
	exact, err := l.solver(f, Newton{lab.Method{Scheme: "exact"}, request.Scale})
	if err != nil {
		return nil, err
	}
	exact.program.Arithmetic = s.program.Arithmetic // only the division may differ
	z, notes, err := numeral.ParseOperand(f, "point", request.Z)
	if err != nil {
		return nil, err
	}
	// The CPU has the same bits, and one point is not worth a shader.
	if !s.program.Arithmetic.Hardware {
		l = &Painter{Lab: lab.New(nil)}
	}
	point, scale := [][]uint64{{z[0]}, {z[1]}}, []uint64{s.scale}
	end, err := l.compute(ctx, s.program, point, scale, nil)
	if err != nil {
		return nil, err
	}
	orbit := &Orbit{Z: lab.ComplexOf(f, z[0], z[1]), Notes: notes, Outcome: colour.Basins()[end.columns[0][0]]}
	s.program.Kernel = "newton.Step"
	starts := make([][]uint64, 2)
	for range end.columns[1][0] {
		starts[0], starts[1] = append(starts[0], point[0][0]), append(starts[1], point[1][0])
		step, err := l.compute(ctx, s.program, point, scale, nil)
		if err != nil {
			return nil, err
		}
		row := slices.Concat(step.columns...)
		next, operands, quotient := row[:2], [4]uint64(row[2:6]), [2]uint64(row[6:])
		orbit.Steps = append(orbit.Steps, OrbitStep{
			lab.ComplexOf(f, operands[0], operands[1]), lab.ComplexOf(f, operands[2], operands[3]), lab.ComplexOf(f, quotient[0], quotient[1]),
			lab.Judge(f, operands, quotient), lab.ComplexOf(f, next[0], next[1]),
		})
		point = step.columns[:2]
	}
	rescues, err := l.compute(ctx, exact.program, starts, scale, nil)
	if err != nil {
		return nil, err
	}
	orbit.ExactOutcome = colour.Basins()[rescues.columns[0][0]]
	orbit.Culprit = culprit(end.columns[0][0], rescues.columns[0], rescues.columns[1])
	return orbit, nil
}

// culprit takes an orbit's outcome, and the outcome and the steps that exact division has from the z of each of its steps.
func culprit(outcome uint64, rescues, steps []uint64) *int {
	root := rescues[0]
	if root == outcome || uint32(root) >= newton.Unsettled {
		return nil
	}
	last := len(rescues) - 1
	for rescues[last] != root || uint64(last)+steps[last] > newton.MaxSteps {
		last--
	}
	return &last
}
