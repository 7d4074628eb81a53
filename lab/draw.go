package lab

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/division"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/study/ulps"
	"github.com/argand/argand/internal/subject"
)

// A drawing is the samples of a survey.
type drawing struct {
	division.Samples // for another subject, only its Count matters
	points           trial.Points
	scalars          int
}

func (d drawing) at(index uint64) []uint64 {
	args := make([]uint64, d.scalars)
	d.points(index, args)
	return args
}

func (s Sampling) draw(c *contest) (drawing, error) {
	if c.trial != nil {
		return s.withDefaults().drawVariables(c.trial)
	}
	if len(s.Ranges)+len(s.Fixed) > 0 {
		return drawing{}, errors.New("only the variables of a function or a formula can have ranges or values of their own")
	}
	samples, err := s.samples(c.format)
	return drawing{samples, func(index uint64, args []uint64) { *(*[4]uint64)(args) = samples.At(index) }, 4}, err
}

func (s Sampling) drawVariables(t *trial.Trial) (d drawing, err error) {
	fixed := make([]uint64, t.Scalars())
	if err := t.Fix(fixed, s.Fixed); err != nil {
		return d, err
	}
	for _, name := range slices.Sorted(maps.Keys(s.Ranges)) {
		if _, _, err := t.Find(name); err != nil {
			return d, err
		}
		if _, isFixed := s.Fixed[name]; isFixed {
			return d, fmt.Errorf("%s has both a range and a value; leave one out", name)
		}
	}
	if s.Distribution == "cancel" {
		return d, errors.New("the distribution cancel is division's; choose bits, powers, moderate, gaussian, circle or range")
	}
	var variables []trial.Points
	for i, v := range t.Variables {
		if _, isFixed := s.Fixed[v.Name]; isFixed {
			continue
		}
		parts, err := s.drawParts(t, v, s.Seed+uint64(i)<<40)
		if err != nil {
			return d, fmt.Errorf("%s: %w", v.Name, err)
		}
		_, first, _ := t.Find(v.Name)
		variables = append(variables, func(index uint64, args []uint64) {
			z := parts(index)
			copy(args[first:], z[:v.Kind.Scalars()])
		})
	}
	if variables == nil {
		return d, fmt.Errorf("%s has no variable left to draw, so it has one value, which explain shows", t.Text)
	}
	return drawing{scalars: len(fixed), points: func(index uint64, args []uint64) {
		copy(args, fixed)
		for _, variable := range variables {
			variable(index, args)
		}
	}}, nil
}

// drawParts returns what draws one variable, as the first one or two of some scalars.
func (s Sampling) drawParts(t *trial.Trial, v subject.Value, seed uint64) (func(index uint64) [4]uint64, error) {
	bounds, hasOwn := s.Ranges[v.Name]
	if !hasOwn {
		bounds = Bounds{s.Low, s.High}
	}
	f, key := t.FormatOf(v), study.Scramble(seed)
	if f == 0 {
		reach := fmt.Sprint(2 * (t.Format.MaxExponent() + t.Format.Precision()))
		axis, err := Bounds{cmp.Or(bounds.Low, "-"+reach), cmp.Or(bounds.High, reach)}.integers()
		return func(index uint64) [4]uint64 { return [4]uint64{axis.Integer(axis.Even(study.Scramble(key + index)))} }, err
	}
	if bounds == (Bounds{}) || !hasOwn && s.Distribution != "range" {
		samples, err := Sampling{Distribution: s.Distribution, Seed: seed, Low: s.Low, High: s.High}.samples(f)
		return samples.At, err
	}
	axis, err := bounds.narrow(wholeAxis(f))
	if v.Kind == subject.Complex && !f.Less(axis.Low, 0) {
		return division.Samples{Format: f, Key: key, Low: f.Abs(axis.Low), High: axis.High}.At, err
	}
	return func(index uint64) [4]uint64 {
		return [4]uint64{axis.Even(study.Scramble(key + 2*index)), axis.Even(study.Scramble(key + 2*index + 1))}
	}, err
}

func wholeAxis(f fp.Format) ulps.Axis { return ulps.NewAxis(f, f.Neg(f.Max()), f.Max()) }
