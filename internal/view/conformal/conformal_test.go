package conformal_test

import (
	"math"
	"math/cmplx"
	"strconv"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/view/axis"
	"github.com/argand/argand/internal/view/conformal"
	"github.com/argand/argand/lab"
)

type region = map[string]string

func draw(t *testing.T, f fp.Format, lines conformal.Lines, text string, also ...string) *conformal.Drawing {
	t.Helper()
	drawing, err := lab.New(nil).Image(t.Context(), lab.ImageRequest{Subject: lab.Subject{Text: text, Also: also}, Format: f, Vary: "z", Lines: lines}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return drawing
}

// read finds a coordinate as a reader does, from the ticks.
func read(a axis.Axis, at float64) float64 {
	value := func(tick axis.Tick) float64 {
		x, _ := strconv.ParseFloat(strings.ReplaceAll(tick.Text, "−", "-"), 64)
		return x
	}
	first, last := a.Ticks[0], a.Ticks[len(a.Ticks)-1]
	return value(first) + (at-first.At)/(last.At-first.At)*(value(last)-value(first))
}

func paths(p conformal.Plane, stroke int) (all [][]complex128) {
	for _, path := range p.Strokes[stroke].Paths {
		var points []complex128
		for i := 0; i < len(path); i += 2 {
			points = append(points, complex(read(p.X, path[i]), read(p.Y, path[i+1])))
		}
		all = append(all, points)
	}
	return all
}

func every(t *testing.T, what string, p conformal.Plane, stroke int, holds func(complex128) bool) {
	t.Helper()
	all := paths(p, stroke)
	if len(all) == 0 {
		t.Errorf("%s: %s has no lines", what, p.Name)
	}
	for _, path := range all {
		for _, w := range path {
			if !holds(w) {
				t.Errorf("%s: %s has the point %v", what, p.Name, w)
				return
			}
		}
	}
}

func near(x, y float64) bool { return math.Abs(x-y) < 2e-3 }

const plusZero, minusZero = 2, 3

func TestJoukowskisMapTakesACircleToAnEllipse(t *testing.T) {
	d := draw(t, fp.F32, conformal.Lines{Grid: "curves", Curves: []string{"2*exp(i*t)"}}, "z + 1/z")
	every(t, "the circle", d.Source, 0, func(z complex128) bool { return near(cmplx.Abs(z), 2) })
	for _, p := range []conformal.Plane{d.True, d.Images[0]} {
		every(t, "the ellipse", p, 0, func(w complex128) bool { return near(math.Hypot(real(w)/2.5, imag(w)/1.5), 1) })
		if all := paths(p, 0); len(all) != 1 || p.Breaks+p.Astray != 0 || all[0][0] != all[0][len(all[0])-1] {
			t.Errorf("%s has %d paths, %d breaks and %d points astray; want one closed path", p.Name, len(all), p.Breaks, p.Astray)
		}
	}
}

func TestTheLogarithmStraightensAPolarGrid(t *testing.T) {
	d := draw(t, fp.F32, conformal.Lines{Grid: "polar", Region: region{"r": "1:4"}}, "clog")
	for _, p := range append(d.Images, d.True) {
		every(t, "circles", p, 0, func(w complex128) bool { return near(math.Remainder(math.Exp(real(w)), 0.5)/4, 0) })
		every(t, "rays", p, 1, func(w complex128) bool { return near(math.Remainder(imag(w), math.Pi/12), 0) })
		every(t, "the top of the cut", p, plusZero, func(w complex128) bool { return imag(w) > -2 })
		every(t, "the bottom of the cut", p, minusZero, func(w complex128) bool { return imag(w) < 2 })
		if p.Breaks != 0 {
			t.Errorf("%s has %d breaks", p.Name, p.Breaks)
		}
	}
}

func TestAPathIsBrokenAtACutAndAtAPole(t *testing.T) {
	for _, row := range []struct {
		formula, curve, t string
		breaks            int
	}{
		{"sqrt(z)", "exp(i*t)", "0:2*pi", 1},
		{"sqrt(z)", "exp(i*t)", "-3:3", 0},
		{"log(z)", "exp(i*t)", "1:11", 2},
		{"1/(z - 1)", "t", "0.1:2.3", 1},
		{"z + 0", "sqrt(1 - t^2) + i*t", "0.1:2", 1},
	} {
		d := draw(t, fp.F64, conformal.Lines{Grid: "curves", Curves: []string{row.curve}, Region: region{"t": row.t, "u": "-2:3"}}, row.formula)
		for _, p := range []conformal.Plane{d.True, d.Images[0]} {
			if p.Breaks != row.breaks {
				t.Errorf("%+v: %s has %d breaks", row, p.Name, p.Breaks)
			}
			for _, path := range p.Strokes[0].Paths {
				for i := 2; i < len(path); i += 2 {
					if chord := math.Hypot(path[i]-path[i-2], path[i+1]-path[i-1]); chord > 0.011 {
						t.Errorf("%+v: %s has a chord of %v of the plot", row, p.Name, chord)
					}
				}
			}
		}
	}
}

// The map takes the left half-plane to itself less half of the unit disc, and its edge x = −0 to the boundary of that.
func TestKahansSlitNeedsTheSignOfZero(t *testing.T) {
	const promoted = "z - i*sqrt(i*z + complex(1, 0))*sqrt(i*z + complex(-1, 0))"
	d := draw(t, fp.F32, conformal.Lines{Grid: "horizontal", Region: region{"x": "-2:0"}}, "z - i*sqrt(i*z + 1)*sqrt(i*z - 1)", promoted)
	// With z = −0 + iy the formula is iy − √(1 − y²) between the branch points, and iy ± i√(y² − 1) beyond them.
	// The real axis, whose lower side has a −0 too, goes to itself left of −1.
	onBoundary := func(w complex128) bool {
		return real(w) < 2e-3 && near(cmplx.Abs(w), 1) || near(real(w), 0) && math.Abs(imag(w)) > 1 || near(imag(w), 0) && real(w) < -1
	}
	every(t, "the edge", d.True, minusZero, onBoundary)
	every(t, "the edge", d.Images[0], minusZero, onBoundary)
	if right, wrong := d.Images[0], d.Images[1]; right.Astray+right.Breaks != 0 || wrong.Astray == 0 || wrong.Breaks == 0 {
		t.Errorf("the formula has %d points astray and %d breaks, and the rewrite %d and %d", right.Astray, right.Breaks, wrong.Astray, wrong.Breaks)
	}
}

func TestEachSideOfAnAxisHasItsOwnImage(t *testing.T) {
	d := draw(t, fp.F16, conformal.Lines{Grid: "cartesian", Region: region{"x": "-4:-1"}}, "sqrt(z)")
	for _, p := range []conformal.Plane{d.True, d.Images[0]} {
		every(t, "above", p, plusZero, func(w complex128) bool { return near(real(w), 0) && imag(w) > 0.99 })
		every(t, "below", p, minusZero, func(w complex128) bool { return near(real(w), 0) && imag(w) < -0.99 })
	}
}

func TestRoundingIsNoJump(t *testing.T) {
	d := draw(t, fp.E4M3, conformal.Lines{Grid: "cartesian"}, "z + z")
	if p := d.Images[0]; p.Breaks != 0 || p.Astray == 0 {
		t.Errorf("got %d breaks and %d points astray, want none and some", p.Breaks, p.Astray)
	}
}

func TestBadLines(t *testing.T) {
	for want, lines := range map[string]conformal.Lines{
		"unknown grid":        {Grid: "spiral"},
		"is empty":            {Grid: "cartesian", Region: region{"x": "3:1"}},
		`range of y is "2*i"`: {Grid: "vertical", Region: region{"y": "0:2*i"}},
		`range of x is "inf"`: {Grid: "vertical", Region: region{"x": "0:inf"}},
		`range of u is "t"`:   {Grid: "vertical", Region: region{"u": "0:t"}},
		"cannot be negative":  {Grid: "polar", Region: region{"r": "-1:1"}},
		"within ±360":         {Grid: "polar", Region: region{"angle": "0:1e9"}},
		`"s" is unknown`:      {Grid: "curves", Curves: []string{"s + t"}},
		"curve 2 should be":   {Grid: "curves", Curves: []string{"t", "t +"}},
		"there are 0 curves":  {Grid: "curves"},
	} {
		_, err := lab.New(nil).Image(t.Context(), lab.ImageRequest{Subject: lab.Subject{Text: "cexp"}, Format: fp.F32, Vary: "z", Lines: lines}, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}
