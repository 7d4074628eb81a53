package lab

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/study/blame"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/truth"
)

// ExplainRequest asks for one quotient under several schemes, or for one value of another subject under its candidates.
type ExplainRequest struct {
	Subject
	Format   fp.Format `json:"format"`
	Dividend string    `json:"dividend,omitempty"` // a complex literal
	Divisor  string    `json:"divisor,omitempty"`
	// Arguments has a literal for each of the subject's variables.
	Arguments  map[string]string `json:"arguments,omitempty"`
	Schemes    []string          `json:"schemes,omitempty"` // none stands for all that support the format
	Arithmetic Arithmetic        `json:"arithmetic,omitempty"`
	// OnDevice has the lab's device compute each result too, and makes it an error if that is not the trace's.
	OnDevice bool `json:"onDevice,omitempty"`
	// Given is a literal for the result that some other code gave at this point. Two results are written as a complex number.
	Given string `json:"given,omitempty"`
	// NoRewrites leaves out the rewrites, which take thousands of samples to measure.
	NoRewrites bool `json:"noRewrites,omitempty"`
}

// Explanation sets each candidate's result beside the exact one.
type Explanation struct {
	Version int `json:"version"`
	Subject
	Format     fp.Format  `json:"format"`
	Arithmetic Arithmetic `json:"arithmetic" ts:"Arithmetic | 'mixed'"`
	Point
	Exact Complex `json:"exact,omitzero" ts:"division"` // absent if the true value is undecided
	// ResultNames is set for a function with two real results, which are then the Re and the Im of each value.
	ResultNames []string `json:"resultNames,omitempty"`
	// Condition is the problem's relative condition number: how many times a small relative change in the arguments is
	// magnified in the true value. It is nil for division, where there is no finite true value, and where it could not be found.
	Condition *Roundoffs `json:"condition,omitempty"`
	Notes     []string   `json:"notes" ts:"nullable"` // on operands that were rounded or did not fit the format, and the like
	Schemes   []Attempt  `json:"schemes"`
	Rewrites  []Rewrite  `json:"rewrites,omitempty"`
	// Given is the request's, judged as a candidate is. It has no trace.
	Given *Attempt `json:"given,omitempty"`
}

// Attempt is one scheme's answer, and how it came about.
type Attempt struct {
	Name string `json:"name"`
	Origin
	Result Complex `json:"result"`
	Verdict
	Re        PartError `json:"re"`
	Im        PartError `json:"im"`
	Diagnosis string    `json:"diagnosis"`           // what happened, in plain words
	Cause     Cause     `json:"cause,omitempty"`     // of a formula's failure
	Trace     []Step    `json:"trace" ts:"nullable"` // empty under the arithmetic hardware, and for a scheme that works in integers
	After     []Aside   `json:"after,omitempty"`     // what a scheme did after its last step
}

// PartError judges one part of a result. Right, Wrong and Tail together spell it in decimal.
type PartError struct {
	Class Class  `json:"class"`
	Steps uint64 `json:"steps,string"`
	Right string `json:"right"` // the leading characters, which agree with the exact part
	Wrong string `json:"wrong"` // the rest of the digits
	Tail  string `json:"tail"`  // what follows the digits and is right again: the exponent
}

// Explain works one value under each candidate. A scheme's results under Hardware come from the adapter, and have no
// trace; all others are the same on every device, and are traced on the CPU.
func (l *Lab) Explain(ctx context.Context, request ExplainRequest) (*Explanation, error) {
	return onDevice(ctx, l, request.isMovable(request.Arithmetic), func(l *Lab) (*Explanation, error) { return l.explain(ctx, request) })
}

func (l *Lab) explain(ctx context.Context, request ExplainRequest) (*Explanation, error) {
	c, err := newContest(request.Format, request.Subject)
	if err != nil {
		return nil, err
	}
	methods, err := l.field(c, request.Schemes, request.Arithmetic)
	if err != nil {
		return nil, err
	}
	args, notes, err := request.arguments(c)
	if err != nil {
		return nil, err
	}
	p := c.problemAt(args)
	explanation := &Explanation{
		Version: Version, Subject: c.subject, Format: c.format, Arithmetic: sharedArithmetic(methods, request.Arithmetic),
		Point: c.operands(args), Notes: append(p.notes(), notes...),
	}
	if c.trial != nil && len(c.trial.Results) == 2 {
		explanation.ResultNames = []string{c.trial.Named.Results[0].Name, c.trial.Named.Results[1].Name}
	}
	if p.value.Status != truth.Undecided {
		explanation.Exact = c.written(p.value.Rounded)
	}
	for _, m := range methods {
		attempt, err := l.attempt(ctx, p, m, request.OnDevice)
		if err != nil {
			return nil, err
		}
		explanation.Schemes = append(explanation.Schemes, attempt)
	}
	if request.Given != "" {
		result, notes, err := c.readResult(request.Given)
		if err != nil {
			return nil, err
		}
		explanation.Given, explanation.Notes = new(p.judged(method{name: givenName}, result)), append(explanation.Notes, notes...)
	}
	if c.trial == nil || p.value.Status != truth.Decided {
		return explanation, nil
	}
	if condition := p.point.Condition(); !math.IsNaN(condition) {
		explanation.Condition = new(Roundoffs(condition))
	}
	if !request.NoRewrites {
		explanation.Rewrites, err = l.rewritesAt(ctx, p, methods[0], explanation.Schemes[0].Verdict)
	}
	return explanation, err
}

const givenName = "given"

// readResult reads a value of the kind that the subject's results have.
func (c *contest) readResult(text string) (result [2]uint64, notes []string, err error) {
	f, _ := c.output()
	if number, ok := literal.Scan(text); ok && c.trial != nil {
		switch {
		case number.Complex && c.trial.Parts == 1:
			return result, nil, fmt.Errorf("the given result, %s, is complex, and the subject's is real", literal.Quote(text))
		case !number.Complex && len(c.trial.Results) == 2:
			return result, nil, fmt.Errorf("the given result, %s, is one number, and the subject has two; write them as (1, 2)", literal.Quote(text))
		}
	}
	return numeral.ParseNoting(f, "given result", text)
}

// arguments reads the request's operands or variables, and has a note for each part that the format visibly changes.
func (r ExplainRequest) arguments(c *contest) (args []uint64, notes []string, err error) {
	if c.trial == nil {
		x, dividendNotes, dividendErr := numeral.ParseNoting(c.format, "dividend", r.Dividend)
		y, divisorNotes, err := numeral.ParseNoting(c.format, "divisor", r.Divisor)
		return append(x[:], y[:]...), append(dividendNotes, divisorNotes...), cmp.Or(dividendErr, err)
	}
	args = make([]uint64, c.trial.Scalars())
	if notes, err = c.trial.Assign(args, r.Arguments); err != nil {
		return nil, nil, err
	}
	hints := map[string]string{"e": "; Euler's number is exp(1)", "j": "; the imaginary unit is i or 1j", "I": "; the imaginary unit is i"}
	for _, v := range c.trial.Variables {
		if _, isGiven := r.Arguments[v.Name]; !isGiven {
			return nil, nil, fmt.Errorf("the variable %s needs a value, such as %[1]s=0.5%s", v.Name, hints[v.Name])
		}
	}
	return args, notes, nil
}

// A problem is one point of a subject, and its right answer.
type problem struct {
	*contest
	args  []uint64
	value *truth.Value
	point *blame.Point // nil for division
}

func (c *contest) problemAt(args []uint64) problem {
	if c.trial == nil {
		return problem{c, args, new(c.trueValue(args)), nil}
	}
	return problem{c, args, new(c.trial.SignedAt(args)), blame.At(c.trial, args)}
}

// output returns the format of the results, and the names of their parts in a sentence.
func (c *contest) output() (f fp.Format, parts [2]string) {
	switch {
	case c.trial == nil:
		return c.format, [2]string{"real part", "imaginary part"}
	case c.trial.Kind() == subject.Complex:
		return c.trial.Output, [2]string{"real part", "imaginary part"}
	}
	return c.trial.Output, [2]string{"result", "second result"}
}

func (p problem) notes() []string {
	f, names := p.output()
	switch v := p.verdict(p.args, p.value, p.value.Rounded); {
	case v.Class == Undecided:
		if operation, operand := p.point.HugeOperand(); operand != "" {
			return []string{fmt.Sprintf("The true value is undecided: %s is so large that the highest precision has too few of its digits to find %s.", operand, operation)}
		}
		return []string{"The true value " + isUndecided + "."}
	case v.Class == Special && p.trial == nil:
		return []string{"These operands have no finite quotient, so the results are judged by C Annex G."}
	case v.Class == Special && v.Rule != "":
		return []string{"This is a special value, so the results are judged by C Annex G."}
	case v.Class == Special:
		return []string{"An argument is not finite, or an operation has a pole or no value here, so the results are not judged."}
	}
	notes := []string{}
	for i, part := range p.value.Rounded {
		if !f.IsFinite(part) {
			notes = append(notes, fmt.Sprintf("The true %s is beyond the largest %v, %s, so the right answer is %s.",
				names[i], f, numeral.Brief(f, f.Max()), f.Text(part)))
		} else if !f.HasNaN() && f.Abs(part) == f.Max() {
			notes = append(notes, fmt.Sprintf("The true %s is near or beyond the largest %v, and the format has no infinity, so the right answer is %s.",
				names[i], f, f.Text(part)))
		}
	}
	return notes
}

func (l *Lab) attempt(ctx context.Context, p problem, m method, onDevice bool) (Attempt, error) {
	if err := ctx.Err(); err != nil {
		return Attempt{}, err
	}
	traced := p.traced
	if p.trial != nil {
		traced = func(m method) (Attempt, error) { return l.attemptFormula(ctx, p, m) }
	}
	if !onDevice && m.arithmetic != Hardware || p.trial != nil && m.arithmetic == Hardware {
		return traced(m)
	}
	results, err := l.resultsAt(ctx, p.contest, m, [][]uint64{p.args})
	if err != nil {
		return Attempt{}, err
	}
	observed := p.judged(m, results[0])
	if m.arithmetic == Hardware && !m.IsQuotient() {
		observed.Diagnosis += " The adapter does not show its steps."
		return observed, nil
	}
	attempt, err := traced(m)
	if err == nil && observed.Result != attempt.Result {
		if err = fmt.Errorf("%v gives %s, but the tracer gives %s", m, observed.Result.Hex, attempt.Result.Hex); l.device != nil {
			err = l.device.Fault(err)
		}
	}
	return attempt, err
}

// traced works a division on the CPU.
func (p problem) traced(m method) (Attempt, error) {
	const hasNoSteps = " This scheme works in long integers and rounds once, so it has no steps to show."
	if m.IsQuotient() {
		attempt := p.judged(m, p.value.Rounded)
		attempt.Diagnosis += hasNoSteps
		return attempt, nil
	}
	tracer, err := trace.NewWatching(m.Library, m.Kernel, kernel.Target{Format: p.format, Arithmetic: m.Arithmetic})
	if err != nil {
		return Attempt{}, err
	}
	run := tracer.Run(p.args...)
	attempt := p.judged(m, [2]uint64(run.Results))
	if m.scheme.Name == exactScheme {
		if attempt.Diagnosis += hasNoSteps; p.isComputedInF32(m) {
			attempt.Diagnosis += fmt.Sprintf(" Here it rounds to f32, and that is rounded to %v.", p.format)
		}
		return attempt, nil
	}
	story := newStory(run, m.Arithmetic)
	if attempt.fails() {
		attempt.Diagnosis += story.blame(worsePart(attempt))
	}
	attempt.Trace, attempt.After = story.steps()
	return attempt, nil
}

// worsePart returns the index of the part that gives a result its class.
func worsePart(a Attempt) int {
	if a.Re.Class != a.Class || a.Im.Class == a.Class && a.Im.Steps > a.Re.Steps {
		return 1
	}
	return 0
}

// fails reports whether a result that can be judged is more than close.
func (v Verdict) fails() bool { return slices.Contains(classes[study.Wrong:study.Special], v.Class) }

func (p problem) judged(m method, result [2]uint64) Attempt {
	f, names := p.output()
	exact := p.value.Rounded
	if p.value.Status == truth.Undecided {
		exact = result // no digit is known to be wrong
	}
	a := Attempt{
		Name: m.name, Origin: m.origin, Result: p.written(result), Trace: []Step{}, Verdict: p.verdict(p.args, p.value, result),
		Re: partError(f, exact[0], result[0]), Im: partError(f, exact[1], result[1]),
	}
	worse := worsePart(a)
	subject := "The " + names[worse] + " is "
	switch a.Class {
	case Special, Undecided:
		a.Re.Class, a.Re.Steps, a.Im.Class, a.Im.Steps = a.Class, 0, a.Class, 0
		if a.Diagnosis = "It is not judged."; a.Rule != "" {
			a.Diagnosis = fmt.Sprintf("It %s the rule %s.", map[bool]string{true: "keeps", false: "breaks"}[a.Conforms], strings.Replace(a.Rule, specialValues, "for "+specialValues, 1))
		}
	case Exact:
		if a.Diagnosis = "Both parts are correctly rounded."; a.Result.Text == a.Result.Re.Text {
			a.Diagnosis = "It is correctly rounded."
		} else if p.trial != nil && len(p.trial.Results) == 2 {
			a.Diagnosis = "Both results are correctly rounded."
		}
	case Close:
		a.Diagnosis = subject + numeral.Plural(a.Steps, "step") + " off, which rounding alone can do."
	case Wrong:
		a.Diagnosis = subject + roundCount(a.Steps) + " steps off."
		if a.Normwise <= 4 {
			a.Diagnosis = subject + roundCount(a.Steps) + " steps off, though the normwise error is small."
		}
	default:
		a.Diagnosis = subject + numeral.Decimal(f, result[worse]) + " instead of " + numeral.Decimal(f, exact[worse]) + "."
	}
	if a.Rule == signsOfZeros {
		a.Diagnosis += " A zero has the wrong sign."
	}
	return a
}

// roundCount writes a count in full while that can be read at a glance.
func roundCount(count uint64) string {
	if count < 1e6 {
		return strconv.FormatUint(count, 10)
	}
	return fmt.Sprintf("%.2g", float64(count))
}
