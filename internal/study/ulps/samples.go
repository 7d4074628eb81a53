package ulps

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/core/precise"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/subject"
)

// Samples are a subject's arguments, numbered in the order of the bins of their first scalar. An index gives the same
// arguments on every machine.
type Samples struct {
	*Subject
	Axis Axis
	// Exhaustive says that the samples are all the values of the axis, or of the format.
	Exhaustive bool
	// Ranges, if set, has an axis for each parameter, of which the first is Axis. An integer's is in f64. Without them
	// all are drawn from Axis, but for exponents.
	Ranges []Axis

	isGaussian bool
	key        uint64
	// The axis's bins lie between two more, which hold the rest of the format and are empty unless it is all tried.
	edges  []ordinal
	starts []uint64 // the index of each bin's first sample, and then their number
}

// Random returns count samples, as many in each bin. If a function of one argument has no more on the axis, it returns those.
func (s *Subject) Random(axis Axis, count, seed uint64) *Samples {
	samples := s.Every(axis)
	if len(s.Inputs) == 1 && samples.Count() <= count {
		return samples
	}
	samples.Exhaustive, samples.key = false, study.Scramble(seed)
	bins := uint64(axis.Bins())
	for bin := range bins + 1 {
		samples.starts[bin+1] = count * bin / bins
	}
	samples.starts[bins+2] = count
	return samples
}

// Gaussian returns count samples whose parts have the standard normal distribution. The first stays within ±6, beyond which
// two in a billion lie.
func (s *Subject) Gaussian(count, seed uint64) *Samples {
	f := s.Inputs[0]
	samples := s.Every(NewAxis(f, finite(f, -6), finite(f, 6)))
	samples.Exhaustive, samples.isGaussian, samples.key = false, true, study.Scramble(seed)
	for bin := range samples.Axis.Bins() {
		low, _ := samples.Axis.Bin(bin)
		samples.starts[bin+1] = uint64(float64(count) * (precise.Phi(f.Float64(low)) - precise.Phi(f.Float64(samples.Axis.Low))))
	}
	samples.starts[samples.Axis.Bins()+1], samples.starts[samples.Axis.Bins()+2] = count, count
	return samples
}

// Every returns each value of an axis, for a function of one argument.
func (s *Subject) Every(axis Axis) *Samples {
	return s.between(axis, axis.edges[0], axis.edges[axis.Bins()])
}

// Whole returns each encoding of a format of at most 32 bits, NaNs too, for a function of one argument.
func (s *Subject) Whole() *Samples {
	axis := s.Domain()
	magnitudes := ordinal(1) << (axis.Format.Width() - 1)
	return s.between(axis, -magnitudes, magnitudes)
}

func (s *Subject) between(axis Axis, first, end ordinal) *Samples {
	samples := &Samples{Subject: s, Axis: axis, Exhaustive: true, edges: slices.Concat([]ordinal{first}, axis.edges, []ordinal{end})}
	for _, edge := range samples.edges {
		samples.starts = append(samples.starts, uint64(edge-first))
	}
	return samples
}

// Count returns the number of samples.
func (s *Samples) Count() uint64 { return s.starts[len(s.starts)-1] }

// runs calls visit for each stretch of these samples that lies in one bin.
func (s *Samples) runs(first, count uint64, visit func(bin int, first, count uint64) error) error {
	for end := first + count; first < end; {
		bin := s.binOf(first)
		next := min(end, s.starts[bin+1])
		if err := visit(bin, first, next-first); err != nil {
			return err
		}
		first = next
	}
	return nil
}

func (s *Samples) binOf(index uint64) int {
	return sort.Search(len(s.starts), func(i int) bool { return s.starts[i] > index }) - 1
}

// fill writes the samples from first on, one to a row.
func (s *Samples) fill(columns [][]uint64, first uint64) {
	args := make([]uint64, len(s.Inputs))
	for row := range columns[0] {
		if index := first + uint64(row); s.Exhaustive {
			args[0] = (s.edges[0] + ordinal(index)).encoding(s.Axis.Format)
		} else {
			s.draw(args, index)
		}
		for i, x := range s.fixed {
			columns[i][row] = x
		}
		for i, place := range s.places {
			columns[place][row] = args[i]
		}
	}
}

// drawGaussian draws the first scalar evenly within its bin, across which the density changes little.
func (s *Samples) drawGaussian(args []uint64, index uint64, random *stream) {
	low, high := s.Axis.Bin(s.binOf(index) - 1)
	args[0] = Axis{Format: s.Axis.Format, Low: low, High: high, Linear: true}.Even(random.next())
	for i := 1; i < len(args); i++ {
		if f := s.Inputs[i]; f != 0 {
			args[i] = study.Gaussian(f, random.next(), 0)[0]
		}
	}
}

func (s *Samples) draw(args []uint64, index uint64) {
	random := stream(study.Scramble(s.key + index))
	if s.isGaussian {
		s.drawGaussian(args, index, &random)
		return
	}
	lead := s.Axis.inBin(&random, s.binOf(index)-1)
	args[0] = lead.encoding(s.Axis.Format)
	if s.Ranges != nil {
		s.drawInRanges(args, &random, lead)
		return
	}
	for i := 1; i < len(args); i++ {
		args[i] = s.Axis.partner(&random, lead).encoding(s.Axis.Format)
	}
	if len(args) < len(s.fixed) {
		return
	}
	// Exponents that are drawn like any other argument nearly always overflow, or do nothing.
	f := s.Axis.Format
	span := float64(f.MaxExponent() + f.Precision())
	switch s.Name {
	case "ldexp", "scalbn":
		args[1] = uint64(uint32(int32(random.within(2 * span))))
	case "scalb":
		args[1] = finite(f, math.Trunc(random.within(2*span)))
	case "pow":
		x, y := f.Float64(args[0]), random.within(16)
		if binades := math.Abs(precise.Log2(math.Abs(x))); binades > 0 && random.below(2) == 0 {
			y = random.within(span) / binades
		}
		if x < 0 {
			y = math.Round(f.Float64(finite(f, y)))
		}
		args[1] = finite(f, y)
	case "cpow", "cpow_real":
		for i := 2; i < len(args); i++ {
			args[i] = finite(f, random.within(4))
		}
	}
}

// drawInRanges draws all but the first scalar.
func (s *Samples) drawInRanges(args []uint64, random *stream, lead ordinal) {
	scalar := 0
	for i, param := range s.Params {
		for range param.Kind.Scalars() {
			switch axis := s.Ranges[i]; {
			case scalar == 0:
			case param.Kind == subject.Integer:
				args[scalar] = axis.Integer(axis.anywhere(random).encoding(axis.Format))
			default:
				args[scalar] = axis.partner(random, lead).encoding(axis.Format)
			}
			scalar++
		}
	}
	// These have a value only for a whole exponent, which the range may not hold.
	if f := s.Axis.Format; len(args) == 2 && (s.Name == "scalb" || s.Name == "pow" && f.SignBit(args[0])) {
		args[1] = f.FromFloat64(s.Ranges[1].whole(f.Float64(args[1])))
	}
}

// Even turns a random word into one of the axis's values: evenly by value if the axis is linear, and else with each
// encoding as likely as any other.
func (a Axis) Even(random uint64) uint64 {
	if f, t := a.Format, float64(random>>11)*0x1p-53; a.Linear {
		low, high := f.Float64(a.Low), f.Float64(a.High)
		return f.FromFloat64(max(low, min(float64(low*(1-t))+float64(high*t), high)))
	}
	drawn, _ := bits.Mul64(random, uint64(a.edges[a.Bins()]-a.edges[0]))
	return (a.edges[0] + ordinal(drawn)).encoding(a.Format)
}

// Integer returns the 32 bits of the whole number on the axis that is nearest to one of its values.
func (a Axis) Integer(x uint64) uint64 { return uint64(uint32(int32(a.whole(a.Format.Float64(x))))) }

// whole returns the nearest whole number on the axis to one of its values, or that value if there is none.
func (a Axis) whole(x float64) float64 {
	low, high := math.Ceil(a.Format.Float64(a.Low)), math.Floor(a.Format.Float64(a.High))
	if low > high {
		return x
	}
	return max(low, min(math.Round(x), high))
}

func finite(f fp.Format, x float64) uint64 {
	largest := f.Float64(f.Max())
	return f.FromFloat64(max(-largest, min(x, largest)))
}

// inBin draws one of a bin's values. One draw in eight moves next to a round number, where functions have their zeros,
// their poles and the ends of their domains.
func (a Axis) inBin(random *stream, bin int) ordinal {
	first, end := a.edges[bin], a.edges[bin+1]
	drawn := first + ordinal(random.below(uint64(end-first)))
	if random.below(8) != 0 {
		return drawn
	}
	fractionBits := uint64(a.Format.Precision() - 1)
	grain := ordinal(1) << (fractionBits - random.below(min(fractionBits, 8)))
	round := (max(drawn, ^drawn) + grain/2) &^ (grain - 1)
	near := round + ordinal(int64(random.next())>>(63-random.below(fractionBits)))
	if drawn < 0 {
		near = ^near
	}
	if near < first || near >= end {
		return drawn
	}
	return near
}

// partner draws a further argument from the axis: half the time within four binades of the first, so that both matter.
func (a Axis) partner(random *stream, lead ordinal) ordinal {
	if !a.Linear && random.below(2) == 0 {
		reach := ordinal(4) << (a.Format.Precision() - 1)
		near := lead - reach + ordinal(random.below(uint64(2*reach)))
		if random.below(2) == 0 {
			near = ^near
		}
		if a.edges[0] <= near && near < a.edges[a.Bins()] {
			return near
		}
	}
	return a.anywhere(random)
}

func (a Axis) anywhere(random *stream) ordinal {
	return a.inBin(random, int(random.below(uint64(a.Bins()))))
}

// A stream is the state of SplitMix64.
type stream uint64

func (s *stream) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	return study.Scramble(uint64(*s))
}

func (s *stream) below(n uint64) uint64 {
	high, _ := bits.Mul64(s.next(), n)
	return high
}

// within draws from −limit to limit.
func (s *stream) within(limit float64) float64 { return float64(int64(s.next())) * 0x1p-63 * limit }
