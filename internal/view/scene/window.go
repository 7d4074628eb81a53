package scene

import (
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
)

// Window is a rectangle of the complex plane, cut into pixels as a Scene is. A pixel stands for its centre, rounded to
// the format.
type Window struct {
	Format fp.Format `json:"format"`
	// Logarithmic axes run from −1 to 1, and give each binade of the format, of either sign, the same room.
	Logarithmic bool     `json:"logarithmic,omitempty"`
	Viewport    Viewport `json:"viewport,omitzero"`
	Width       int      `json:"width,omitempty"`
	Height      int      `json:"height,omitempty"`
}

// Scene returns the window as the scene of a complex variable.
func (w Window) Scene() Scene {
	s := Scene{Format: w.Format, View: Plane, Viewport: w.Viewport, Width: w.Width, Height: w.Height, Centres: true}
	if w.Logarithmic {
		s.View = Whole
	}
	return s
}

// Layout checks a window and labels its axes. The result's Scene has the window's format, viewport and size.
func (w Window) Layout() (Layout, error) {
	s, err := w.Scene().framed()
	if err != nil {
		return Layout{}, err
	}
	var layout Layout
	layout.X.Label, layout.Y.Label = "x, the real part of z", "y, the imaginary part"
	layout.Caption = "Each pixel is one z = x + yi."
	if w.Logarithmic {
		layout.Caption += " The axes are logarithmic, and span the whole format."
	}
	return s.ticked(layout), nil
}

// Pixel returns the encodings of the pixel in column x and row y, counted from the top left.
func (w Window) Pixel(x, y int) (z [2]uint64, err error) {
	layout, err := w.Layout()
	if err != nil {
		return z, err
	}
	across, up := w.centres(layout.Scene)
	if x < 0 || x >= len(across) || y < 0 || y >= len(up) {
		return z, fmt.Errorf("the pixel %d,%d is outside the picture, which runs from 0,0 to %d,%d", x, y, len(across)-1, len(up)-1)
	}
	return [2]uint64{across[x], up[y]}, nil
}

func (w Window) centres(s Scene) (across, up []uint64) {
	along := func(from, to float64, pixels int) []uint64 {
		values := make([]uint64, pixels)
		for i := range values {
			values[i] = s.valueAt(from, to, (float64(i)+0.5)/float64(pixels))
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
