// Package scene says which numbers the pixels of a map or a picture stand for, and labels what surrounds it.
package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/division"
	"github.com/argand/argand/internal/view/axis"
)

// View is a two-dimensional family of operands.
type View string

// The views.
const (
	// Magnitudes has log₂ of the divisor's larger part across and of the dividend's up; each pixel draws its phases.
	Magnitudes View = "magnitudes"
	// Plane is the complex plane of one operand, with the other fixed.
	Plane View = "plane"
	// Parts has log₂ of one operand's real part across and of its imaginary part up, with the other fixed.
	Parts View = "parts"
	// Whole is the plane on logarithmic axes, which run from −1 to 1 and give each binade, of either sign, the same room.
	Whole View = "whole"
)

// Viewport is a rectangle in a view's own coordinates, which are linear across the picture.
type Viewport struct {
	Left   float64 `json:"left"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
	Top    float64 `json:"top"`
}

// Scene says which operands each pixel of a map stands for. Zero fields take their defaults. A pixel is one sample,
// drawn from the values that it covers. A side may have 4096 pixels, and a scene 2048 × 2048.
type Scene struct {
	Format fp.Format `json:"format"`
	View   View      `json:"view,omitempty"`
	// Vary is "divisor" or "dividend", and Fixed the other operand, a complex literal; neither goes with Magnitudes. For another
	// subject Vary names one complex variable or any two, as in "x,y", and Fixed gives the rest, as in "a=1,c=2+3i".
	Vary     string   `json:"vary,omitempty"`
	Fixed    string   `json:"fixed,omitempty"`
	Viewport Viewport `json:"viewport,omitzero"`
	Width    int      `json:"width,omitempty"`
	Height   int      `json:"height,omitempty"`
	Seed     uint64   `json:"seed,string,omitempty"`
	// Centres takes the centre of each pixel, in place of a random sample.
	Centres bool `json:"centres,omitempty"`
}

const (
	defaultSide = 512
	maxSide     = 4096
	maxPixels   = 2048 * 2048
)

const (
	dividendRole = "dividend"
	divisorRole  = "divisor"
)

// Layout is what surrounds a map. It takes no time to make, so a page can ask for it while the user drags.
type Layout struct {
	Scene   Scene     `json:"scene" ts:"Scene & Required<Pick<Scene, 'viewport' | 'width' | 'height'>>"` // with its defaults filled in
	Home    Viewport  `json:"home"`                                                                      // the default viewport
	Caption string    `json:"caption"`
	X       axis.Axis `json:"x"`
	Y       axis.Axis `json:"y"`
}

// Layout checks a scene, fills in its defaults and labels its axes.
func (s Scene) Layout() (Layout, error) {
	s, _, err := s.complete()
	if err != nil {
		return Layout{}, err
	}
	layout, re, im := Layout{}, "c", "d"
	if s.Vary == dividendRole {
		re, im = "a", "b"
	}
	layout.X.Label = fmt.Sprintf("%s, the %s's real part", re, s.Vary)
	layout.Y.Label = fmt.Sprintf("%s, the %s's imaginary part", im, s.Vary)
	layout.Caption = fmt.Sprintf("(%s) / (c+di) in %v.", s.Fixed, s.Format)
	switch {
	case s.View == Magnitudes:
		layout.X.Label, layout.Y.Label = "magnitude of the divisor", "magnitude of the dividend"
		layout.Caption = fmt.Sprintf("Each pixel is one division in %v, with random phases. Half of the operands lie close to an axis.", s.Format)
	case s.Vary == dividendRole:
		layout.Caption = fmt.Sprintf("(a+bi) / (%s) in %v.", s.Fixed, s.Format)
	}
	return s.ticked(layout), nil
}

// Index returns the number of the pixel in column x and row y of a complete scene, counted from the top left.
func (s Scene) Index(x, y int) (int, error) {
	if x < 0 || x >= s.Width || y < 0 || y >= s.Height {
		return 0, fmt.Errorf("the pixel %d,%d is outside the map, which runs from 0,0 to %d,%d", x, y, s.Width-1, s.Height-1)
	}
	return y*s.Width + x, nil
}

// Pixel returns the encodings a, b, c, d of the pixel in column x and row y, counted from the top left.
func (s Scene) Pixel(x, y int) (operands [4]uint64, err error) {
	canvas, err := s.Canvas()
	if err != nil {
		return operands, err
	}
	pixel, err := Scene{Width: len(canvas.Columns), Height: len(canvas.Rows)}.Index(x, y)
	return canvas.At(pixel), err
}

// framed returns a scene that has a view, with its default size and viewport.
func (s Scene) framed() (Scene, error) {
	if err := numeral.CheckFormat(s.Format); err != nil {
		return s, err
	}
	if !slices.Contains([]View{Magnitudes, Plane, Parts, Whole}, s.View) {
		return s, fmt.Errorf("unknown view %.40q; choose magnitudes, plane, parts or whole", s.View)
	}
	s.Width, s.Height = cmp.Or(s.Width, defaultSide), cmp.Or(s.Height, defaultSide)
	if min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > maxSide || s.Width*s.Height > maxPixels {
		return s, fmt.Errorf("a map cannot be %d × %d pixels; a side may have 1 to %d, and the whole as many as 2048 × 2048", s.Width, s.Height, maxSide)
	}
	s.Viewport = cmp.Or(s.Viewport, s.home())
	if v := s.Viewport; !ascending(v.Left, v.Right) || !ascending(v.Bottom, v.Top) {
		return s, fmt.Errorf("the viewport runs from %g to %g across and from %g to %g up; each pair must be finite and ascend", v.Left, v.Right, v.Bottom, v.Top)
	}
	return s, nil
}

// complete returns a scene of division with its defaults, and its fixed operand.
func (s Scene) complete() (_ Scene, fixed [2]uint64, err error) {
	s.View = cmp.Or(s.View, Magnitudes)
	if s, err = s.framed(); err != nil || s.View == Magnitudes {
		s.Vary, s.Fixed = "", ""
		return s, fixed, err
	}
	s.Vary = cmp.Or(s.Vary, divisorRole)
	if s.Vary != divisorRole && s.Vary != dividendRole {
		return s, fixed, fmt.Errorf("cannot vary %.40q; choose divisor or dividend", s.Vary)
	}
	fixed, err = numeral.ParseWithin(s.Format, "fixed operand", cmp.Or(s.Fixed, s.defaultFixed()))
	s.Fixed = numeral.Complex(s.Format, fixed[0], fixed[1])
	return s, fixed, err
}

func ascending(low, high float64) bool {
	return -math.MaxFloat64 <= low && low < high && high <= math.MaxFloat64
}

// home returns the default viewport: on logarithmic axes, from the smallest subnormal to the largest value.
func (s Scene) home() Viewport {
	switch s.View {
	case Plane:
		return Viewport{-2, 2, -2, 2}
	case Whole:
		return Viewport{-1, 1, -1, 1}
	}
	low, count := s.binades()
	return Viewport{low, low + count, low, low + count}
}

// binades returns the exponent of the smallest subnormal, and the number of binades from there up.
func (s Scene) binades() (lowest, count float64) {
	lowest = float64(s.Format.Exponent(1))
	return lowest, float64(s.Format.MaxExponent()+1) - lowest
}

// Octaves returns how often a value's modulus should double in one band of its shading. On logarithmic axes, bands of one
// doubling would be narrower than a pixel, until the view is close.
func (s Scene) Octaves() float64 {
	_, binades := s.binades()
	switch width := s.Viewport.Right - s.Viewport.Left; s.View {
	case Plane:
		return 1
	case Whole:
		return math.Ceil(binades * min(width, 2) / 24)
	default:
		return math.Ceil(min(width, binades) / 24)
	}
}

// defaultFixed has long significands, so that operations round. For Parts it is lopsided, as the operands are on which
// Smith's method fails: a dividend that spans most of the range, or a divisor whose ratio of parts underflows.
func (s Scene) defaultFixed() string {
	if s.View == Plane {
		return "1.1+0.7i"
	}
	decades := s.Format.MaxExponent() / 4
	if s.Vary == dividendRole {
		return fmt.Sprintf("1.1e%d+7e-%di", decades/2, decades+1)
	}
	return fmt.Sprintf("1.1e%d+7e-%di", decades, decades+1)
}

// Canvas returns the scene as a study takes it.
func (s Scene) Canvas() (*division.Canvas, error) {
	s, fixed, err := s.complete()
	if err != nil {
		return nil, err
	}
	meanings := map[string]uint32{"": study.BothMagnitudes, divisorRole: study.DivisorParts, dividendRole: study.DividendParts}
	return s.canvas(meanings[s.Vary], fixed), nil
}

func (s Scene) canvas(meaning uint32, fixed [2]uint64) *division.Canvas {
	return &division.Canvas{
		Format: s.Format, Meaning: meaning, Key: study.Scramble(s.Seed), Fixed: fixed,
		Columns: s.runs(s.Viewport.Left, s.Viewport.Right, s.Width),
		Rows:    s.runs(s.Viewport.Top, s.Viewport.Bottom, s.Height),
	}
}

// valueAt returns the number at a fraction of the way along an axis.
func (s Scene) valueAt(from, to, t float64) float64 {
	value, largest := float64(from*(1-t))+float64(to*t), s.Format.Float64(s.Format.Max())
	switch lowest, binades := s.binades(); {
	case s.View == Plane:
	case s.View == Whole:
		value = math.Copysign(min(math.Exp2(lowest+float64(binades*math.Abs(value))), largest), value)
	case value <= lowest+binades:
		// The end of the top binade would round to an infinity, and edge the home viewport with special operands.
		value = min(math.Exp2(value), largest)
	default:
		value = math.Inf(1)
	}
	return value
}

// ordinalOf returns the soft.Ordinal of a number, once rounded. An overflow may have no sign, and must still lie on its own side.
func (s Scene) ordinalOf(value float64) uint64 {
	f := soft.Format(s.Format)
	magnitude := s.Format.FromFloat64(math.Abs(value))
	if value < 0 {
		return soft.SignMask[uint64](f) - magnitude
	}
	return soft.SignMask[uint64](f) + magnitude
}

// runs cuts an axis into pixels, and returns the values that each covers: the ordinal of the first, and their number.
func (s Scene) runs(from, to float64, pixels int) [][2]uint64 {
	at := func(place float64) uint64 { return s.ordinalOf(s.valueAt(from, to, place/float64(pixels))) }
	runs := make([][2]uint64, pixels)
	for i := range runs {
		before, after := at(float64(i)), at(float64(i+1))
		if runs[i] = [2]uint64{min(before, after), max(before, after) - min(before, after)}; s.Centres {
			runs[i] = [2]uint64{at(float64(i) + 0.5), 0}
		}
	}
	return runs
}
