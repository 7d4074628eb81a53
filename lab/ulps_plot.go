package lab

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

func binsOf(axis ulps.Axis) []UlpsBin {
	bins := make([]UlpsBin, axis.Bins())
	for i := range bins {
		low, high := axis.Bin(i)
		bins[i] = UlpsBin{numeral.Decimal(axis.Format, low), numeral.Decimal(axis.Format, high), axis.Position(low), 1}
		if i > 0 {
			bins[i-1].Right = bins[i].Left
		}
	}
	return bins
}

func argumentAxis(samples *ulps.Samples) Axis {
	axis, first := samples.Axis, samples.Params[0]
	labels := Axis{Label: first.Name, Ticks: []Tick{}}
	if first.Kind == subject.Complex {
		labels.Label = "Re " + first.Name
	}
	f := axis.Format
	low, high := f.Float64(axis.Low), f.Float64(axis.High)
	if axis.Linear {
		labels.Ticks = linearTicks(low, high)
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

// scale sets the axis of errors and each point's height on it. The axis is linear while the errors are small.
func (p *UlpsPart) scale() {
	const mostLinear, ceiling = 8, 0x1p64
	top := 1.0
	for _, point := range p.Points {
		top = max(top, math.Ceil(min(float64(point.Error), ceiling)))
	}
	p.Y = Axis{"error in " + p.Unit + "s", linearTicks(0, top)}
	height := func(x float64) float64 { return x / top }
	if top > mostLinear {
		const least = -2 // so that a correctly rounded result still shows
		most := math.Ceil(math.Log2(top))
		p.Y.Ticks = powerTicks(least, most)
		height = func(x float64) float64 { return (math.Log2(x) - least) / (most - least) }
	}
	for i, point := range p.Points {
		p.Points[i].Height = max(0, min(height(float64(point.Error)), 1))
	}
}
