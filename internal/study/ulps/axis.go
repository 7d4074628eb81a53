package ulps

import (
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/internal/subject"
)

// mostBins is the number of an axis's bins, unless it has too few values for them.
const mostBins = 128

// An ordinal numbers the encodings of a format in ascending order: +0 is 0, and −0 is −1.
type ordinal int64

func ordinalOf(f fp.Format, x uint64) ordinal {
	if f.SignBit(x) {
		return ^ordinal(f.Abs(x))
	}
	return ordinal(x)
}

// encoding gives +0 for −0 in a format that lacks it.
func (o ordinal) encoding(f fp.Format) uint64 {
	if o < 0 {
		return f.Neg(uint64(^o))
	}
	return uint64(o)
}

// An Axis is a range of arguments, cut into bins of about equal width.
//
// Unless it is linear, a position on it goes as asinh(log₂|x| / 2). That gives the few binades around 1, where functions
// do most, about a third of the room, and still reaches both ends of the format.
type Axis struct {
	Format    fp.Format
	Low, High uint64
	Linear    bool

	edges []ordinal // the first of each bin, and one past the last of the last
}

// NewAxis returns the axis from one finite value up to another. It is linear where that hides nothing.
func NewAxis(f fp.Format, low, high uint64) Axis {
	from, to := f.Float64(low), f.Float64(high)
	near, far := min(math.Abs(from), math.Abs(to)), max(math.Abs(from), math.Abs(to))
	if from <= 0 && to >= 0 {
		return newAxis(f, low, high, far <= 1000)
	}
	return newAxis(f, low, high, far/near <= 100)
}

func newAxis(f fp.Format, low, high uint64, linear bool) Axis {
	a := Axis{Format: f, Low: low, High: high, Linear: linear}
	first, last := ordinalOf(f, low), ordinalOf(f, high)
	from, to := a.place(first), a.place(last)
	a.edges = []ordinal{first}
	for i := 1; i < mostBins; i++ {
		edge := a.at(from + float64((to-from)*(float64(i)/mostBins)))
		a.edges = append(a.edges, max(a.edges[i-1], min(edge, last)))
	}
	a.edges = slices.Compact(append(a.edges, last+1))
	return a
}

// fastDomains are narrower than the catalogue's: WGSL promises nothing of a sine past π, nor of anything whose terms overflow.
var fastDomains = map[string][2]float64{
	"sin": {-math.Pi, math.Pi}, "cos": {-math.Pi, math.Pi}, "sincos": {-math.Pi, math.Pi}, "tan": {-math.Pi, math.Pi},
	"exp": {-87, 87}, "sinh": {-87, 87}, "cosh": {-87, 87}, "exp2": {-126, 126},
	"atan2": {-0x1p126, 0x1p126}, "fmod": {-1000, 1000},
}

var inf = math.Inf(1)

// Domain returns the axis over which the subject's promise runs.
func (s *Subject) Domain() Axis {
	f := s.Inputs[0]
	ends := [2]float64{s.Arguments.Domain.Low, s.Arguments.Domain.High}
	narrower, isNarrower := fastDomains[s.Name]
	if s.IsComplex() {
		narrower, isNarrower = [2]float64{-4, 4}, true
	}
	if isNarrower = isNarrower && s.Tier == subject.Fast; isNarrower {
		ends = narrower
	}
	largest := f.Float64(f.Max())
	low, high := f.FromFloat64(max(ends[0], -largest)), f.FromFloat64(min(ends[1], largest))
	if isNarrower {
		return NewAxis(f, low, high)
	}
	return newAxis(f, low, high, false)
}

// Bins returns the number of bins.
func (a Axis) Bins() int { return len(a.edges) - 1 }

// Bin returns a bin's least and greatest argument.
func (a Axis) Bin(i int) (low, high uint64) {
	return a.edges[i].encoding(a.Format), (a.edges[i+1] - 1).encoding(a.Format)
}

// Position returns where a value is on the axis: 0 at its low end, and 1 at its high one.
func (a Axis) Position(x uint64) float64 {
	from, to := a.place(a.edges[0]), a.place(a.edges[a.Bins()]-1)
	if from == to {
		return 0
	}
	return (a.place(ordinalOf(a.Format, x)) - from) / (to - from)
}

// place and its inverse, at, use the precise tier, so that the bins and the samples are the same on every machine.
func (a Axis) place(o ordinal) float64 {
	if a.Linear {
		return a.Format.Float64(o.encoding(a.Format))
	}
	one, unit := a.scale()
	return math.Copysign(precise.Asinh((float64(max(o, ^o))-one)/unit)+precise.Asinh(one/unit), float64(o))
}

func (a Axis) at(place float64) ordinal {
	if a.Linear {
		return ordinalOf(a.Format, a.Format.FromFloat64(place))
	}
	one, unit := a.scale()
	magnitude := ordinal(max(one+float64(unit*precise.Sinh(math.Abs(place)-precise.Asinh(one/unit))), 0))
	if place < 0 {
		return ^magnitude
	}
	return magnitude
}

// scale returns the ordinal of 1, and the number of values in two binades.
func (a Axis) scale() (one, unit float64) {
	return float64(a.Format.FromFloat64(1)), math.Ldexp(1, a.Format.Precision())
}
