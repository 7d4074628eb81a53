package ulps

import (
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/truth"
)

// An Error is how far a result is off. Both figures are as large as can be where just one side is a NaN.
type Error struct {
	Ulps  float64 // from the true value, in units of the last place there
	Steps uint64  // from the correctly rounded value
}

// isPromised reports whether the subject promises anything of a true value. The special values of complex functions are left
// to Annex G, and those of a formula to chance.
func (s *Subject) isPromised(args []uint64, value *truth.Value) bool {
	if s.Tier != subject.Fast {
		return value.Status == truth.Decided || value.Status == truth.Special && s.Trial.Named != nil && !s.IsComplex()
	}
	isOdd := func(f fp.Format, x uint64) bool { return f != 0 && !f.IsNormal(x) && !f.IsZero(x) }
	for i, place := range s.places {
		if isOdd(s.Inputs[i], args[place]) {
			return false
		}
	}
	return value.Status == truth.Decided && !slices.ContainsFunc(value.Rounded[:], func(x uint64) bool { return isOdd(s.Trial.Output, x) })
}

// errorOf returns the error of one of the subject's Parts.
func (s *Subject) errorOf(value *truth.Value, got [2]uint64, part int) Error {
	f := s.Trial.Output
	if s.Parts[part] == Norm {
		return Error{Ulps: value.Roundoffs(f, got)}
	}
	x, want := got[part], value.Rounded[part]
	// Without infinities, an overflow is a NaN.
	overflows := !f.HasInfinity() && value.Status == truth.Decided && f.Abs(want) >= f.Max()
	switch gotNaN, wantNaN := soft.IsNaN(soft.Format(f), x), soft.IsNaN(soft.Format(f), want); {
	case gotNaN && wantNaN:
		return Error{}
	case gotNaN && overflows:
		x = f.CopySign(f.Max()+1, want)
	case gotNaN || wantNaN && !overflows:
		return Error{inf, math.MaxUint64}
	}
	return Error{value.Ulps(f, part, x), soft.Steps(soft.Format(f), x, want)}
}
