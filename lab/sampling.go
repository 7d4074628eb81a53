package lab

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/division"
)

// Distribution names a way to draw operands.
type Distribution struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// Distributions lists the ways to draw operands. In all of them the signs are random.
func Distributions() []Distribution {
	return []Distribution{
		{"bits", "any finite bit pattern"},
		{"powers", "powers of two, over the whole exponent range"},
		{"moderate", "parts within 2^±20, or in a narrow format within the range where squares are normal"},
		{"gaussian", "parts from the standard normal distribution"},
		{"circle", "each operand on the unit circle, but for rounding"},
		{"cancel", "moderate parts, chosen so that one numerator nearly cancels"},
		{"range", "parts whose magnitudes are between two bounds of your own"},
	}
}

// Sampling says which operands a survey draws. Sample i of a seed is the same on every device.
type Sampling struct {
	Distribution string `json:"distribution,omitempty"` // the Name of one of Distributions; the default is "bits"
	Seed         uint64 `json:"seed,string"`
	// Low and High bound the magnitude of each part in the distribution "range". They are real literals.
	Low  string `json:"low,omitempty"`
	High string `json:"high,omitempty"`
	// Ranges bounds some of a subject's variables, as Low and High bound the rest. The bounds of a real variable are of its
	// value. So are those of a complex one's parts, if the lower is negative.
	Ranges map[string]Bounds `json:"ranges,omitempty"`
	// Fixed gives some of them one value.
	Fixed map[string]string `json:"fixed,omitempty"`
}

// Sample returns the operands with this index, as a survey of division in the format draws them.
func (s Sampling) Sample(f fp.Format, index uint64) (dividend, divisor Complex, err error) {
	point, err := SurveyRequest{Format: f, Sampling: s}.Point(index)
	return point.Dividend, point.Divisor, err
}

// Point returns the survey's sample with this index.
func (r SurveyRequest) Point(index uint64) (Point, error) {
	c, err := newContest(r.Format, r.Subject)
	if err != nil {
		return Point{}, err
	}
	drawn, err := r.draw(c)
	if err != nil {
		return Point{}, err
	}
	return c.operands(drawn.at(index)), nil
}

func (s Sampling) withDefaults() Sampling {
	if s.Low != "" || s.High != "" {
		s.Distribution = cmp.Or(s.Distribution, "range")
	}
	s.Distribution = cmp.Or(s.Distribution, "bits")
	return s
}

func (s Sampling) samples(f fp.Format) (samples division.Samples, err error) {
	if err := numeral.CheckFormat(f); err != nil {
		return samples, err
	}
	s = s.withDefaults()
	if s.Distribution != "range" && (s.Low != "" || s.High != "") {
		return samples, fmt.Errorf("bounds go with the distribution range, not with %.40q", s.Distribution)
	}
	samples = division.Samples{Format: f, Key: study.Scramble(s.Seed)}
	within := func(exponent int) (low, high uint64) {
		one, exponent := f.FromFloat64(1), max(exponent, 1)
		return f.Scale(one, -exponent), f.Scale(one, exponent) - 1
	}
	moderate := min(20, -f.MinExponent()/2)
	switch s.Distribution {
	case "bits":
		samples.High = f.Max()
	case "powers":
		samples.Law = division.Powers
	case "moderate":
		samples.Low, samples.High = within(moderate)
	case "gaussian":
		samples.Law = division.Gaussian
	case "circle":
		samples.Law = division.Circle
	case "cancel":
		samples.Law = division.Cancelling
		samples.Low, samples.High = within(moderate / 3)
	case "range":
		samples.Low, samples.High, err = s.bounds(f)
	default:
		err = fmt.Errorf("unknown distribution %.40q; choose bits, powers, moderate, gaussian, circle, cancel or range", s.Distribution)
	}
	return samples, err
}

func (s Sampling) bounds(f fp.Format) (low, high uint64, err error) {
	if s.Low == "" || s.High == "" {
		return 0, 0, errors.New("the distribution range needs both bounds of the parts' magnitudes, such as 1e-3 and 1e6")
	}
	if low, err = bound(f, "lower", s.Low); err != nil {
		return 0, 0, err
	}
	if high, err = bound(f, "upper", s.High); err != nil {
		return 0, 0, err
	}
	if low > high || high == 0 {
		return 0, 0, fmt.Errorf("in %v the range is from %s to %s; it must ascend, and hold more than zero", f, f.Text(low), f.Text(high))
	}
	return low, high, nil
}

func bound(f fp.Format, which, text string) (uint64, error) {
	x, err := literal.Real(f, text)
	switch {
	case err != nil:
		return 0, fmt.Errorf("the %s bound: %w", which, err)
	case !f.IsFinite(x):
		return 0, fmt.Errorf("the %s bound, %s, is not finite in %v, whose largest value is %s", which, literal.Quote(text), f, numeral.Brief(f, f.Max()))
	case f.Less(x, 0):
		return 0, fmt.Errorf("the %s bound, %s, is negative; the bounds are of magnitudes, and the signs are random", which, literal.Quote(text))
	}
	return f.Abs(x), nil
}
