// Package conformal draws what a function makes of a grid or of curves in the complex plane.
package conformal

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth"
)

// Lines says what is drawn in the plane of the variable.
type Lines struct {
	Grid string `json:"grid" ts:"'cartesian' | 'polar' | 'horizontal' | 'vertical' | 'curves'"`
	// Curves are formulas in a real t, for the grid "curves".
	Curves []string `json:"curves,omitempty"`
	// Region has ranges, written "low:high", whose ends may be formulas such as 2*pi. Straight lines take x and y, a polar grid
	// r and angle, in degrees, and curves t. The ranges u and v, if given, are the least that an image shows across and up.
	Region map[string]string `json:"region,omitempty"`
}

// A family is the curves of one colour.
type family struct {
	name   string
	zero   string // "+" or "-" if its curves lie in an axis
	curves []curve
}

// A curve runs from 0 to 1.
type curve struct {
	at    func(float64) complex128
	steps int // between its first samples
}

const gridGaps, lineSteps, curveSteps, mostCurves = 12, 24, 256, 6

var usualRegion = map[string]string{"x": "-2:2", "y": "-2:2", "r": "0:2", "angle": "-180:180", "t": "0:2*pi"}

type span struct{ low, high float64 }

// at keeps the ends' bits, and so the sign of a zero.
func (s span) at(share float64) float64 {
	switch share {
	case 0:
		return s.low
	case 1:
		return s.high
	}
	return float64(s.low*(1-share)) + float64(s.high*share)
}

// sides cuts a span at zero. Each piece's zero has the sign of the piece, which keeps it on its own side of a branch cut.
func (s span) sides() (pieces []span) {
	if s.low < 0 {
		pieces = append(pieces, span{s.low, min(s.high, math.Copysign(0, -1))})
	}
	if s.high > 0 {
		pieces = append(pieces, span{max(s.low, 0), s.high})
	}
	return pieces
}

// marks returns where a grid's lines cross a span: at the ends, and evenly between, about as far apart as in whole.
func (s span) marks(whole span) []float64 {
	gaps := max(1, math.Round((s.high-s.low)/(whole.high-whole.low)*gridGaps))
	marks := make([]float64, int(gaps)+1)
	for i := range marks {
		marks[i] = s.at(float64(i) / gaps)
	}
	return marks
}

// inT reads a formula whose one variable, if it has any, is a real t. Its values are correctly rounded.
func inT(text string) (value func(t float64) complex128, varies bool, err error) {
	if formula.IsName(text) {
		text = "(" + text + ")" // a lone t is no function's name
	}
	names := formula.VariablesIn(text)
	if other := slices.IndexFunc(names, func(name string) bool { return name != "t" }); other >= 0 {
		return nil, false, fmt.Errorf("%s is unknown here", literal.Quote(names[other]))
	}
	f, err := formula.Parse(text, formula.Options{Real: names})
	if err != nil {
		return nil, false, err
	}
	reference, err := trial.New(f, fp.F64)
	return func(t float64) complex128 {
		return Decided(reference.At([]uint64{math.Float64bits(t)}[:len(names)]))
	}, len(names) > 0, err
}

// Decided returns a true value in f64, or a NaN where there is none.
func Decided(value truth.Value) complex128 {
	if value.Status != truth.Decided {
		return complex(math.NaN(), math.NaN())
	}
	return complex(math.Float64frombits(value.Rounded[0]), math.Float64frombits(value.Rounded[1]))
}

// span reads one of the region's ranges. An end that is left out is the usual one.
func (l Lines) span(name string) (span, error) {
	low, high, _ := strings.Cut(l.Region[name], ":")
	usualLow, usualHigh, _ := strings.Cut(usualRegion[name], ":")
	var ends [2]float64
	for i, text := range []string{cmp.Or(strings.TrimSpace(low), usualLow), cmp.Or(strings.TrimSpace(high), usualHigh)} {
		value, varies, err := inT(text)
		if err != nil || varies || imag(value(0)) != 0 || !(math.Abs(real(value(0))) <= farthest) {
			return span{}, fmt.Errorf("an end of the range of %s is %s, and should be a real number within ±1e300, such as -1.5 or 2*pi", name, literal.Quote(text))
		}
		ends[i] = real(value(0))
	}
	if ends[0] >= ends[1] {
		return span{}, fmt.Errorf("the range of %s, from %g to %g, is empty; put the lower end first", name, ends[0], ends[1])
	}
	return span{ends[0], ends[1]}, nil
}

func (l Lines) spans(first, second string) (a, b span, err error) {
	a, err = l.span(first)
	b, secondErr := l.span(second)
	return a, b, cmp.Or(err, secondErr)
}

func (l Lines) families() ([]family, error) {
	switch l.Grid {
	case "cartesian", "horizontal", "vertical":
		return l.straight()
	case "polar":
		return l.polar()
	case "curves":
		return l.typed()
	}
	return nil, fmt.Errorf("unknown grid %.40q; choose cartesian, polar, horizontal, vertical or curves", l.Grid)
}

// A grid has two families that cross, and then the lines in the axes by the sign of their zero.
type grid []family

func newGrid(first, second string) grid {
	return grid{{name: first}, {name: second}, {name: "an axis, with +0", zero: "+"}, {name: "an axis, with −0", zero: "-"}}
}

func (g grid) add(kind int, at func(float64) complex128) {
	middle := at(0.5)
	for _, part := range []float64{real(middle), imag(middle)} {
		if part == 0 {
			if kind = 2; math.Signbit(part) {
				kind = 3
			}
		}
	}
	g[kind].curves = append(g[kind].curves, curve{at, lineSteps})
}

// straight draws each quadrant by itself, with all four of its edges.
func (l Lines) straight() ([]family, error) {
	wide, tall, err := l.spans("x", "y")
	if err != nil {
		return nil, err
	}
	g := newGrid("horizontal", "vertical")
	for _, across := range wide.sides() {
		for _, up := range tall.sides() {
			ys, xs := up.marks(tall), across.marks(wide)
			if l.Grid == "vertical" {
				ys = []float64{up.low, up.high}
			} else if l.Grid == "horizontal" {
				xs = []float64{across.low, across.high}
			}
			for _, y := range ys {
				g.add(0, func(s float64) complex128 { return complex(across.at(s), y) })
			}
			for _, x := range xs {
				g.add(1, func(s float64) complex128 { return complex(x, up.at(s)) })
			}
		}
	}
	return g, nil
}

// onCircle takes degrees within a quadrant, counted anticlockwise from 0. At its ends a part is a zero of the quadrant's sign.
func onCircle(radius, degrees float64, quadrant int) complex128 {
	within := degrees - 90*float64(quadrant)
	x, y := radius*math.Sin((90-within)*math.Pi/180), radius*math.Sin(within*math.Pi/180)
	return [4]complex128{complex(x, y), complex(-y, x), complex(-x, -y), complex(y, -x)}[quadrant&3]
}

func (l Lines) polar() ([]family, error) {
	radii, angles, err := l.spans("r", "angle")
	switch {
	case err != nil:
		return nil, err
	case radii.low < 0:
		return nil, fmt.Errorf("the radius r starts at %g, and cannot be negative", radii.low)
	case angles.low < -360 || angles.high > 360:
		return nil, fmt.Errorf("the angle runs from %g to %g degrees, and must stay within ±360", angles.low, angles.high)
	}
	radii.low = math.Abs(radii.low)
	g := newGrid("circles", "rays")
	for quadrant := int(math.Floor(angles.low / 90)); 90*float64(quadrant) < angles.high; quadrant++ {
		arc := span{max(angles.low, 90*float64(quadrant)), min(angles.high, 90*float64(quadrant+1))}
		for _, radius := range radii.marks(span{2 * radii.low, 2 * radii.high}) {
			if radius > 0 {
				g.add(0, func(s float64) complex128 { return onCircle(radius, arc.at(s), quadrant) })
			}
		}
		for _, angle := range arc.marks(span{0, min(angles.high-angles.low, 180)}) {
			g.add(1, func(s float64) complex128 { return onCircle(radii.at(s), angle, quadrant) })
		}
	}
	return g, nil
}

func (l Lines) typed() (families []family, err error) {
	if len(l.Curves) == 0 || len(l.Curves) > mostCurves {
		return nil, fmt.Errorf("there are %d curves; type from 1 to %d formulas in t, such as exp(i*t)", len(l.Curves), mostCurves)
	}
	whole, err := l.span("t")
	if err != nil {
		return nil, err
	}
	for i, text := range l.Curves {
		value, _, err := inT(text)
		if err != nil {
			return nil, fmt.Errorf("curve %d should be a formula in t: %w", i+1, err)
		}
		typed := family{name: text}
		for _, side := range whole.sides() {
			typed.curves = append(typed.curves, curve{func(s float64) complex128 { return value(side.at(s)) }, curveSteps})
		}
		families = append(families, typed)
	}
	return families, nil
}
