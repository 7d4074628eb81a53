package regions

import (
	"math"

	"github.com/argand/argand/core/precise"
)

// A Region draws the two parts of a point. They may still need rounding to the sampler's format.
type Region func(s Sampler) (x, y float64)

// EitherWay draws a point, and half the time swaps its parts.
func (r Region) EitherWay(s Sampler) (x, y float64) {
	if x, y = r(s); s.IntN(2) == 0 {
		return y, x
	}
	return x, y
}

// OnOrOff draws from a curve. Half the points are on it and the rest at any distance, so that each of a function's
// formulas is tried up to where the next starts.
func (r Region) OnOrOff(s Sampler) (x, y float64) {
	x, y = r(s)
	return x * (1 + s.OneOf(0, s.OneOf(s.Between(-s.f.Precision(), -1), s.Between(-2, -1)))), y
}

// Plane has the nine regions on which the accuracy of every complex function is stated. Each is meant EitherWay.
var Plane = []Region{
	Sampler.Moderate, Sampler.wide, Sampler.wholeRange, Sampler.endsOfRange, Sampler.axes, Sampler.OnUnitCircle,
	Sampler.branchPoints, Sampler.zerosAndPoles, Sampler.whereExpLeavesTheRange,
}

// Finer has regions that Plane reaches too seldom for a file of a few hundred rows. Each is meant EitherWay.
var Finer = []Region{
	Sampler.besideCuts, Sampler.aroundBranchPoints, Sampler.tiny, Sampler.subnormal, Sampler.whereSquaresLeaveTheRange,
	Sampler.whereOnlyExpOverflows, Sampler.hugeAngles, Sampler.WholeAndHalf,
}

func (s Sampler) Moderate() (x, y float64) { return s.Between(-4, 4), s.Between(-4, 4) }

func (s Sampler) wide() (x, y float64) { return s.Between(-30, 30), s.Between(-30, 30) }

func (s Sampler) wholeRange() (x, y float64) { return s.Anywhere(), s.Anywhere() }

func (s Sampler) endsOfRange() (x, y float64) {
	return s.RangeEnd(), s.OneOf(s.RangeEnd(), s.Between(-2, 2))
}

func (s Sampler) axes() (x, y float64) { return s.OneOf(s.Anywhere(), s.Between(-4, 4)), s.Signed(0) }

// OnUnitCircle has each part within two steps of a point of the circle, whose parts are often far apart.
func (s Sampler) OnUnitCircle() (x, y float64) {
	sin, cos := precise.Sincos(s.OneOf(s.Float64(), s.Between(-s.f.Precision(), -1), math.Pi/4))
	return s.Near(cos), s.Near(sin)
}

func (s Sampler) branchPoints() (x, y float64) {
	return s.Near(s.OneOf(1, 1+s.Between(-s.f.Precision(), -2))), s.Small()
}

func (s Sampler) zerosAndPoles() (x, y float64) {
	return s.Near(math.Pi / 2 * math.Ceil(math.Abs(s.Between(0, 12)))), s.Small()
}

func (s Sampler) whereExpLeavesTheRange() (x, y float64) {
	binades := float64(s.f.MaxExponent()) * s.OneOf(s.from(0.5, 0.04), s.from(0.99, 0.07), s.from(1, 1.2))
	return s.Near(math.Ln2 * binades), s.OneOf(s.Small(), s.Between(-2, 2))
}

// from is uniform from low to low + width.
func (s Sampler) from(low, width float64) float64 { return low + float64(width*s.Float64()) }

func (s Sampler) besideCuts() (x, y float64) {
	return s.OneOf(s.Between(-4, 4), s.Between(0, s.f.MaxExponent()), s.Small()),
		s.OneOf(s.Signed(0), s.Signed(s.f.Float64(1)), s.Small())
}

// aroundBranchPoints is at any distance from ±1, in a direction that is often along an axis.
func (s Sampler) aroundBranchPoints() (x, y float64) {
	scale := -1 - s.IntN(s.f.Precision())
	return s.Signed(1 + s.OneOf(0, s.Between(scale, scale))), s.OneOf(s.Signed(0), s.Between(scale-1, scale+1), s.Small())
}

func (s Sampler) tiny() (x, y float64) {
	x = s.Small()
	return x, s.OneOf(s.Signed(x), s.Near(x), s.Small())
}

func (s Sampler) subnormal() (x, y float64) {
	draw := func() float64 { return s.Between(s.Lowest(), s.f.MinExponent()-1) }
	return draw(), s.OneOf(draw(), s.Anywhere())
}

func (s Sampler) whereSquaresLeaveTheRange() (x, y float64) {
	half := []int{s.f.MaxExponent(), s.f.MinExponent(), s.Lowest()}[s.IntN(3)] / 2
	return s.Between(half-1, half+1), s.OneOf(s.Between(half-1, half+1), s.Between(half-s.f.Precision(), half), s.Between(-2, 2))
}

// whereOnlyExpOverflows has e^x beyond the largest value, by so little that e^x·cos y or cosh x is often within it.
func (s Sampler) whereOnlyExpOverflows() (x, y float64) {
	limit := precise.Log(s.f.Float64(s.f.Max()))
	return s.Signed(limit + s.OneOf(0, s.from(0, math.Ln2/2), s.from(0, 2))), s.OneOf(s.Near(math.Pi/4), s.Near(math.Pi/2), s.Between(-2, 2))
}

func (s Sampler) hugeAngles() (x, y float64) {
	quarterTurns := math.Ceil(s.Between(0, s.f.Precision()))
	return s.OneOf(s.Near(math.Pi/2*quarterTurns), s.Between(4, s.f.MaxExponent())), s.OneOf(s.Signed(0), s.Between(-2, 2))
}

// WholeAndHalf has multiples of ½ and their neighbours, up to where every value is whole.
func (s Sampler) WholeAndHalf() (x, y float64) {
	draw := func() float64 {
		return math.Round(s.OneOf(s.Between(0, 4), s.Between(0, 8), s.Between(0, s.f.Precision()+1))) / 2
	}
	return s.OneOf(draw(), draw(), s.Near(draw())), s.OneOf(s.Signed(0), draw())
}

// ZeroOfLog1p is the circle |1 + z| = 1, on which the real part of log1p is zero.
func (s Sampler) ZeroOfLog1p() (x, y float64) {
	y = s.OneOf(s.Between(-3, -1), s.Small(), s.short())
	across := math.Sqrt(1 - float64(y*y))
	return s.OneOf(-y*y/(1+across), -y*y/(1+across), -1-across), y
}

// ZeroOfExpm1 is the curve e^x·cos y = 1, on which the real part of expm1 is zero.
func (s Sampler) ZeroOfExpm1() (x, y float64) {
	y = s.OneOf(s.Between(-3, 3), s.Between(0, s.f.MaxExponent()), s.Near(math.Pi/2*float64(s.IntN(99))), s.Small(), s.short())
	sin, cos := precise.Sincos(y)
	return precise.Log1p(sin*sin/(cos*cos)) / 2, y
}
