// Package ulps measures the error of a function or a formula against its argument, on the CPU or on an adapter.
//
// The reference judges every sample. Only where all 2^32 arguments of a function in f32 are tried would that take too long.
// Then the f64 tier sieves them, on the adapter if there is one, and the reference judges the worst of each bin.
package ulps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// Norm names the part that stands for a complex result as a whole. Its error is in roundoffs, and it has no steps.
const Norm = "norm"

// A Subject is a function or a formula in a format. Its integer results are not measured.
type Subject struct {
	subject.Function // its Params are those that vary
	Trial            *trial.Trial
	// Measured is what runs: by default the function, as a call on arrays runs it.
	Measured subject.Candidate
	Format   fp.Format
	Inputs   []fp.Format // of each scalar that varies; 0 for an integer
	Parts    []string    // the real results by name, or re, im and Norm

	fixed   []uint64         // all the scalars, of which those at places are replaced
	places  []int            // of each of the Inputs
	precise subject.Function // its namesake in the precise tier
}

// NewSubject checks that a formula can be measured in a format, with some of its variables fixed.
func NewSubject(f *formula.Formula, tier subject.Tier, format fp.Format, fixed map[string]string) (*Subject, error) {
	function, err := f.Function(formula.Way{Tier: tier})
	if err != nil {
		return nil, err
	}
	if err := function.Check(format); err != nil {
		return nil, err
	}
	s := &Subject{Function: function, Measured: function.Candidate(), Format: format}
	if s.precise, err = f.Function(formula.Way{}); err != nil {
		return nil, err
	}
	if s.Trial, err = trial.New(f, format); err != nil {
		return nil, err
	}
	s.Params, s.fixed = nil, make([]uint64, s.Trial.Scalars())
	if err := s.Trial.Fix(s.fixed, fixed); err != nil {
		return nil, err
	}
	for _, param := range function.Params {
		if _, isFixed := fixed[param.Name]; !isFixed {
			_, first, _ := s.Trial.Find(param.Name)
			s.Params = append(s.Params, param)
			for part := range param.Kind.Scalars() {
				s.Inputs, s.places = append(s.Inputs, s.Trial.FormatOf(param)), append(s.places, first+part)
			}
		}
	}
	if len(s.Inputs) == 0 || s.Inputs[0] == 0 {
		return nil, fmt.Errorf("%s has no real or complex argument to vary, so it has no error to measure", function.Name)
	}
	if s.Parts = []string{"re", "im", Norm}; f.Kind() == subject.Real {
		s.Parts = []string{function.Results[0].Name, function.Results[len(function.Results)-1].Name}[:s.Trial.Parts]
	}
	return s, nil
}

// IsScheme reports whether the function is one of the division schemes.
func (s *Subject) IsScheme() bool { return strings.HasPrefix(s.Kernel, "divide.") && s.Name != "cdiv" }

// IsComplex reports whether an argument or the result is complex.
func (s *Subject) IsComplex() bool {
	return slices.ContainsFunc(slices.Concat(s.precise.Params, s.Results), func(v subject.Value) bool { return v.Kind == subject.Complex })
}

// IsRealF32 reports whether the subject is a real function in f32 that the f64 tier could judge. That tier cannot say how a
// sum or a quotient that lies next to a tie should be rounded.
func (s *Subject) IsRealF32() bool {
	return s.Format == fp.F32 && s.Trial.Named != nil && !s.IsComplex() && !s.Soft && (s.precise.Bound.Steps > 0 || len(s.fixed) == 1)
}

// IsSieved reports whether the f64 tier finds the samples that the reference is to judge.
func (s *Samples) IsSieved() bool {
	return s.Exhaustive && s.IsRealF32() && len(s.fixed) == 1 && s.Measured == s.Candidate()
}
