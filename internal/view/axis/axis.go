// Package axis labels the sides of maps and plots.
package axis

import (
	"math"
	"strconv"
	"strings"
)

// Axis labels one side of a map or a plot.
type Axis struct {
	Label string `json:"label"`
	Ticks []Tick `json:"ticks"`
}

// Tick is a mark on an axis. Its label is Text, followed by Power as a superscript.
type Tick struct {
	At    float64 `json:"at"` // from 0 at the left or bottom to 1 at the right or top
	Text  string  `json:"text"`
	Power string  `json:"power,omitempty"`
}

// mostTicks is the most gaps between ticks that an axis has.
const mostTicks = 6

// PowerTicks marks an axis of exponents.
func PowerTicks(low, high float64) []Tick {
	step := decimalStep(low, high)
	if step > 1 {
		step = math.Exp2(math.Ceil(math.Log2(leastStep(low, high))))
	}
	ticks := ticksEvery(step, low, high)
	for i := range ticks {
		ticks[i].Text, ticks[i].Power = "2", ticks[i].Text
	}
	return ticks
}

// LinearTicks marks an axis at round numbers.
func LinearTicks(low, high float64) []Tick { return ticksEvery(decimalStep(low, high), low, high) }

// leastStep divides first, because the difference of the ends can overflow.
func leastStep(low, high float64) float64 { return high/mostTicks - low/mostTicks }

// decimalStep returns 1, 2 or 5 times a power of ten.
func decimalStep(low, high float64) float64 {
	least := leastStep(low, high)
	decade := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*decade >= least {
			return factor * decade
		}
	}
	return 10 * decade
}

// ticksEvery marks the multiples of step. An axis narrower than float64 can divide has none.
func ticksEvery(step, low, high float64) []Tick {
	ticks := []Tick{}
	const slack, finest = 1e-9, 1e14
	largest := max(-low, high)
	if !(step > 0 && largest/step < finest) {
		return ticks
	}
	digits := max(int(math.Log10(largest/step))+2, 6)
	for n := math.Ceil(low/step - slack); n <= high/step+slack; n++ {
		text := strconv.FormatFloat(n*step+0, 'g', digits, 64)
		at := (n - low/step) / (high/step - low/step)
		ticks = append(ticks, Tick{At: min(max(at, 0), 1), Text: strings.ReplaceAll(text, "-", "−")})
	}
	return ticks
}
