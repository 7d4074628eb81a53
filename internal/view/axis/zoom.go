package axis

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The smallest panel of the page, and its labels, in pixels. What fits there fits on any larger panel.
const (
	smallestSide = 150
	widestLabel  = 34
	labelGap     = 3
)

func (t Tick) width() float64 {
	const letter, raised = 6.2, 0.85
	letters := func(text string) float64 {
		return float64(utf8.RuneCountInString(text)) - float64(strings.Count(text, "."))/2
	}
	return letter * (letters(t.Text) + raised*letters(t.Power))
}

// Spaced returns every tick, or every second or third, so that their labels are clear of each other on the smallest
// panel. It reports false if a label is too long for that panel's margin, or fewer than two are left.
func Spaced(ticks []Tick) ([]Tick, bool) {
	if len(ticks) < 2 || slices.ContainsFunc(ticks, func(t Tick) bool { return t.width() > widestLabel }) {
		return nil, false
	}
	roundest := slices.Index(ticks, slices.MinFunc(ticks, func(t, u Tick) int { return cmp.Compare(t.width(), u.width()) }))
	for stride := 1; ; stride++ {
		var kept []Tick
		for i := roundest % stride; i < len(ticks); i += stride {
			kept = append(kept, ticks[i])
		}
		if !collide(kept) {
			return kept, len(kept) >= 2
		}
	}
}

func collide(ticks []Tick) bool {
	for i := 1; i < len(ticks); i++ {
		if t, u := ticks[i-1], ticks[i]; (u.At-t.At)*smallestSide < (t.width()+u.width())/2+labelGap {
			return true
		}
	}
	return false
}

// Offsets marks an axis, however narrow, with whole numbers of one or two digits, and says what a tick stands for:
// "1.2345 + tick × 1e−9".
func Offsets(low, high float64) (ticks []Tick, meaning string) {
	significand, power, _ := strings.Cut(strconv.FormatFloat(min(high-low, math.MaxFloat64), 'e', 3, 64), "e")
	exponent, _ := strconv.Atoi(power)
	if significand <= "3.000" {
		exponent--
	}
	origin, unit := roundestBetween(low, high), "1e"+strconv.Itoa(exponent)
	// The origin is a decimal, and its distance from the nearest float64 can be many pixels.
	inUnits := func(x float64) float64 {
		from, _ := new(big.Rat).SetString(origin)
		by, _ := new(big.Rat).SetString(unit)
		exact := new(big.Rat).SetFloat64(x)
		units, _ := exact.Quo(exact.Sub(exact, from), by).Float64()
		return units
	}
	meaning = "tick"
	if exponent != 0 {
		meaning += " × " + unit
	}
	if origin != "0" {
		meaning = origin + " + " + meaning
	}
	ticks, _ = Spaced(LinearTicks(inUnits(low), inUnits(high)))
	return ticks, strings.ReplaceAll(meaning, "-", "−")
}

// roundestBetween returns the decimal with the fewest digits from low to high.
func roundestBetween(low, high float64) string {
	if low <= 0 && high >= 0 {
		return "0"
	}
	for digits := 1; ; digits++ {
		x, err := strconv.ParseFloat(strconv.FormatFloat(low+(high-low)/2, 'g', digits, 64), 64)
		if err == nil && low <= x && x <= high {
			return strconv.FormatFloat(x, 'g', -1, 64)
		}
	}
}
