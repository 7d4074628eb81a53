package scene

import (
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/view/axis"
)

// labelWidth is that of the page's labels in Arial at 11 px, from the font's advances.
func labelWidth(tick axis.Tick) (width float64) {
	for size, text := range map[float64]string{11: tick.Text, 0.85 * 11: tick.Power} {
		for _, r := range text {
			switch r {
			case '.':
				width += 0.278 * size
			case '−', '+':
				width += 0.584 * size
			default:
				width += 0.556 * size
			}
		}
	}
	return width
}

var offsetLabel = regexp.MustCompile(` = (?:([−±]?)(2\^\())?(\|)?(?:(\S+) \+ )?tick(?: × ([^|)]+))?`)

// read returns the coordinate that a reader takes a tick for, in exact arithmetic.
func read(t *testing.T, s Scene, label string, tick axis.Tick) *big.Rat {
	number := func(text, otherwise string) *big.Rat {
		if text == "" {
			text = otherwise
		}
		x, ok := new(big.Rat).SetString(strings.ReplaceAll(text, "−", "-"))
		if !ok {
			t.Fatalf("%q is no number, in %q", text, label)
		}
		return x
	}
	x, negative, fromZero := number(tick.Power, tick.Text), tick.Text == "−2", tick.Power == ""
	if m := offsetLabel.FindStringSubmatch(label); m != nil {
		x.Add(number(m[4], "0"), x.Mul(x, number(m[5], "1")))
		negative, fromZero = m[1] == "−", m[3] != ""
	}
	if s.View != Whole {
		return x
	}
	lowest, binades := s.binades()
	if !fromZero {
		if x.Sub(x, new(big.Rat).SetFloat64(lowest)); negative {
			x.Neg(x)
		}
	}
	return x.Quo(x, new(big.Rat).SetFloat64(binades))
}

func TestZoomedLabelsAreApartAndTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 6000 {
		s := Scene{
			Format: []fp.Format{fp.E4M3, fp.F16, fp.F32, fp.F64}[random.IntN(4)],
			View:   []View{Plane, Parts, Magnitudes, Whole}[random.IntN(4)],
		}
		home := s.home()
		width := (home.Right - home.Left) * math.Exp2(-48*math.Pow(random.Float64(), 2))
		low := home.Left + random.Float64()*(home.Right-home.Left-width)
		if s.View == Plane || s.View == Whole {
			// The plane can be left far behind, and around zero a zoom goes on to the subnormals.
			scale := []float64{1, math.Exp2(-1020 * random.Float64()), math.Exp2(1020 * random.Float64())}[random.IntN(3)]
			if s.View == Whole {
				scale = min(scale, 1)
			}
			if random.IntN(4) == 0 {
				low = -width * random.Float64()
			}
			low, width = low*scale, width*scale
		}
		high := low + width
		if high-low <= 64*0x1p-52*max(-low, high) {
			continue // the page zooms no deeper
		}
		s.Viewport = Viewport{low, high, low, high}
		layout, err := s.Layout()
		if s.View == Plane && random.IntN(2) == 0 {
			layout, err = Window{Format: s.Format, Viewport: s.Viewport}.Layout()
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, a := range []axis.Axis{layout.X, layout.Y} {
			if len(a.Ticks) < 2 {
				t.Fatalf("%+v: too few ticks in %+v", s, a)
			}
			for i, tick := range a.Ticks {
				if labelWidth(tick) > 35 {
					t.Fatalf("%+v: %+v is wider than the margin", s, tick)
				}
				if before := a.Ticks[max(i-1, 0)]; i > 0 && 150*(tick.At-before.At) < max(11, (labelWidth(tick)+labelWidth(before))/2+2) {
					t.Fatalf("%+v: labels collide in %+v", s, a)
				}
				x := read(t, s, a.Label, tick)
				at, _ := x.Quo(x.Sub(x, new(big.Rat).SetFloat64(low)), new(big.Rat).SetFloat64(high-low)).Float64()
				if math.Abs(at-tick.At) > 1.0/100 {
					t.Fatalf("%+v: in %q, %+v belongs at %v", s, a.Label, tick, at)
				}
			}
		}
	}
}
