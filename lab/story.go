package lab

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/study/blame"
)

// Step is one floating-point operation of a scheme or a formula that can round.
type Step struct {
	File     string   `json:"file"` // empty in a formula, as Line is 0
	Line     int      `json:"line"`
	Name     string   `json:"name,omitempty"` // what the scheme calls the result
	Source   string   `json:"source"`         // as the scheme writes it: "d/c"
	Values   string   `json:"values"`         // the same with the operands' values: "1e-30 / 1e+30"
	Operands []Number `json:"operands"`
	// Result may be complex in a formula, and then has the Bits of both parts. True is then its true value, correctly rounded,
	// and Error the distance from that true value. Both are nil where that is not known.
	Result Number     `json:"result"`
	True   *Number    `json:"true,omitempty"`
	Error  *Roundoffs `json:"error,omitempty"`
	// Finer is set where Result and True are the same, although the operation rounded.
	Finer   *Finer `json:"finer,omitempty"`
	Event   string `json:"event,omitempty" ts:"'overflow' | 'underflow' | 'cancellation' | 'invalid' | 'magnification' | 'branch cut' | 'jump' | 'inaccuracy'"`
	Note    string `json:"note,omitempty"`    // the event in plain words
	Culprit bool   `json:"culprit,omitempty"` // the step that spoiled the result
	// Before is what a scheme did since its last step: the branches that it took, and the names that it changed.
	Before []Aside `json:"before,omitempty"`
}

// maxSteps bounds the trace of a user's scheme that loops. The culprit is shown even if it comes later.
const maxSteps = 500

// A story is a trace, with what went wrong in it.
type story struct {
	trace.Trace
	arithmetic kernel.Arithmetic
	// ideals holds each step's value had nothing rounded, overflowed or underflowed; nil where there is no such number.
	ideals  []*big.Float
	culprit int
}

func newStory(run trace.Trace, arithmetic kernel.Arithmetic) *story {
	s := &story{Trace: run, arithmetic: arithmetic, ideals: make([]*big.Float, len(run.Steps)), culprit: -1}
	for i, step := range run.Steps {
		s.ideals[i] = evaluate(step, s.idealOperands(step))
	}
	return s
}

// idealOperands returns a step's operands as they would ideally be.
func (s *story) idealOperands(step trace.Step) []*big.Float {
	operands := actualOperands(step)
	for i, from := range step.From {
		if from >= 0 && step.Operands[i].IsFloat() {
			operands[i] = s.ideals[from]
		}
	}
	return operands
}

// rounds reports whether a step is arithmetic, and not a test or a change of sign.
func rounds(step trace.Step) bool {
	return step.Result.IsFloat() && slices.Contains([]kernel.Op{
		kernel.Add, kernel.Sub, kernel.Mul, kernel.Div, kernel.Sqrt, kernel.FMA, kernel.Scale, kernel.Convert,
	}, step.Op) && (step.Op != kernel.Convert || step.Operands[0].IsFloat() && step.Operands[0].Format().Width() > step.Result.Format().Width())
}

// steps returns those that are shown, and what follows the last.
func (s *story) steps() (steps []Step, after []Aside) {
	steps, before := []Step{}, asides(s.Trace)
	for i, step := range s.Steps {
		if !rounds(step) || len(steps) >= maxSteps && i != s.culprit {
			continue
		}
		shown := Step{
			File: step.File, Line: step.Line, Name: step.Name, Source: step.Text, Values: withValues(step),
			Result: numberOf(step.Result.Format(), step.Value), Culprit: i == s.culprit, Before: before[i],
		}
		for j, x := range step.Args {
			if step.Operands[j].IsFloat() {
				shown.Operands = append(shown.Operands, numberOf(step.Operands[j].Format(), x))
			}
		}
		// A step that would ideally give zero is there to measure a rounding error, unless it is the one to blame.
		if event, note := s.event(i); event != blame.Cancellation || s.ideals[i].Sign() != 0 || shown.Culprit {
			shown.Event, shown.Note = event, note
		}
		steps = append(steps, shown)
	}
	return steps, before[len(s.Steps)]
}

func withValues(step trace.Step) string {
	texts := make([]string, len(step.Args))
	for i, x := range step.Args {
		texts[i] = fmt.Sprint(int32(x))
		if step.Operands[i].IsFloat() {
			texts[i] = numeral.Decimal(step.Operands[i].Format(), x)
		}
	}
	switch step.Op {
	case kernel.Convert:
		return fmt.Sprintf("%s(%s)", step.Result, texts[0])
	case kernel.Scale:
		return texts[0] + " × 2^" + texts[1]
	case kernel.FMA, kernel.Sqrt:
		return strings.ToLower(strings.TrimPrefix(string(step.Op), "fp.")) + "(" + strings.Join(texts, ", ") + ")"
	}
	if strings.HasPrefix(texts[1], "-") {
		texts[1] = "(" + texts[1] + ")"
	}
	return texts[0] + " " + strings.Replace(string(step.Op), "*", "×", 1) + " " + texts[1]
}

// event says what a step did beyond an ordinary rounding, if anything.
func (s *story) event(i int) (event, note string) {
	step := s.Steps[i]
	if !rounds(step) {
		return "", ""
	}
	f, operands := step.Result.Format(), actualOperands(step)
	flushes := s.arithmetic.Flushes(step.Op)
	for j, x := range step.Args {
		if flushes && step.Operands[j].IsFloat() && step.Operands[j].Format().IsSubnormal(x) {
			return blame.Underflow, fmt.Sprintf("%s is subnormal, and this arithmetic reads it as zero", numeral.Decimal(step.Operands[j].Format(), x))
		}
	}
	unrounded := evaluate(step, operands)
	if unrounded == nil {
		return specialEvent(step)
	}
	if event, note = blame.OutOfRange(f, step.Value, unrounded, flushes); event != "" {
		return event, note
	}
	return s.cancellation(i, unrounded, operands)
}

// specialEvent describes a step that has no real value.
func specialEvent(step trace.Step) (event, note string) {
	for i, x := range step.Args {
		if step.Operands[i].IsFloat() && step.Operands[i].Format().IsNaN(x) {
			return "", ""
		}
	}
	f := step.Result.Format()
	switch {
	case step.Op == kernel.Div && f.IsZero(step.Args[1]) && !f.IsZero(step.Args[0]) && f.IsFinite(step.Args[0]):
		return blame.Overflow, "a division by zero"
	case f.IsNaN(step.Value):
		return blame.Invalid, withValues(step) + " has no value"
	case !f.HasNaN():
		return blame.Invalid, fmt.Sprintf("%s has no value, and %v has no NaN", withValues(step), f)
	}
	return "", ""
}

// cancellation reports a sum that is far smaller than its terms, and that lays bare an error which they carry. An
// exact cancellation does no harm, and error-free transformations rest on it.
func (s *story) cancellation(i int, sum *big.Float, operands []*big.Float) (event, note string) {
	step := s.Steps[i]
	f, term := step.Result.Format(), operands[len(operands)-1]
	if step.Op != kernel.Add && step.Op != kernel.Sub && step.Op != kernel.FMA || term.Sign() == 0 {
		return "", ""
	}
	lost := f.Precision()
	if sum.Sign() != 0 {
		lost = min(term.MantExp(nil)-sum.MantExp(nil), lost)
	}
	if lost < 1 || s.ideals[i] == nil || relativeError(sum, s.ideals[i]) <= 2*f.Float64(f.Eps()) {
		return "", ""
	}
	return blame.Cancellation, fmt.Sprintf("%d of the terms' %d bits cancel, which magnifies their earlier errors; unrounded, the sum is %s",
		lost, f.Precision(), blame.Roughly(s.ideals[i]))
}
