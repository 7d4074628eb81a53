package truth

import (
	"math/big"
	"slices"
	"sync"

	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/truth/ball"
	"github.com/argand/argand/internal/truth/meaning"
)

// A step is a node of a formula, made ready to evaluate.
type step struct {
	op      formula.Op
	kind    subject.Kind
	args    []int
	format  *ball.Format // of its floats
	meaning meaning.Meaning
	// result is which of a function's two results this is, or −1 if it has one.
	result int
	// A Number is a ratio, or if that is nil an infinity or a NaN.
	ratio *big.Rat
	isNaN bool
}

// A nodeValue is the value of a node in one pass. Its Re is nil until it is known.
type nodeValue struct {
	meaning.Value
	// isSpecial says that it is, or was computed from, an infinity or a NaN, or a value that the standard leaves open.
	isSpecial bool
}

// An evaluation is the storage for running a formula. One pass runs it at one precision.
type evaluation struct {
	*ball.Context
	*Reference
	values []nodeValue
	// twoResults are those of the latest call that has two, so that the second's node need not compute them again.
	twoResults nodeValue
	twoFrom    int
}

var evaluations = sync.Pool{New: func() any { return &evaluation{Context: ball.NewContext()} }}

func (r *Reference) evaluation() *evaluation {
	e := evaluations.Get().(*evaluation)
	e.Reference, e.ErfGammaBits = r, ball.MaxErfGammaBits*r.highest/ball.MaxBits
	e.values = slices.Grow(e.values[:0], len(r.steps))[:len(r.steps)]
	return e
}

// start begins a pass. A precision up to ball.ShortGoal is on the short rung.
func (e *evaluation) start(bits int64) {
	if bits <= ball.ShortGoal {
		e.StartShort(bits)
	} else {
		e.StartLong(bits)
	}
	clear(e.values)
	e.twoResults.Re = nil
}

// give sets the value of a node. A real has a nil im.
func (e *evaluation) give(node int, re, im *ball.Ball) {
	v := &e.values[node]
	v.Re, v.Im = re, im
	v.isSpecial = isSingular(re) || isSingular(im)
}

func isSingular(x *ball.Ball) bool { return x != nil && (x.IsInf() || x.IsNaN()) }

// giveArguments sets the variables from their encodings, and reports whether they are all finite.
func (e *evaluation) giveArguments(args []uint64) (areFinite bool) {
	areFinite = true
	for i := range e.variables {
		switch s := &e.steps[i]; s.kind {
		case subject.Complex:
			e.give(i, e.Decode(s.format, args[0]), e.Decode(s.format, args[1]))
			args = args[1:]
		case subject.Real:
			e.give(i, e.Decode(s.format, args[0]), nil)
		default:
			e.give(i, e.Int(int64(int32(args[0]))), nil)
		}
		args, areFinite = args[1:], areFinite && !e.values[i].isSpecial
	}
	return areFinite
}

// valueOf evaluates a node, and only those that it depends on.
func (e *evaluation) valueOf(node int) *nodeValue {
	v := &e.values[node]
	if v.Re == nil {
		e.evaluate(node, v)
	}
	return v
}

func (e *evaluation) evaluate(node int, v *nodeValue) {
	switch s := &e.steps[node]; s.op {
	case formula.Call:
		if s.result < 0 {
			e.call(s, v)
			return
		}
		if e.twoResults.Re == nil || e.twoFrom != node-s.result {
			e.call(s, v)
			e.twoResults, e.twoFrom = *v, node-s.result
		}
		both := &e.twoResults
		*v = nodeValue{isSpecial: both.isSpecial}
		v.Re, v.Parts[0] = [2]*ball.Ball{both.Re, both.Im}[s.result], both.Parts[s.result]
	case formula.Number:
		e.give(node, e.number(s), nil)
	case formula.Pi:
		v.Re = e.Pi()
	case formula.Not:
		*v = *e.valueOf(s.args[0])
		v.Re = e.One.Sub(v.Re)
	case formula.Choose:
		e.choose(s, v)
	default:
		e.giveUnknown(v) // a variable that Trace was not given
	}
}

func (e *evaluation) giveUnknown(v *nodeValue) { v.Re, v.Im = e.Unknown, e.Unknown }

func (e *evaluation) number(s *step) *ball.Ball {
	switch {
	case s.isNaN:
		return e.NaN
	case s.ratio == nil:
		return e.Inf
	case s.ratio.IsInt():
		return e.Big(s.ratio.Num(), 0)
	}
	return e.Big(s.ratio.Num(), 0).Div(e.Big(s.ratio.Denom(), 0))
}

func (e *evaluation) choose(s *step, v *nodeValue) {
	condition := e.valueOf(s.args[0])
	switch {
	case condition.Re.IsUnknown():
		e.giveUnknown(v)
	case condition.Re.IsZero():
		*v = *e.valueOf(s.args[2])
	default:
		*v = *e.valueOf(s.args[1])
	}
	if v.isSpecial = v.isSpecial || condition.isSpecial; condition.isOpen() {
		v.Latitude = meaning.Unspecified
	}
}

// isOpen reports whether the standard allows other values too, so that nothing is specified of what is computed from this.
func (v *nodeValue) isOpen() bool { return v.isSpecial && v.Latitude != meaning.Latitude{} }

func (e *evaluation) call(s *step, v *nodeValue) {
	var args [3]meaning.Value
	var isSpecial, isOpen bool
	for i, node := range s.args {
		arg := e.valueOf(node)
		if arg.Re.IsUnknown() || arg.Im != nil && arg.Im.IsUnknown() {
			e.giveUnknown(v)
			return
		}
		args[i].Re, args[i].Im = arg.Re, arg.Im
		isSpecial, isOpen = isSpecial || arg.isSpecial, isOpen || arg.isOpen()
	}
	v.Value = s.meaning.Apply(e.Context, &e.format, &args)
	v.isSpecial = isSpecial || isSingular(v.Re) || isSingular(v.Im) || v.Whole != 0 || v.Parts[0]&meaning.Anything != 0
	for i, x := range [2]*ball.Ball{v.Re, v.Im} {
		if v.Parts[i] != 0 && x != nil && x.IsNaN() {
			v.Parts[i] &= meaning.Anything // a NaN has no sign to leave open
		}
	}
	if isOpen {
		v.Parts[0] |= meaning.Anything
		v.Parts[1] |= meaning.Anything
	}
}
