package scene

import (
	"fmt"
	"slices"

	"github.com/argand/argand/internal/view/axis"
)

// ticked returns the layout of a complete scene, given its caption and the names of its axes.
func (s Scene) ticked(words Layout) Layout {
	v, home := s.Viewport, s.home()
	return Layout{
		Scene: s, Home: home, Caption: words.Caption,
		X: s.marked(words.X.Label, v.Left, v.Right), Y: s.marked(words.Y.Label, v.Bottom, v.Top),
	}
}

// marked labels one axis. Where a zoom has made its numbers too long, the label takes the digits that they share.
func (s Scene) marked(name string, low, high float64) axis.Axis {
	plain, offsets := axis.PowerTicks, powerOffsets
	switch s.View {
	case Plane:
		plain, offsets = axis.LinearTicks, axis.Offsets
	case Whole:
		plain, offsets = s.signedPowerTicks, s.signedPowerOffsets
	}
	ticks := plain(low, high)
	if s.Viewport == s.home() {
		return axis.Axis{Label: name, Ticks: ticks}
	}
	if spaced, ok := axis.Spaced(ticks); ok {
		return axis.Axis{Label: name, Ticks: spaced}
	}
	ticks, meaning := offsets(low, high)
	return axis.Axis{Label: name + " = " + meaning, Ticks: ticks}
}

func powerOffsets(low, high float64) ([]axis.Tick, string) {
	ticks, exponent := axis.Offsets(low, high)
	return ticks, "2^(" + exponent + ")"
}

func (s Scene) signedPowerOffsets(low, high float64) ([]axis.Tick, string) {
	const finestExponent = 1e-9 // a range of exponents that float64 still cuts into many pixels
	lowest, binades := s.binades()
	from, to := binades*low, binades*high
	switch {
	case !ascending(from, to):
		return []axis.Tick{}, "±∞"
	case from >= 0 && to-from > finestExponent:
		return powerOffsets(lowest+from, lowest+to)
	case to <= 0 && to-from > finestExponent:
		ticks, magnitude := powerOffsets(lowest-to, lowest-from)
		slices.Reverse(ticks)
		for i := range ticks {
			ticks[i].At = 1 - ticks[i].At
		}
		return ticks, "−" + magnitude
	}
	ticks, fromZero := axis.Offsets(from, to)
	sign := "±"
	if from >= 0 {
		sign = ""
	} else if to <= 0 {
		sign = "−"
	}
	return ticks, fmt.Sprintf("%s2^(|%s| − %g)", sign, fromZero, -lowest)
}

// signedPowerTicks marks a logarithmic axis. Each sign has the ticks of a whole axis of exponents, but for those that
// would crowd the zero between them.
func (s Scene) signedPowerTicks(low, high float64) []axis.Tick {
	lowest, binades := s.binades()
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
