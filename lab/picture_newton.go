package lab

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/newton"
	"github.com/argand/argand/internal/numeral"
	"github.com/argand/argand/internal/portrait"
)

// Newton is the iteration z ← z − s·(z³ − 1) / (3s·z²), where every operation rounds to the format under the method's
// arithmetic and the division is the method's scheme.
type Newton struct {
	Method
	// Scale is s, a real literal. By default it is the power of two with which the divisor's square overflows where |z|
	// is above 3, or 1 in a format too narrow for that.
	Scale string `json:"scale,omitempty"`
}

// NewtonRequest asks where the iteration leads from each pixel.
type NewtonRequest struct {
	Window Window `json:"window"`
	Newton
}

// A solver is a Newton ready to run.
type solver struct {
	program program
	scale   uint64
}

func (l *Lab) solver(f fp.Format, request Newton) (solver, error) {
	m, err := l.method(f, request.Method)
	if err != nil {
		return solver{}, err
	}
	s := solver{program: program{
		library: m.Library, function: "newton.Solve", scheme: m.Function, target: kernel.Target{Format: f, Arithmetic: m.Arithmetic},
		// lavapipe silently ends all loops after 65,535 trips, and the loops of a user's scheme are within Newton's.
		onCPU: m.digest != "" && m.arithmetic != Hardware && l.device != nil && l.device.Info().Software,
	}}
	if strings.TrimSpace(request.Scale) == "" {
		s.scale = f.FromFloat64(math.Ldexp(1, max((f.MaxExponent()+1)/2-5, 0)))
		return s, nil
	}
	scale, err := parseWithin(f, "scale", request.Scale)
	if err == nil && (!f.IsZero(scale[1]) || f.IsZero(scale[0]) || !f.IsFinite(scale[0])) {
		err = fmt.Errorf("the scale is %.40q, and should be a finite real number other than zero", request.Scale)
	}
	s.scale = scale[0]
	return s, err
}

// halfFaded is the number of steps at which a basin is halfway to white.
const halfFaded = 14

// newtonLegend has basins that differ along blue–yellow and fade to white, so the failures are the only dark colours.
func newtonLegend() []LegendEntry {
	entry := func(name, meaning, colour string) LegendEntry {
		return LegendEntry{Name: name, Meaning: meaning, Light: colour, Dark: colour}
	}
	return []LegendEntry{
		newton.One:       entry("1", "reaches the real root", "#e8b83a"),
		newton.Upper:     entry("ω", "reaches −½ + ½√3 i", "#3d8ede"),
		newton.Lower:     entry("ω²", "reaches −½ − ½√3 i", "#6fbfa4"),
		newton.Unsettled: entry("stuck", "reaches no root", "#c2281a"),
		newton.NotFinite: entry("nan", "reaches a NaN or an infinity", "#1d1230"),
	}
}

// DrawNewton computes a Newton fractal. A basin is paler where it takes more steps to reach its root.
func (l *Lab) DrawNewton(ctx context.Context, request NewtonRequest, progress Progress) (*Picture, error) {
	return onDevice(ctx, l, request.Arithmetic != Hardware, func(l *Lab) (*Picture, error) { return l.drawNewton(ctx, request, progress) })
}

func (l *Lab) drawNewton(ctx context.Context, request NewtonRequest, progress Progress) (*Picture, error) {
	f := request.Window.Format
	layout, err := request.Window.Layout()
	if err != nil {
		return nil, err
	}
	s, err := l.solver(f, request.Newton)
	if err != nil {
		return nil, err
	}
	ends, err := l.compute(ctx, s.program, request.Window.points(layout.Scene), []uint64{s.scale}, progress)
	if err != nil {
		return nil, err
	}
	picture := &Picture{Layout: layout, Legend: newtonLegend(), Device: ends.device}
	picture.Caption = fmt.Sprintf("Newton's method on s·(z³ − 1), with s = %s.", scaleText(f, s.scale))
	colours := coloursOf(picture.Legend, false)
	picture.paint(func(pixel int) (portrait.Colour, int) {
		outcome, steps := ends.columns[0][pixel], ends.columns[1][pixel]
		if uint32(outcome) < newton.Unsettled {
			return colours[outcome].Faded(steps, halfFaded), int(outcome)
		}
		return colours[outcome], int(outcome)
	})
	picture.flag(int(newton.Unsettled), len(picture.Legend))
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
	Z       Complex     `json:"z"`
	Notes   []string    `json:"notes,omitempty"` // on what rounding Z to the format lost
	Steps   []OrbitStep `json:"steps"`
	Outcome LegendEntry `json:"outcome"`
}

// OrbitStep is one division of an orbit, and where it leads.
type OrbitStep struct {
	Dividend Complex `json:"dividend"`
	Divisor  Complex `json:"divisor"`
	Quotient Complex `json:"quotient"`
	Verdict          // on the quotient
	Next     Complex `json:"next"`
}

// Orbit follows the iteration from one point, and judges each of its divisions.
func (l *Lab) Orbit(ctx context.Context, request OrbitRequest) (*Orbit, error) {
	return onDevice(ctx, l, request.Arithmetic != Hardware, func(l *Lab) (*Orbit, error) { return l.orbit(ctx, request) })
}

func (l *Lab) orbit(ctx context.Context, request OrbitRequest) (*Orbit, error) {
	f := request.Format
	s, err := l.solver(f, request.Newton)
	if err != nil {
		return nil, err
	}
	z, notes, err := numeral.ParseOperand(f, "point", request.Z)
	if err != nil {
		return nil, err
	}
	// The CPU has the same bits, and one point is not worth a shader.
	s.program.onCPU = !s.program.target.Hardware
	point, scale := [][]uint64{{z[0]}, {z[1]}}, []uint64{s.scale}
	end, err := l.compute(ctx, s.program, point, scale, nil)
	if err != nil {
		return nil, err
	}
	orbit := &Orbit{Z: ComplexOf(f, z[0], z[1]), Notes: notes, Outcome: newtonLegend()[end.columns[0][0]]}
	s.program.function = "newton.Step"
	for range end.columns[1][0] {
		step, err := l.compute(ctx, s.program, point, scale, nil)
		if err != nil {
			return nil, err
		}
		row := slices.Concat(step.columns...)
		next, operands, quotient := row[:2], [4]uint64(row[2:6]), [2]uint64(row[6:])
		orbit.Steps = append(orbit.Steps, OrbitStep{
			ComplexOf(f, operands[0], operands[1]), ComplexOf(f, operands[2], operands[3]), ComplexOf(f, quotient[0], quotient[1]),
			Judge(f, operands, exactQuotient(f, operands), quotient), ComplexOf(f, next[0], next[1]),
		})
		point = step.columns[:2]
	}
	return orbit, nil
}
