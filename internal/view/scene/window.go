package scene

import (
	"slices"

	"github.com/argand/argand/core/fp"
)

// Window is a rectangle of the complex plane, cut into pixels as a Scene is. A pixel stands for its centre, rounded to
// the format.
type Window struct {
	Format   fp.Format `json:"format"`
	Viewport Viewport  `json:"viewport,omitzero"`
	Width    int       `json:"width,omitempty"`
	Height   int       `json:"height,omitempty"`
}

// Layout checks a window and labels its axes. The result's Scene has the window's format, viewport and size.
func (w Window) Layout() (Layout, error) {
	s, err := Scene{Format: w.Format, View: Plane, Viewport: w.Viewport, Width: w.Width, Height: w.Height, Centres: true}.framed()
	if err != nil {
		return Layout{}, err
	}
	var layout Layout
	layout.X.Label, layout.Y.Label = "real part of z", "imaginary part of z"
	return s.ticked(layout), nil
}

func (w Window) centres(s Scene) (across, up []uint64) {
	along := func(from, to float64, pixels int) []uint64 {
		values := make([]uint64, pixels)
		for i := range values {
			values[i] = s.Format.FromFloat64(s.valueAt(from, to, (float64(i)+0.5)/float64(pixels)))
		}
		return values
	}
	return along(s.Viewport.Left, s.Viewport.Right, s.Width), along(s.Viewport.Top, s.Viewport.Bottom, s.Height)
}

// Points returns the columns re and im of every pixel, row by row.
func (w Window) Points(s Scene) [][]uint64 {
	across, up := w.centres(s)
	im := make([]uint64, s.Width*s.Height)
	for i := range im {
		im[i] = up[i/s.Width]
	}
	return [][]uint64{slices.Repeat(across, s.Height), im}
}
