package truth

import (
	"math"
	"math/big"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth/ball"
	"github.com/argand/argand/internal/truth/meaning"
)

const (
	// MaxBits is the highest precision, and MaxErfGammaBits that of the error and gamma functions.
	MaxBits, MaxErfGammaBits = ball.MaxBits, ball.MaxErfGammaBits
	// CallsAtMaxBits is how many functions such as exp and sin a formula may call and still have those. With more it has
	// half of each, so that no point takes long.
	CallsAtMaxBits = 8

	// guardBits are added to an estimate of the precision that is needed.
	guardBits = 12
)

// A Reference finds the true values of one formula, for arguments and results in one format. Goroutines may share it.
type Reference struct {
	steps     []step
	variables int
	results   []int
	format    ball.Format
	highest   int64 // precision
}

// New returns the reference of a formula.
func New(f *formula.Formula, format fp.Format) *Reference {
	r := &Reference{variables: len(f.Variables), results: f.Results, format: ball.FormatOf(format), highest: MaxBits}
	single, calls := ball.FormatOf(fp.F32), 0
	for i, n := range f.Nodes {
		s := step{op: n.Op, kind: n.Kind, args: n.Args, format: &r.format, result: -1}
		if n.Op == formula.Variable && f.Variables[i].F32 || n.Op == formula.Call && n.Function.Results[n.Result].F32 {
			s.format = &single
		}
		switch n.Op {
		case formula.Number:
			s.ratio, _ = new(big.Rat).SetString(n.Text)
			s.isNaN = strings.EqualFold(n.Text, "nan")
		case formula.Call:
			var found bool
			if s.meaning, found = meaning.Of(n.Function.Name); !found {
				panic("truth: package meaning lacks " + n.Function.Name)
			}
			if len(n.Function.Results) == 2 {
				s.result = n.Result
			}
			if n.Function.Bound.Steps != 0 && n.Result == 0 && !strings.HasPrefix(n.Function.Name, "cdiv") {
				calls++
			}
		}
		r.steps = append(r.steps, s)
	}
	if calls > CallsAtMaxBits {
		r.highest /= 2
	}
	return r
}

// At returns the true value at the arguments: an encoding for each scalar of the variables, or the 32 bits of an integer.
// It does not insist on the sign of a part that rounds to zero.
func (r *Reference) At(args []uint64) (v Value) {
	r.find(&v, args, false)
	return v
}

// SignedAt is At, but goes on to the highest precision for the sign of a part that rounds to zero.
func (r *Reference) SignedAt(args []uint64) (v Value) {
	r.find(&v, args, true)
	return v
}

// find fills in a zero Value, and returns the precision that it took.
func (r *Reference) find(v *Value, args []uint64, wantsSigns bool) int64 {
	e := r.evaluation()
	for bits := r.format.Fraction + 1 + ball.SharpBits + guardBits; ; {
		e.start(bits)
		areFinite := e.giveArguments(args)
		lack := e.round(v, r.results, wantsSigns)
		if !areFinite && v.Status == Decided {
			v.Status = Special
		}
		if lack == (shortfall{}) || bits == r.highest {
			evaluations.Put(e)
			return bits
		}
		*v, bits = Value{}, e.after(bits, lack)
	}
}

// A shortfall says how much more precision a result needs.
type shortfall struct {
	// bits is what would make the parts sharp whose size is known.
	bits int64
	// blind is set if some part straddles 0, a tie or worse. It is the most that could be needed.
	blind int64
}

const unlimited = math.MaxInt32

// after returns the precision for the next pass. It grows by half at least, so all the passes cost little more than the last.
func (e *evaluation) after(bits int64, lack shortfall) int64 {
	tiny := e.tininess()
	if bits < ball.ShortGoal && bits+lack.bits <= ball.ShortGoal && (lack.blind == 0 || 2*tiny < ball.ShortGoal) {
		return ball.ShortGoal
	}
	// At an argument of 2^−k, a formula that cancels most often loses k or 2k bits.
	next := max(bits, ball.ShortBits) + lack.bits + guardBits
	if lack.blind != 0 {
		guess := max(2*max(bits, ball.ShortBits), 2*tiny+ball.ShortBits)
		next = max(next, min(guess, max(bits, ball.ShortBits)+lack.blind+guardBits))
	}
	// Package big works in whole words.
	if next = (max(next, bits*3/2) + 63) &^ 63; next > e.highest*3/4 {
		return e.highest
	}
	return next
}

// tininess returns the greatest k for which a variable is about 2^−k, and not 0.
func (e *evaluation) tininess() (k int64) {
	for _, v := range e.values[:e.variables] {
		if v.Re == nil {
			continue
		}
		size := v.Re.Upper()
		if v.Im != nil {
			size = max(size, v.Im.Upper())
		}
		if size != ball.Nothing {
			k = max(k, -size.Log2())
		}
	}
	return k
}

// round fills in a zero Value from one or two nodes, and returns what it lacks.
func (e *evaluation) round(v *Value, nodes []int, wantsSigns bool) (lack shortfall) {
	isDecided := true
	v.latitude.Parts[1], v.isPair = meaning.Anything, len(nodes) == 2
	for i, node := range nodes {
		s, value := &e.steps[node], e.valueOf(node)
		if value.isSpecial {
			v.Status = Special
		}
		v.latitude.Parts[i], v.latitude.Whole = value.Parts[0], value.Whole
		isDecided = v.setPart(i, s, value.Re, wantsSigns, &lack) && isDecided
		if s.kind == subject.Complex {
			v.latitude.Parts[1] = value.Parts[1]
			isDecided = v.setPart(1, s, value.Im, wantsSigns, &lack) && isDecided
		}
	}
	if !isDecided {
		*v = Value{Status: Undecided}
	}
	return lack
}

// setPart rounds a part, adds to the shortfall, and reports whether the part is decided.
func (v *Value) setPart(part int, s *step, x *ball.Ball, wantsSigns bool, lack *shortfall) bool {
	if s.kind == subject.Integer || s.kind == subject.Boolean {
		n, isKnown := x.Int64(32)
		if v.Rounded[part] = uint64(uint32(n)); !isKnown || n != int64(int32(n)) {
			lack.blind = unlimited
			return false
		}
		return true
	}
	rounding, isSigned := x.Round(s.format), x.HasSign() || x.IsNaN()
	switch {
	case rounding.Excess > 0 && isSigned:
		lack.bits = max(lack.bits, rounding.Excess)
	case rounding.Excess > 0 && !wantsSigns:
		lack.blind = max(lack.blind, rounding.Excess)
	case !rounding.IsDecided || !isSigned && wantsSigns:
		lack.blind = unlimited
	}
	v.Rounded[part], v.near[part], v.isFloat[part] = rounding.Encoding, rounding.Approximation, true
	if !isSigned {
		v.latitude.Parts[part] |= meaning.EitherSign
	}
	if v.latitude.Parts[part]&meaning.EitherSign != 0 && (x.IsInf() || s.format.IsZero(rounding.Encoding)) {
		v.Rounded[part], v.SignIsFree[part] = s.format.Abs(rounding.Encoding), true
	}
	if x.IsNaN() && !s.format.HasNaN() {
		v.latitude.Parts[part] |= meaning.EitherSign // of the zero that stands for it
	}
	return rounding.IsDecided
}
