package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/view/axis"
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

// Layout checks a window and labels its axes. The result's Scene has the window's format, viewport and size.
func (w Window) Layout() (Layout, error) {
	home := Scene{View: Plane}.home()
	if w.Logarithmic {
		home = Viewport{-1, 1, -1, 1}
	}
	layout, err := Scene{Format: w.Format, View: Plane, Viewport: cmp.Or(w.Viewport, home), Width: w.Width, Height: w.Height}.Layout()
	if err != nil {
		return layout, err
	}
	layout.Home, layout.X.Label, layout.Y.Label = home, "x, the real part of z", "y, the imaginary part"
	layout.Caption = "Each pixel is one z = x + yi."
	if v := layout.Scene.Viewport; w.Logarithmic {
		layout.X.Ticks, layout.Y.Ticks = w.signedPowerTicks(v.Left, v.Right), w.signedPowerTicks(v.Bottom, v.Top)
		layout.Caption += " The axes are logarithmic, and span the whole format."
	}
	return layout, nil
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

// Binades returns the exponent of the smallest subnormal, and the number of binades from there up.
func (w Window) Binades() (lowest, count float64) {
	parts := Scene{Format: w.Format, View: Parts}.home()
	return parts.Left, parts.Right - parts.Left
}

func (w Window) centres(s Scene) (across, up []uint64) {
	lowest, binades := w.Binades()
	largest := w.Format.Float64(w.Format.Max())
	along := func(from, to float64, pixels int) []uint64 {
		values := make([]uint64, pixels)
		for i := range values {
			t := (float64(i) + 0.5) / float64(pixels)
			value := float64(from*(1-t)) + float64(to*t)
			if w.Logarithmic {
				value = math.Copysign(min(math.Exp2(lowest+float64(binades*math.Abs(value))), largest), value)
			}
			values[i] = w.Format.FromFloat64(value)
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

// signedPowerTicks marks a logarithmic axis. Each sign has the ticks of a whole axis of exponents, but for those that
// would crowd the zero between them.
func (w Window) signedPowerTicks(low, high float64) []axis.Tick {
	lowest, binades := w.Binades()
	positive := func(low, high float64) []axis.Tick {
		return slices.DeleteFunc(axis.PowerTicks(lowest+binades*low, lowest+binades*high), func(tick axis.Tick) bool {
			const crowded, slack = 1.0 / 8, 1e-9
			place := low + tick.At*(high-low)
			return place < crowded*(high-low) || place > 1+slack
		})
	}
	ticks := []axis.Tick{}
	for _, tick := range slices.Backward(positive(-high, -low)) {
		ticks = append(ticks, axis.Tick{At: 1 - tick.At, Text: "−2", Power: tick.Power})
	}
	if low <= 0 && high >= 0 {
		ticks = append(ticks, axis.Tick{At: low / (low - high), Text: "0"})
	}
	return append(ticks, positive(low, high)...)
}
