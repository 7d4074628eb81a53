package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject"
)

// A Grid is a scene over the variables of a function or a formula.
type Grid struct {
	Layout
	Points trial.Points // by the number of the pixel
}

// A OneVariableError says that only one real variable is left to vary, which makes a line and not a plane.
type OneVariableError struct {
	Name  string
	Fixed map[string]string // the others
}

func (e *OneVariableError) Error() string {
	return fmt.Sprintf("a map needs a complex variable or two real ones, and only %s varies; plot its error with ulps", e.Name)
}

// Mild returns the value of a variable that neither varies nor was given one. Its significand is long, so that operations round.
func Mild(kind subject.Kind) string {
	return map[subject.Kind]string{subject.Real: "1.1", subject.Complex: "1.1+0.7i", subject.Integer: "3"}[kind]
}

// Over returns the scene's grid for a subject. By default the first two variables that are not fixed vary, in Magnitudes if
// one is complex. The default view of a plane is usual.
func (s Scene) Over(t *trial.Trial, usual View) (*Grid, error) {
	given, err := trial.Assignments(trial.Items(s.Fixed))
	if err != nil {
		return nil, err
	}
	varied, err := s.varied(t, given)
	if err != nil {
		return nil, err
	}
	var names, assignments []string
	for _, v := range t.Variables {
		if !slices.Contains(varied, v) {
			given[v.Name] = cmp.Or(given[v.Name], Mild(v.Kind))
			assignments = append(assignments, v.Name+"="+given[v.Name])
		}
	}
	fixed := make([]uint64, t.Scalars())
	if err := t.Fix(fixed, given); err != nil {
		return nil, err
	}
	scalars := 0
	for _, v := range varied {
		names, scalars = append(names, v.Name), scalars+v.Kind.Scalars()
	}
	if scalars > 2 {
		usual = Magnitudes
	}
	s.View, s.Vary, s.Fixed, s.Format = cmp.Or(s.View, usual), strings.Join(names, ","), strings.Join(assignments, ","), t.FormatOf(varied[0])
	switch s, err = s.framed(); {
	case scalars == 1:
		return nil, &OneVariableError{s.Vary, given}
	case err != nil:
		return nil, err
	case s.View == Magnitudes && len(varied) == 1:
		return nil, fmt.Errorf("the view magnitudes needs two variables, and only %s varies; choose whole, plane or parts", s.Vary)
	case s.View != Magnitudes && scalars > 2:
		return nil, fmt.Errorf("the view %s has room for one complex variable or two real ones; vary fewer than %s, or choose magnitudes", s.View, s.Vary)
	}
	return &Grid{s.labelled(t.Text, varied), s.points(t, varied, fixed)}, nil
}

func (s Scene) varied(t *trial.Trial, fixed map[string]string) (varied []subject.Value, err error) {
	for _, name := range trial.Items(s.Vary) {
		v, _, err := t.Find(name)
		switch _, isFixed := fixed[name]; {
		case err != nil:
			return nil, err
		case isFixed || slices.Contains(varied, v):
			return nil, fmt.Errorf("%s is named twice; it can vary along one axis, or be fixed", name)
		case v.Kind == subject.Integer || len(varied) == 2:
			return nil, fmt.Errorf("%s cannot vary: a map has room for two variables that are real or complex", name)
		}
		varied = append(varied, v)
	}
	for _, v := range t.Variables {
		if _, isFixed := fixed[v.Name]; s.Vary == "" && !isFixed && v.Kind != subject.Integer && len(varied) < 2 {
			varied = append(varied, v)
		}
	}
	switch {
	case len(varied) == 0:
		return nil, errors.New("no variable is left to vary, so there is one value, which explain shows")
	case s.Vary == "" && s.View != "" && s.View != Magnitudes && len(varied) == 2 && varied[0].Kind != varied[1].Kind && varied[0].Kind == subject.Real:
		return varied[1:], nil
	case s.Vary == "" && s.View != "" && s.View != Magnitudes && varied[0].Kind == subject.Complex:
		return varied[:1], nil
	}
	return varied, nil
}

func (s Scene) labelled(text string, varied []subject.Value) Layout {
	layout, first, last := Layout{}, varied[0].Name, varied[len(varied)-1].Name
	layout.X.Label, layout.Y.Label = first, last
	layout.Caption = fmt.Sprintf("%s in %v", text, s.Format)
	if s.Fixed != "" {
		layout.Caption += ", with " + strings.Join(trial.Items(s.Fixed), ", ")
	}
	layout.Caption += "."
	switch {
	case s.View == Magnitudes:
		layout.X.Label, layout.Y.Label = "magnitude of "+first, "magnitude of "+last
		layout.Caption += " Phases and signs are random. Half of the complex values lie close to an axis."
	case len(varied) == 1:
		layout.X.Label, layout.Y.Label = "real part of "+first, "imaginary part of "+first
	}
	if s.View == Whole {
		layout.Caption += " The axes are logarithmic, with both signs."
	}
	return s.ticked(layout)
}

// points draws the variables as a map of division draws its operands.
func (s Scene) points(t *trial.Trial, varied []subject.Value, fixed []uint64) trial.Points {
	_, across, _ := t.Find(varied[0].Name)
	_, up, _ := t.Find(varied[len(varied)-1].Name)
	if s.View != Magnitudes {
		if len(varied) == 1 {
			up++
		}
		canvas := s.canvas(study.DividendParts, [2]uint64{})
		return func(pixel uint64, args []uint64) {
			copy(args, fixed)
			z := canvas.At(int(pixel))
			args[across], args[up] = z[0], z[1]
		}
	}
	canvas := s.canvas(study.BothMagnitudes, [2]uint64{})
	put := func(args []uint64, v subject.Value, parts []uint64) {
		if v.Kind == subject.Real && s.Format.Abs(parts[1]) > s.Format.Abs(parts[0]) {
			parts = parts[1:]
		}
		copy(args, parts[:v.Kind.Scalars()])
	}
	return func(pixel uint64, args []uint64) {
		copy(args, fixed)
		z := canvas.At(int(pixel))
		put(args[across:], varied[0], z[2:])
		put(args[up:], varied[1], z[:2])
	}
}
