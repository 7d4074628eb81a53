package axis

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/study/ulps"
	"github.com/argand/argand/internal/subject"
)

// Bin is a stretch of the first argument, or of its real part.
type Bin struct {
	Low   string  `json:"low"`
	High  string  `json:"high"`
	Left  float64 `json:"left"` // from 0 to 1 along X
	Right float64 `json:"right"`
}

// Bins places the bins of a measurement along the axis of its argument.
func Bins(axis ulps.Axis) []Bin {
	bins := make([]Bin, axis.Bins())
	for i := range bins {
		low, high := axis.Bin(i)
		bins[i] = Bin{numeral.Decimal(axis.Format, low), numeral.Decimal(axis.Format, high), axis.Position(low), 1}
		if i > 0 {
			bins[i-1].Right = bins[i].Left
		}
	}
	return bins
}

// OfArgument labels the axis of a measurement's first argument.
func OfArgument(samples *ulps.Samples) Axis {
	axis, first := samples.Axis, samples.Params[0]
	labels := Axis{Label: first.Name, Ticks: []Tick{}}
	if first.Kind == subject.Complex {
		labels.Label = "Re " + first.Name
	}
	f := axis.Format
	low, high := f.Float64(axis.Low), f.Float64(axis.High)
	if axis.Linear {
		labels.Ticks = LinearTicks(low, high)
		return labels
	}

	// Ticks are offered roundest first, and taken where there is room.
	const room = 0.07
	offer := func(value float64, text, power string) {
		if value < low || value > high {
			return
		}
		at := axis.Position(f.FromFloat64(value))
		if !slices.ContainsFunc(labels.Ticks, func(t Tick) bool { return math.Abs(t.At-at) < room }) {
			labels.Ticks = append(labels.Ticks, Tick{at, text, power})
		}
	}
	offerPower := func(exponent int) {
		text, power := "2", strings.ReplaceAll(strconv.Itoa(exponent), "-", "−")
		if exponent == 0 {
			text, power = "1", ""
		}
		offer(math.Ldexp(1, exponent), text, power)
		offer(-math.Ldexp(1, exponent), "−"+text, power)
	}
	offer(0, "0", "")
	for _, exponent := range []int{0, 4, -4, 16, -16, 64, -64, 256, -256, 2, -2, 8, -8} {
		offerPower(exponent)
	}
	for step := 256; step >= 1 && len(labels.Ticks) < 3; step /= 2 {
		for exponent := -1024; exponent < 1024; exponent += step {
			offerPower(exponent)
		}
	}
	slices.SortFunc(labels.Ticks, func(t, u Tick) int { return cmp.Compare(t.At, u.At) })
	return labels
}

// OfErrors returns the axis for errors up to worst, and where on it an error lies. It is linear while the errors are small.
func OfErrors(unit string, worst float64) (_ Axis, height func(float64) float64) {
	const mostLinear, ceiling = 8, 0x1p64
	label, top := "error in "+unit+"s", max(1, math.Ceil(min(worst, ceiling)))
	if top <= mostLinear {
		return Axis{label, LinearTicks(0, top)}, func(x float64) float64 { return max(0, min(x/top, 1)) }
	}
	const least = -2 // so that a correctly rounded result still shows
	most := math.Ceil(math.Log2(top))
	return Axis{label, PowerTicks(least, most)}, func(x float64) float64 { return max(0, min((math.Log2(x)-least)/(most-least), 1)) }
}
