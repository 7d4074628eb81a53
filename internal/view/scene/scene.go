// Package scene says which numbers the pixels of a map or a picture stand for, and labels what surrounds it.
package scene

import (
	"cmp"
	"fmt"
	"math"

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
	Format   fp.Format `json:"format"`
	View     View      `json:"view,omitempty"`
	Vary     string    `json:"vary,omitempty"`  // in Plane and Parts: "divisor" or "dividend"
	Fixed    string    `json:"fixed,omitempty"` // in Plane and Parts: the other operand, a complex literal
	Viewport Viewport  `json:"viewport,omitzero"`
	Width    int       `json:"width,omitempty"`
	Height   int       `json:"height,omitempty"`
	Seed     uint64    `json:"seed,string,omitempty"`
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
	layout := Layout{Scene: s, Home: s.home()}
	ticks, re, im := axis.PowerTicks, "c", "d"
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
	if s.View == Plane {
		ticks = axis.LinearTicks
	}
	layout.X.Ticks, layout.Y.Ticks = ticks(s.Viewport.Left, s.Viewport.Right), ticks(s.Viewport.Bottom, s.Viewport.Top)
	return layout, nil
}

// Pixel returns the encodings a, b, c, d of the pixel in column x and row y, counted from the top left.
func (s Scene) Pixel(x, y int) (operands [4]uint64, err error) {
	canvas, err := s.Canvas()
	if err != nil {
		return operands, err
	}
	width, height := len(canvas.Columns), len(canvas.Rows)
	if x < 0 || x >= width || y < 0 || y >= height {
		return operands, fmt.Errorf("the pixel %d,%d is outside the map, which runs from 0,0 to %d,%d", x, y, width-1, height-1)
	}
	return canvas.At(y*width + x), nil
}

// complete returns the scene with its defaults, and its fixed operand.
func (s Scene) complete() (_ Scene, fixed [2]uint64, err error) {
	if err := numeral.CheckFormat(s.Format); err != nil {
		return s, fixed, err
	}
	s.View, s.Width, s.Height = cmp.Or(s.View, Magnitudes), cmp.Or(s.Width, defaultSide), cmp.Or(s.Height, defaultSide)
	if min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > maxSide || s.Width*s.Height > maxPixels {
		return s, fixed, fmt.Errorf("a map cannot be %d × %d pixels; a side may have 1 to %d, and the whole as many as 2048 × 2048", s.Width, s.Height, maxSide)
	}
	s.Viewport = cmp.Or(s.Viewport, s.home())
	if v := s.Viewport; !ascending(v.Left, v.Right) || !ascending(v.Bottom, v.Top) {
		return s, fixed, fmt.Errorf("the viewport runs from %g to %g across and from %g to %g up; each pair must be finite and ascend", v.Left, v.Right, v.Bottom, v.Top)
	}
	switch s.View {
	case Magnitudes:
		s.Vary, s.Fixed = "", ""
		return s, fixed, nil
	case Plane, Parts:
		s.Vary = cmp.Or(s.Vary, divisorRole)
		if s.Vary != divisorRole && s.Vary != dividendRole {
			return s, fixed, fmt.Errorf("cannot vary %.40q; choose divisor or dividend", s.Vary)
		}
		fixed, err := numeral.ParseWithin(s.Format, "fixed operand", cmp.Or(s.Fixed, s.defaultFixed()))
		s.Fixed = numeral.Complex(s.Format, fixed[0], fixed[1])
		return s, fixed, err
	}
	return s, fixed, fmt.Errorf("unknown view %.40q; choose magnitudes, plane or parts", s.View)
}

func ascending(low, high float64) bool {
	return -math.MaxFloat64 <= low && low < high && high <= math.MaxFloat64
}

// home returns the default viewport: on logarithmic axes, from the smallest subnormal to the largest value.
func (s Scene) home() Viewport {
	if s.View == Plane {
		return Viewport{-2, 2, -2, 2}
	}
	low, high := float64(s.Format.Exponent(1)), float64(s.Format.MaxExponent()+1)
	return Viewport{low, high, low, high}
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
	return &division.Canvas{
		Format: s.Format, Meaning: meanings[s.Vary], Key: study.Scramble(s.Seed), Fixed: fixed,
		Columns: s.runs(s.Viewport.Left, s.Viewport.Right, s.Width),
		Rows:    s.runs(s.Viewport.Top, s.Viewport.Bottom, s.Height),
	}, nil
}

// runs cuts an axis into pixels, and returns the values that each covers: the ordinal of the first, and their number.
func (s Scene) runs(from, to float64, pixels int) [][2]uint64 {
	edge := func(i int) uint64 {
		t := float64(i) / float64(pixels)
		value := float64(from*(1-t)) + float64(to*t)
		switch {
		case s.View == Plane:
		case value <= float64(s.Format.MaxExponent()+1):
			// The end of the top binade would round to an infinity, and edge the home viewport with special operands.
			value = min(math.Exp2(value), s.Format.Float64(s.Format.Max()))
		default:
			value = math.Inf(1)
		}
		return soft.Ordinal(soft.Format(s.Format), s.Format.FromFloat64(value))
	}
	runs := make([][2]uint64, pixels)
	for i := range runs {
		before, after := edge(i), edge(i+1)
		runs[i] = [2]uint64{min(before, after), max(before, after) - min(before, after)}
	}
	return runs
}
