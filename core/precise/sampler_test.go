package precise

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
)

// A row is a region of a function's arguments, and the reason to look there.
type row struct {
	why  string
	args []draw
}

func over(why string, args ...draw) row { return row{why, args} }

// A draw picks one argument, which is then rounded to the format.
type draw func(s *sampler) float64

type sampler struct {
	*rand.Rand
	format  fp.Format
	earlier []float64 // this call's arguments so far
}

// rounded returns the value of a format nearest to x. Every NaN becomes the same one.
func rounded(f fp.Format, x float64) float64 { return f.Float64(f.FromFloat64(x)) }

func samplesPerRow() int {
	return max(testenv.Count(800), 100)
}

// arguments yields the subject's arguments in a format, each with its reason. The rows are for f32 and f64.
func (s subject) arguments(f fp.Format, perRow int) iter.Seq2[string, []float64] {
	return func(yield func(string, []float64) bool) {
		anything := row{why: "random encodings"}
		for i := range s.signature().NumIn() {
			if isFloat(s.signature().In(i)) {
				anything.args = append(anything.args, anyBits)
			} else {
				anything.args = append(anything.args, integers(-2200, 2200))
			}
		}
		for _, args := range s.specialArguments(f) {
			if !yield("special values", args) {
				return
			}
		}
		rows := []row{anything}
		if f.Width() >= 32 {
			rows = append(rows, s.rows...)
		}
		for seed, r := range rows {
			source := sampler{Rand: rand.New(rand.NewPCG(uint64(seed), uint64(f))), format: f}
			for range perRow {
				source.earlier = nil
				for i, next := range r.args {
					arg := next(&source)
					if isFloat(s.signature().In(i)) {
						arg = rounded(f, arg)
					}
					source.earlier = append(source.earlier, arg)
				}
				if !yield(r.why, source.earlier) {
					return
				}
			}
		}
	}
}

// specialArguments returns every choice among the special values. The fewer the arguments, the more values count.
func (s subject) specialArguments(f fp.Format) [][]float64 {
	encodings := cases.Specials(f)
	if s.signature().NumIn() <= 2 {
		for _, x := range []float64{0.25, 0.5, 1.5, 2, 2.5, 3, 8, 10, 100} {
			encodings = append(encodings, f.FromFloat64(x), f.FromFloat64(-x))
		}
	}
	if s.signature().NumIn() == 1 {
		encodings = append(encodings, cases.Edges(f)...)
		// Each power of two and its neighbours, since that is where a function changes its method.
		for exponent := max(f.MinExponent(), -130); exponent <= min(f.MaxExponent(), 130); exponent++ {
			for step := range uint64(3) {
				x := f.FromFloat64(math.Ldexp(1, exponent)) + step - 1
				encodings = append(encodings, x, f.Neg(x))
			}
		}
	}
	choices := [][]float64{nil}
	for i := range s.signature().NumIn() {
		values := []float64{0, 1, -1, 300, -300, math.MaxInt32, math.MinInt32}
		if isFloat(s.signature().In(i)) {
			values = nil
			for _, x := range encodings {
				values = append(values, rounded(f, f.Float64(x)))
			}
		}
		var longer [][]float64
		for _, choice := range choices {
			for _, value := range values {
				longer = append(longer, append(slices.Clone(choice), value))
			}
		}
		choices = longer
	}
	return choices
}

func anyBits(s *sampler) float64 { return s.format.Float64(s.Uint64() >> (64 - s.format.Width())) }

// evenly draws from an interval, all parts of one length being equally likely.
func evenly(low, high float64) draw {
	return func(s *sampler) float64 {
		// The last bits are drawn apart, or values near zero would all end in zeros.
		return near(value(low+float64((high-low)*s.Float64())), 1<<8)(s)
	}
}

// binades draws from an interval of positive numbers, all encodings being equally likely.
func binades(low, high float64) draw {
	return func(s *sampler) float64 {
		first, last := s.format.FromFloat64(low), s.format.FromFloat64(high)
		return s.format.Float64(first + s.Uint64N(last-first+1))
	}
}

func subnormal(s *sampler) float64 {
	return s.format.Float64(s.Uint64N(s.format.MinNormal()) >> s.IntN(s.format.Precision()))
}

func integers(low, high int) draw {
	return func(s *sampler) float64 { return float64(low + s.IntN(high-low+1)) }
}

func value(x float64) draw { return func(*sampler) float64 { return x } }

func oneOf(values ...float64) draw {
	return func(s *sampler) float64 { return values[s.IntN(len(values))] }
}

// near moves a draw by up to this many steps, and most often by few.
func near(centre draw, steps uint64) draw {
	return func(s *sampler) float64 {
		x := centre(s)
		distance := int64(math.Exp2(s.Float64()*math.Log2(float64(steps+1)))-1) * int64(1-2*s.IntN(2))
		size := min(max(int64(s.format.FromFloat64(math.Abs(x)))+distance, 0), int64(s.format.Max()))
		return math.Copysign(s.format.Float64(uint64(size)), x)
	}
}

// around draws from as close to one of these points as the format allows, out to an eighth of its size.
func around(points ...float64) draw {
	return func(s *sampler) float64 { return near(oneOf(points...), s.format.MinNormal()/8)(s) }
}

func signed(d draw) draw {
	return func(s *sampler) float64 { return d(s) * float64(1-2*s.IntN(2)) }
}

func mapped(d draw, by func(float64) float64) draw {
	return func(s *sampler) float64 { return by(d(s)) }
}

func times(d draw, factor float64) draw {
	return mapped(d, func(x float64) float64 { return x * factor })
}

// firstTimes draws a multiple of the first argument.
func firstTimes(d draw) draw { return func(s *sampler) float64 { return s.earlier[0] * d(s) } }

func byWidth(f32, f64 draw) draw {
	return func(s *sampler) float64 {
		if s.format == fp.F64 {
			return f64(s)
		}
		return f32(s)
	}
}
