// Package ulps measures the error of the catalogue's functions, on the CPU or on an adapter.
//
// The truth comes from package bigmath. Where that would be too slow, for most real functions in f32, the f64 tier judges
// every sample, and bigmath judges again the worst in each bin of the axis.
package ulps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/truth/bigmath"
)

// Norm names the part that stands for a complex result as a whole. Its error is in roundoffs, and it has no steps.
const Norm = "norm"

// A Subject is a function in a format. Its integer results are not measured.
type Subject struct {
	subject.Function
	Format fp.Format
	Inputs []fp.Format // of each scalar argument; 0 for an integer
	Output fp.Format
	Parts  []string // the real results by name, or re, im and Norm

	floats, outputs int // the scalar results that are floats, which come first, and all of them
	truth           bigmath.Function
	precise         subject.Function // its namesake in the precise tier
}

// NewSubject finds a function, and checks that it can be measured in a format.
func NewSubject(name string, tier subject.Tier, format fp.Format) (*Subject, error) {
	function, err := subject.Lookup(name, tier)
	if err != nil {
		return nil, err
	}
	if err := function.Check(format); err != nil {
		return nil, err
	}
	s := &Subject{Function: function, Format: format}
	if s.precise, err = subject.Lookup(name, subject.Precise); err != nil {
		return nil, err
	}
	var found bool
	meaning := function.Name
	if s.IsScheme() {
		meaning = "cdiv"
	}
	if s.truth, found = bigmath.Lookup(meaning); !found {
		return nil, fmt.Errorf("%s does not compute a real or complex function, so it has no error to measure", function.Name)
	}
	for _, param := range function.Params {
		s.Inputs = append(s.Inputs, slices.Repeat([]fp.Format{s.formatOf(param)}, param.Kind.Scalars())...)
	}
	s.Output = s.formatOf(function.Results[0])
	for _, result := range function.Results {
		s.outputs += result.Kind.Scalars()
		switch result.Kind {
		case subject.Real:
			s.Parts, s.floats = append(s.Parts, result.Name), s.floats+1
		case subject.Complex:
			s.Parts, s.floats = []string{"re", "im", Norm}, 2
		}
	}
	return s, nil
}

func (s *Subject) formatOf(value subject.Value) fp.Format {
	switch {
	case value.Kind == subject.Integer:
		return 0
	case value.F32:
		return fp.F32
	}
	return s.Format
}

// IsScheme reports whether the function is one of the division schemes.
func (s *Subject) IsScheme() bool { return strings.HasPrefix(s.Name, "cdiv_") && s.Name != "cdiv_real" }

// IsComplex reports whether an argument or the result is complex.
func (s *Subject) IsComplex() bool {
	return slices.ContainsFunc(slices.Concat(s.Params, s.Results), func(v subject.Value) bool { return v.Kind == subject.Complex })
}

// JudgedByF64 reports whether the f64 tier judges the samples. It cannot say how a sum or a quotient that lies next to
// a tie should be rounded.
func (s *Subject) JudgedByF64() bool {
	return s.Format == fp.F32 && !s.IsComplex() && !s.Soft && (s.precise.Bound.Steps > 0 || len(s.Inputs) == 1)
}
