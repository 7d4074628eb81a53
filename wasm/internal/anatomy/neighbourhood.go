package anatomy

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth/ball"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/lab"
)

// gridReach is how many steps a Neighbourhood shows on each side: one more than a result can be off and still be close.
const gridReach = 5

// Neighbourhood is the grid of representable numbers around a true value, with the candidates' results on it.
type Neighbourhood struct {
	Re     GridAxis    `json:"re"`
	Im     GridAxis    `json:"im"`
	Points []GridPoint `json:"points"` // one for each distinct result, the nearest first
}

// GridAxis is one part of a Neighbourhood. A position runs from 0 to 1, and is linear in the value, so the lines
// close up below a power of two. Each axis has its own scale.
type GridAxis struct {
	Lines   []GridLine `json:"lines"`
	Truth   string     `json:"truth"` // the true part, to more digits than the format has; after "≈ " if rounded
	TruthAt float64    `json:"truthAt"`
	Rounded string     `json:"rounded"` // the correctly rounded part, to as many digits
	Gap     string     `json:"gap"`     // what the last bit of the correctly rounded part is worth
}

// GridLine is a representable value.
type GridLine struct {
	Steps int     `json:"steps"` // from the correctly rounded part
	Text  string  `json:"text"`
	At    float64 `json:"at"`
}

// GridPoint is a result, and the schemes that gave it.
type GridPoint struct {
	Schemes []string    `json:"schemes"`
	Result  lab.Complex `json:"result"`
	Class   lab.Class   `json:"class"`
	Re      GridOffset  `json:"re"`
	Im      GridOffset  `json:"im"`
}

// GridOffset places one part of a result.
type GridOffset struct {
	Steps string  `json:"steps"` // from the correctly rounded part, with a sign; empty for a NaN, which has no place
	At    float64 `json:"at"`    // 0 or 1 for a part that is off the grid
}

// NeighbourhoodOf returns the grid around a true value, or nil unless that is a finite complex number and results are judged by it.
func NeighbourhoodOf(e *lab.Explanation) *Neighbourhood {
	f, first := e.Format, e.Schemes[0]
	exact := [2]uint64{encoding(e.Exact.Re), encoding(e.Exact.Im)}
	isComplex := e.Exact.Text != e.Exact.Re.Text && e.ResultNames == nil
	if !isComplex || first.Class == lab.Special || first.Class == lab.Undecided || !f.IsFinite(exact[0]) || !f.IsFinite(exact[1]) {
		return nil
	}
	re, im, err := trueValue(e)
	if err != nil {
		return nil
	}
	n := &Neighbourhood{Re: gridAxis(f, exact[0], re), Im: gridAxis(f, exact[1], im), Points: []GridPoint{}}
	if e.Text != "" {
		// A formula's true value is known only to so many digits.
		n.Re.Truth, n.Im.Truth = about+strings.TrimPrefix(n.Re.Truth, about), about+strings.TrimPrefix(n.Im.Truth, about)
	}
	attempts := slices.Clone(e.Schemes)
	if e.Given != nil {
		attempts = slices.Insert(attempts, 0, *e.Given)
	}
	legend := colour.Errors(f)
	slices.SortStableFunc(attempts, func(x, y lab.Attempt) int { return slices.Compare(distance(legend, x), distance(legend, y)) })
	for _, attempt := range attempts {
		at := slices.IndexFunc(n.Points, func(p GridPoint) bool { return p.Result == attempt.Result })
		if at < 0 {
			at = len(n.Points)
			n.Points = append(n.Points, GridPoint{
				Result: attempt.Result, Class: attempt.Class,
				Re: n.Re.offset(f, exact[0], encoding(attempt.Result.Re)), Im: n.Im.offset(f, exact[1], encoding(attempt.Result.Im)),
			})
		}
		n.Points[at].Schemes = append(n.Points[at].Schemes, attempt.Name)
	}
	return n
}

// distance orders results from the best to the worst, as the legend does their classes.
func distance(legend colour.Legend, a lab.Attempt) []uint64 {
	class := slices.IndexFunc(legend, func(entry colour.LegendEntry) bool { return entry.Name == string(a.Class) })
	return []uint64{uint64(class), a.Steps}
}

func encoding(n lab.Number) uint64 {
	x, _ := strconv.ParseUint(n.Bits, 0, 64) // the lab wrote it
	return x
}

func rational(f fp.Format, x uint64) *big.Rat { return new(big.Rat).SetFloat64(f.Float64(x)) }

// trueValue returns a quotient exactly, and another subject's value to some digits more than its format has.
func trueValue(e *lab.Explanation) (re, im *big.Rat, err error) {
	if e.Text == "" {
		re, im = trueQuotient(e.Format, [4]uint64{encoding(e.Dividend.Re), encoding(e.Dividend.Im), encoding(e.Divisor.Re), encoding(e.Divisor.Im)})
		return re, im, nil
	}
	f, err := formula.Find(e.Text, subject.Precise, formula.Options{Real: e.Real})
	if err != nil {
		return nil, nil, err
	}
	t, err := trial.New(f, e.Format)
	if err != nil {
		return nil, nil, err
	}
	args, values := make([]uint64, t.Scalars()), map[string]string{}
	for _, argument := range e.Arguments {
		values[argument.Name] = argument.Hex
	}
	if _, err := t.Assign(args, values); err != nil {
		return nil, nil, err
	}
	value := t.At(args)
	return approximated(value.Near(0)), approximated(value.Near(1)), nil
}

func approximated(near ball.Approximation) *big.Rat {
	// Far below every format, a value is at zero on the grid, and its fraction could have millions of digits.
	const leastExponent = -5000
	if near.Exp < leastExponent {
		return new(big.Rat)
	}
	sum := new(big.Float).SetPrec(256).Add(big.NewFloat(near.Head), big.NewFloat(near.Tail))
	x, _ := sum.SetMantExp(sum, int(near.Exp)).Rat(nil)
	return x
}

func trueQuotient(f fp.Format, z [4]uint64) (re, im *big.Rat) {
	a, b, c, d := z[0], z[1], z[2], z[3]
	dot := func(p, q, r, s uint64) *big.Rat {
		first, second := rational(f, p), rational(f, r)
		return first.Add(first.Mul(first, rational(f, q)), second.Mul(second, rational(f, s)))
	}
	re, im, denominator := dot(a, c, b, d), dot(b, c, f.Neg(a), d), dot(c, c, d, d)
	return re.Quo(re, denominator), im.Quo(im, denominator)
}

func gridAxis(f fp.Format, exact uint64, truth *big.Rat) GridAxis {
	gap := gapAt(f, exact)
	inGaps := func(value *big.Rat) float64 {
		offset := new(big.Rat).Sub(value, rational(f, exact))
		gaps, _ := offset.Quo(offset, rational(f, gap)).Float64()
		return gaps
	}
	digits := f.Precision()*3/10 + 5
	axis := GridAxis{Truth: leadingDigits(truth, digits), Rounded: leadingDigits(rational(f, exact), digits), Gap: figure(f, gap)}
	for steps := -gridReach; steps <= gridReach; steps++ {
		if x := f.Next(exact, int64(steps)); f.IsFinite(x) {
			axis.Lines = append(axis.Lines, GridLine{steps, numeral.Decimal(f, x), inGaps(rational(f, x))})
		}
	}
	// A gap's margin on each side holds the results that are off the grid.
	low, high := axis.Lines[0].At-1, axis.Lines[len(axis.Lines)-1].At+1
	for i := range axis.Lines {
		axis.Lines[i].At = (axis.Lines[i].At - low) / (high - low)
	}
	axis.TruthAt = (inGaps(truth) - low) / (high - low)
	return axis
}

const about = "≈ "

// leadingDigits rounds a number to so many digits, and marks it with "≈" unless that is all of it.
func leadingDigits(x *big.Rat, digits int) string {
	const precision = 256 // far more than the digits need
	text := new(big.Float).SetPrec(precision).SetRat(x).Text('g', digits)
	if written, _ := new(big.Rat).SetString(text); written.Cmp(x) == 0 {
		return text
	}
	return about + text
}

func (axis GridAxis) offset(f fp.Format, exact, x uint64) GridOffset {
	if f.IsNaN(x) {
		return GridOffset{}
	}
	steps, sign, edge := f.Steps(exact, x), "+", 1.0
	switch {
	case steps == 0:
		sign = ""
	case f.Less(x, exact):
		sign, edge = "-", 0
	}
	offset := GridOffset{sign + strconv.FormatUint(steps, 10), edge}
	for _, line := range axis.Lines {
		if f.Equal(f.Next(exact, int64(line.Steps)), x) {
			offset.At = line.At
		}
	}
	return offset
}
