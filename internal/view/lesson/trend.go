// Package lesson holds the experiments of the page's tour that no study makes: derivatives by differences and by the
// complex step, four ways to add, and the harm that rounding a formula's arguments does.
package lesson

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/view/axis"
)

// A Trend is the errors of some methods against one parameter, on logarithmic axes. An error that is off the scale, such
// as 0 or a NaN, is drawn on the edge.
type Trend struct {
	X     axis.Axis   `json:"x"`
	Y     axis.Axis   `json:"y"`
	Lines []TrendLine `json:"lines"`
	// Guide is the error that one rounding of the data could cause.
	Guide    []float64 `json:"guide"`
	Roundoff string    `json:"roundoff"`
}

// A TrendLine is one method.
type TrendLine struct {
	Name   string       `json:"name"`
	Path   []float64    `json:"path"` // x, y, x, y, …, from 0 to 1
	Points []TrendPoint `json:"points"`
	Best   TrendPoint   `json:"best"` // the first with the least error
}

// A TrendPoint is a method's result for one value of the parameter.
type TrendPoint struct {
	At     string `json:"at"`
	Result string `json:"result"`
	Error  string `json:"error"`
}

// A run is what each method gave for one value of the parameter.
type run struct {
	at      float64
	label   string
	results []uint64
	errors  []float64
	guide   float64
}

func roundoff(f fp.Format) float64 { return math.Ldexp(1, -f.Precision()) }

// trendOf takes runs whose parameter rises or falls throughout.
func trendOf(f fp.Format, xLabel, yLabel string, methods []string, runs []run) Trend {
	const ceiling = 10 // beyond this no digit is right, and the size of the error says nothing more
	worst := 100 * roundoff(f)
	for _, r := range runs {
		worst = max(worst, r.guide)
		for _, e := range r.errors {
			worst = max(worst, e)
		}
	}
	first, last := runs[0].at, runs[len(runs)-1].at
	x, y := decadesOver(min(first, last), max(first, last)), decadesOver(roundoff(f)/30, min(2*worst, ceiling))
	t := Trend{X: x.axis(xLabel), Y: y.axis(yLabel), Roundoff: brief(roundoff(f))}
	for _, r := range runs {
		t.Guide = append(t.Guide, x.position(r.at), y.position(r.guide))
	}
	for m, name := range methods {
		line, best := TrendLine{Name: name}, 0
		for i, r := range runs {
			line.Path = append(line.Path, x.position(r.at), y.position(r.errors[m]))
			line.Points = append(line.Points, TrendPoint{r.label, numeral.Decimal(f, r.results[m]), brief(r.errors[m])})
			if r.errors[m] < runs[best].errors[m] {
				best = i
			}
		}
		line.Best = line.Points[best]
		t.Lines = append(t.Lines, line)
	}
	return t
}

// decades is a logarithmic scale between two powers of ten.
type decades struct{ low, high float64 }

func decadesOver(least, most float64) decades {
	const slack = 1e-9 // the logarithm of a power of ten need not be whole
	return decades{math.Floor(math.Log10(least) + slack), math.Ceil(math.Log10(most) - slack)}
}

func (d decades) position(value float64) float64 {
	return max(0, min((math.Log10(value)-d.low)/(d.high-d.low), 1))
}

func (d decades) axis(label string) axis.Axis {
	a := axis.Axis{Label: label}
	for _, tick := range axis.LinearTicks(d.low, d.high) {
		switch {
		case tick.Text == "0" || tick.Text == "−0":
			a.Ticks = append(a.Ticks, axis.Tick{At: tick.At, Text: "1"})
		case !strings.Contains(tick.Text, "."):
			a.Ticks = append(a.Ticks, axis.Tick{At: tick.At, Text: "10", Power: tick.Text})
		}
	}
	return a
}

// brief writes two digits, and an exponent without padding.
func brief(x float64) string {
	if math.IsInf(x, 1) {
		return "∞"
	}
	return strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e").Replace(strconv.FormatFloat(x, 'g', 2, 64))
}

// errorOf is relative, or absolute where the true value is 0. That of a result which is not finite is infinite.
func errorOf(f fp.Format, result uint64, want *big.Float) float64 {
	if !f.IsFinite(result) {
		return math.Inf(1)
	}
	return distance(big.NewFloat(f.Float64(result)), want)
}

func distance(got, want *big.Float) float64 {
	gap := new(big.Float).SetPrec(64).Sub(got, want)
	if want.Sign() != 0 {
		gap.Quo(gap, want)
	}
	size, _ := gap.Float64()
	return math.Abs(size)
}

// written gives a true value a few more digits than the format has, and no more than an f64 has.
func written(f fp.Format, x *big.Float) string {
	value, _ := x.Float64()
	if f == fp.F64 {
		return fp.F64.Text(math.Float64bits(value))
	}
	return strconv.FormatFloat(value, 'g', f.Precision()*3/10+3, 64)
}
