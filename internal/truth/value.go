package truth

import (
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/truth/ball"
	"github.com/argand/argand/internal/truth/meaning"
)

// A Status says what is known of a true value.
type Status uint8

// The statuses.
const (
	// Decided is a value of finite arguments, with each part correctly rounded. It may overflow the format.
	Decided Status = iota
	// Special is the value that IEEE 754 and C's Annex G give, where an argument or a number of the formula is not finite,
	// or where an operation that the result depends on has a pole or no value.
	Special
	// Undecided is no value: at the highest precision, the balls still straddle a cut, a pole or a tie.
	Undecided
)

// A Value is the true value of a formula at one point. It holds no pointer.
//
// Its parts are the scalars of the formula's results, in order. Where there is only one, the second part is an exact 0.
type Value struct {
	Status
	// Rounded has each part's encoding, or the 32 bits of an integer, or 0 or 1 for a boolean.
	Rounded [2]uint64
	// SignIsFree marks a zero or an infinity whose sign is unspecified, or was not found. Rounded then has it positive.
	SignIsFree [2]bool

	isFloat  [2]bool
	isPair   bool // of two results, and not a complex number
	latitude meaning.Latitude
	near     [2]ball.Approximation
}

// Near returns a part of a Decided value to at least ball.SharpBits more bits than its format has.
func (v *Value) Near(part int) ball.Approximation { return v.near[part] }

// The products below are converted, so that no processor fuses them into a sum.

// Ulps returns how far a part of a result is from a Decided value, in units of the last place there. An infinity counts as
// one step above the largest value, and so does a true value beyond that. A NaN is infinitely far, unless it stands
// for an infinity; where the largest value does so, a true value beyond it counts as that. An integer or a boolean is right, or infinitely far.
func (v *Value) Ulps(f fp.Format, part int, got uint64) float64 {
	want, near, isNaN := v.Rounded[part], v.near[part], f.IsNaN(got)
	switch {
	case !v.isFloat[part] && uint32(got) == uint32(want):
		return 0
	case !v.isFloat[part] || isNaN && (f.HasInfinity() || f.Abs(want) < f.Max()):
		return math.Inf(1)
	}
	format := ball.FormatOf(f)
	place := format.Least
	if near.Head != 0 {
		place = max(place, min(int64(near.Exp)-1, format.Ceiling-1)-format.Fraction)
	}
	shift := int64(near.Exp) - place
	head, tail := scaled(near.Head, shift), scaled(near.Tail, shift)
	digits, exp := format.Unpack(format.Overflow)
	limit := scaled(float64(digits), exp-place)
	if math.Abs(head) >= limit {
		head, tail = math.Copysign(limit, head), 0
	}
	if isNaN {
		return math.Abs(math.Copysign(limit, head) - head - tail)
	}
	return math.Abs(scaledEncoding(&format, got, -place) - head - tail)
}

// Roundoffs returns |ẑ − z| / |z| in units of half the epsilon, for a Decided value. There |z| counts as at least the least
// normal value. A NaN or an infinity that does not belong is infinitely far. Where z overflows, a result that does so too has no
// error, as in division. Of two results, the worse one counts, since neither's size excuses an error in the other.
func (v *Value) Roundoffs(f fp.Format, got [2]uint64) float64 {
	if v.isPair {
		first, second := *v, *v
		first.isPair, first.isFloat[1], second.isPair, second.isFloat[0] = false, false, false, false
		return max(first.Roundoffs(f, got), second.Roundoffs(f, got))
	}
	format := ball.FormatOf(f)
	normal := format.Least + format.Fraction
	binade, overflows := normal, false
	for i, near := range v.near {
		if v.isFloat[i] && near.Head != 0 {
			binade = max(binade, int64(near.Exp))
		}
	}
	var gaps, sizes [2]float64
	for i, near := range v.near {
		if !v.isFloat[i] {
			continue
		}
		shift := int64(near.Exp) - binade
		switch sizes[i] = scaled(near.Head, shift); {
		case !f.HasNaN() && got[i] == v.Rounded[i] && f.Overflows(scaled(near.Head, int64(near.Exp))):
			overflows = true
		case got[i]&^format.Sign < format.Overflow && got[i] != format.Sign || f.IsFinite(got[i]): // the first is quicker, and nearly always enough
			gaps[i] = scaledEncoding(&format, got[i], -binade) - sizes[i] - scaled(near.Tail, shift)
		case got[i] == v.Rounded[i] || f.IsNaN(got[i]) && f.IsNaN(v.Rounded[i]):
			overflows = true
		default:
			return math.Inf(1)
		}
	}
	if overflows {
		return 0
	}
	return scaled(length(gaps)/max(length(sizes), scaled(1, normal-binade)), format.Fraction+1)
}

// length is math.Hypot, but with the same bits on every processor.
func length(parts [2]float64) float64 {
	x, y := math.Abs(parts[0]), math.Abs(parts[1])
	if x < y {
		x, y = y, x
	}
	if y == 0 || x > math.MaxFloat64 {
		return x
	}
	ratio := y / x
	return float64(x * math.Sqrt(1+float64(ratio*ratio)))
}

// scaled returns x·2^n.
func scaled(x float64, n int64) float64 {
	if -1022 <= n && n <= 1023 {
		return float64(x * math.Float64frombits(uint64(1023+n)<<52))
	}
	return math.Ldexp(x, int(n))
}

func scaledEncoding(f *ball.Format, encoding uint64, n int64) float64 {
	digits, exp := f.Unpack(encoding &^ f.Sign)
	x := float64(int64(digits))
	if encoding&f.Sign != 0 {
		x = -x
	}
	return scaled(x, exp+n)
}

// Conforms reports whether a result is one that Annex G allows for a Special value. A part that is finite and not zero may
// be so many steps off.
//
// Of a product or a quotient of complex numbers, the standard says only whether it is an infinity or a zero. Where a formula
// goes on to compute with a value that is left open like that, any result conforms.
func (v *Value) Conforms(f fp.Format, got [2]uint64, steps uint64) bool {
	var class meaning.Class
	for _, part := range got {
		if f.IsNaN(part) || !f.HasNaN() && f.IsZero(part) {
			class |= meaning.ANaN
		}
		if f.Abs(part) == f.Inf() {
			class |= meaning.AnInfinity
		}
	}
	if f.IsZero(got[0]) && f.IsZero(got[1]) {
		class |= meaning.AZero
	}
	return v.Status != Undecided && (class&v.latitude.Whole != 0 || v.partConforms(f, 0, got[0], steps) && v.partConforms(f, 1, got[1], steps))
}

func (v *Value) partConforms(f fp.Format, part int, got, steps uint64) bool {
	want, freedom := v.Rounded[part], v.latitude.Parts[part]
	switch {
	case freedom&meaning.Anything != 0:
		return true
	case !v.isFloat[part]:
		return uint32(got) == uint32(want)
	case !f.HasNaN() && f.IsZero(got) && freedom&meaning.OrNaN != 0:
		return true
	case f.IsNaN(got) || f.IsNaN(want):
		return f.IsNaN(got) && (f.IsNaN(want) || freedom&meaning.OrNaN != 0)
	case f.SignBit(got) != f.SignBit(want) && freedom&meaning.EitherSign == 0:
		return false
	}
	got, want = f.Abs(got), f.Abs(want)
	if want == 0 || !f.IsFinite(want) || !f.IsFinite(got) {
		return got == want
	}
	return max(got, want)-min(got, want) <= steps
}
