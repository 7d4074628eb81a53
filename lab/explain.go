package lab

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
)

// ExplainRequest asks for one quotient under several schemes.
type ExplainRequest struct {
	Format     fp.Format  `json:"format"`
	Dividend   string     `json:"dividend"` // a complex literal
	Divisor    string     `json:"divisor"`
	Schemes    []string   `json:"schemes,omitempty"` // none stands for all that support the format
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
	// OnDevice has the lab's device compute each result too, and makes it an error if that is not the trace's.
	OnDevice bool `json:"onDevice,omitempty"`
}

// Explanation sets each scheme's result beside the exact one.
type Explanation struct {
	Version    int        `json:"version"`
	Format     fp.Format  `json:"format"`
	Arithmetic Arithmetic `json:"arithmetic" ts:"Arithmetic | 'mixed'"`
	Dividend   Complex    `json:"dividend"`
	Divisor    Complex    `json:"divisor"`
	Exact      Complex    `json:"exact"`
	Notes      []string   `json:"notes" ts:"nullable"` // on operands that did not fit the format, and the like
	Schemes    []Attempt  `json:"schemes"`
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
	Trace     []Step    `json:"trace" ts:"nullable"` // empty under the arithmetic hardware, and for a scheme that works in integers
}

// PartError judges one part of a result. Right, Wrong and Tail together spell it in decimal.
type PartError struct {
	Class Class  `json:"class"`
	Steps uint64 `json:"steps,string"`
	Right string `json:"right"` // the leading characters, which agree with the exact part
	Wrong string `json:"wrong"` // the rest of the digits
	Tail  string `json:"tail"`  // what follows the digits and is right again: the exponent
}

// Explain works one quotient under each scheme. Results under Hardware come from the adapter, and have no trace; all
// others are the same on every device, and are traced on the CPU.
func (l *Lab) Explain(ctx context.Context, request ExplainRequest) (*Explanation, error) {
	return onDevice(ctx, l, request.Arithmetic != Hardware, func(l *Lab) (*Explanation, error) { return l.explain(ctx, request) })
}

func (l *Lab) explain(ctx context.Context, request ExplainRequest) (*Explanation, error) {
	f := request.Format
	methods, err := l.choose(f, request.Schemes, request.Arithmetic)
	if err != nil {
		return nil, err
	}
	x, dividendNotes, err := numeral.ParseOperand(f, "dividend", request.Dividend)
	if err != nil {
		return nil, err
	}
	y, divisorNotes, err := numeral.ParseOperand(f, "divisor", request.Divisor)
	if err != nil {
		return nil, err
	}
	p := problem{format: f, operands: [4]uint64{x[0], x[1], y[0], y[1]}}
	p.exact = exactQuotient(f, p.operands)
	explanation := &Explanation{
		Version: Version, Format: f, Arithmetic: sharedArithmetic(methods, request.Arithmetic),
		Dividend: ComplexOf(f, x[0], x[1]), Divisor: ComplexOf(f, y[0], y[1]), Exact: ComplexOf(f, p.exact[0], p.exact[1]),
		Notes: append(append(p.notes(), dividendNotes...), divisorNotes...),
	}
	for _, m := range methods {
		attempt, err := l.attempt(ctx, p, m, request.OnDevice)
		if err != nil {
			return nil, err
		}
		explanation.Schemes = append(explanation.Schemes, attempt)
	}
	return explanation, nil
}

// A problem is one division and its right answer.
type problem struct {
	format   fp.Format
	operands [4]uint64
	exact    [2]uint64
}

func (p problem) notes() []string {
	f, notes := p.format, []string{}
	if judge(f, p.operands, p.exact, p.exact).Class == Special {
		return append(notes, "These operands have no finite quotient, so the results are judged by C Annex G.")
	}
	for i, part := range p.exact {
		if !f.IsFinite(part) {
			notes = append(notes, fmt.Sprintf("The true %s part is beyond the largest %v, %s, so the right answer is %s.",
				numeral.PartNames[i], f, numeral.Brief(f, f.Max()), f.Text(part)))
		}
	}
	return notes
}

func (l *Lab) attempt(ctx context.Context, p problem, m method, onDevice bool) (Attempt, error) {
	if err := ctx.Err(); err != nil {
		return Attempt{}, err
	}
	if !onDevice && m.arithmetic != Hardware {
		return p.traced(m)
	}
	results, err := l.quotientsOf(ctx, p.format, m, [][4]uint64{p.operands})
	if err != nil {
		return Attempt{}, err
	}
	observed := p.judged(m, results[0])
	if m.arithmetic == Hardware && !m.IsQuotient() {
		observed.Diagnosis += " The adapter does not show its steps."
		return observed, nil
	}
	attempt, err := p.traced(m)
	if err == nil && observed.Result != attempt.Result {
		if err = fmt.Errorf("%v gives %s, but the tracer gives %s", m, observed.Result.Hex, attempt.Result.Hex); l.device != nil {
			err = l.device.Fault(err)
		}
	}
	return attempt, err
}

// traced works the problem on the CPU.
func (p problem) traced(m method) (Attempt, error) {
	if m.IsQuotient() {
		attempt := p.judged(m, p.exact)
		attempt.Diagnosis += " This scheme works in long integers and rounds once, so it has no steps to show."
		return attempt, nil
	}
	tracer, err := trace.New(m.Library, m.Kernel, kernel.Target{Format: p.format, Arithmetic: m.Arithmetic})
	if err != nil {
		return Attempt{}, err
	}
	run := tracer.Run(p.operands[:]...)
	attempt := p.judged(m, [2]uint64(run.Results))
	story := newStory(run, m.Arithmetic)
	if attempt.Class != Exact && attempt.Class != Close && attempt.Class != Special {
		attempt.Diagnosis += story.blame(worsePart(attempt))
	}
	attempt.Trace = story.steps()
	return attempt, nil
}

// worsePart returns the index of the part that gives a result its class.
func worsePart(a Attempt) int {
	if a.Re.Class != a.Class || a.Im.Class == a.Class && a.Im.Steps > a.Re.Steps {
		return 1
	}
	return 0
}

func (p problem) judged(m method, result [2]uint64) Attempt {
	a := Attempt{
		Name: m.name, Origin: m.origin, Result: ComplexOf(p.format, result[0], result[1]), Trace: []Step{},
		Verdict: judge(p.format, p.operands, p.exact, result),
		Re:      partError(p.format, p.exact[0], result[0]), Im: partError(p.format, p.exact[1], result[1]),
	}
	worse := worsePart(a)
	subject := "The " + numeral.PartNames[worse] + " part is "
	switch a.Class {
	case Special:
		a.Re.Class, a.Re.Steps, a.Im.Class, a.Im.Steps = Special, 0, Special, 0
		a.Diagnosis = fmt.Sprintf("It %s the rule %s.", map[bool]string{true: "keeps", false: "breaks"}[a.Conforms], a.Rule)
	case Exact:
		a.Diagnosis = "Both parts are correctly rounded."
	case Close:
		a.Diagnosis = subject + numeral.Plural(a.Steps, "step") + " off, which rounding alone can do."
	case Wrong:
		a.Diagnosis = subject + roundCount(a.Steps) + " steps off."
		if a.Normwise <= 4 {
			a.Diagnosis = subject + roundCount(a.Steps) + " steps off, though the normwise error is small."
		}
	default:
		a.Diagnosis = subject + numeral.Decimal(p.format, result[worse]) + " instead of " + numeral.Decimal(p.format, p.exact[worse]) + "."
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

func partError(f fp.Format, exact, result uint64) PartError {
	class, steps := study.ClassifyPart(soft.Format(f), exact, result)
	part, text := PartError{Class: classes[class], Steps: steps}, numeral.Decimal(f, result)
	if class == study.Exact {
		part.Right = text
		return part
	}
	digits, exponent, _ := strings.Cut(text, "e")
	exactDigits, exactExponent, _ := strings.Cut(numeral.Decimal(f, exact), "e")
	wholeLength := func(digits string) int { return strings.Index(digits+".", ".") }
	if class > study.Wrong || exponent != exactExponent || wholeLength(digits) != wholeLength(exactDigits) || !f.IsFinite(exact) {
		part.Wrong = text
		return part
	}
	// Trailing zeros are not written, but they can be right or wrong like other digits.
	digits, exactDigits = padded(digits, len(exactDigits)), padded(exactDigits, len(digits))
	agreed := 0
	for digits[agreed] == exactDigits[agreed] {
		agreed++
	}
	end := max(strings.Index(text+"e", "e"), agreed+1)
	part.Right, part.Wrong, part.Tail = digits[:agreed], digits[agreed:end], text[strings.Index(text+"e", "e"):]
	return part
}

// padded adds zeros to a decimal until it is this long.
func padded(digits string, length int) string {
	if len(digits) < length && !strings.Contains(digits, ".") {
		digits += "."
	}
	return digits + strings.Repeat("0", max(length-len(digits), 0))
}
