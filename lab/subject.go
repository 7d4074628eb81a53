package lab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/files/setting"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/study/trial"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// Subject says what a study is of. The zero Subject is division, whose candidates are the schemes. For any other, the
// schemes of a request say what "/" does with a complex divisor.
type Subject struct {
	// Text is a function's name, such as "csqrt", or a formula, such as "(exp(z) - 1)/z".
	Text string `json:"subject,omitempty"`
	// Real names the formula's real variables. The others are complex.
	Real []string `json:"real,omitempty" ts:"readonly string[]"`
	// Also has rewrites: formulas of the same variables, which are judged against the subject's true value.
	Also []string `json:"also,omitempty" ts:"readonly string[]"`
	// Tier is "precise", which is the default, or "fast", which needs an adapter.
	Tier string `json:"tier,omitempty"`
}

// The names of a subject's own candidates, beside those of the tiers.
const (
	OwnFormula = "formula"
	Textbook   = "textbook" // a function as a first course states it
)

func (s Subject) isDivision() bool { return s.Text == "" }

// isMovable reports whether a study under this arithmetic would mean the same on the CPU.
func (s Subject) isMovable(arithmetic Arithmetic) bool {
	tier, _ := subject.ParseTier(s.Tier)
	return arithmetic != Hardware && tier != subject.Fast
}

func (s Subject) read() (*formula.Formula, subject.Tier, error) {
	tier, err := subject.ParseTier(s.Tier)
	if err != nil {
		return nil, tier, err
	}
	if slices.ContainsFunc(s.Also, func(text string) bool { return strings.TrimSpace(text) == "" }) {
		return nil, tier, errors.New("a rewrite is empty; write a formula, or leave it out")
	}
	f, err := formula.Find(s.Text, tier, formula.Options{Real: s.Real})
	return f, tier, err
}

// Candidates returns the names of the subject's candidates: its own first, and then the rewrites, under their texts.
func (s Subject) Candidates() ([]string, error) {
	f, tier, err := s.read()
	if err != nil {
		return nil, err
	}
	names := []string{OwnFormula}
	if f.Named != nil {
		names = slices.Compact([]string{string(tier), string(subject.Precise)})
	}
	if f.Textbook() != nil {
		names = append(names, Textbook)
	}
	for _, text := range s.Also {
		if !slices.Contains(names, text) {
			names = append(names, text)
		}
	}
	return names, nil
}

// A contest is a subject in a format, and what judges its results.
type contest struct {
	referee
	format  fp.Format
	subject Subject
	trial   *trial.Trial // nil for division
}

func newContest(f fp.Format, s Subject) (*contest, error) {
	if err := numeral.CheckFormat(f); err != nil {
		return nil, err
	}
	if s.isDivision() {
		if len(s.Real)+len(s.Also) > 0 || s.Tier != "" {
			return nil, errors.New("real variables, rewrites and tiers go with a function or a formula, and none was given")
		}
		return divisionContest(f), nil
	}
	read, _, err := s.read()
	if err != nil {
		return nil, err
	}
	t, err := trial.New(read, f)
	s.Text = read.Text
	return &contest{ofFormula{t}, f, s, t}, err
}

func divisionContest(f fp.Format) *contest { return &contest{referee: ofDivision{f}, format: f} }

// field returns the methods that take part in a contest. For division they are the schemes, and for another subject each
// of its candidates, once with each scheme if it divides.
func (l *Lab) field(c *contest, schemes []string, arithmetic Arithmetic) (methods []method, err error) {
	if c.trial == nil {
		return l.choose(c.format, schemes, arithmetic)
	}
	names, err := c.subject.Candidates()
	if err != nil {
		return nil, err
	}
	divisions, err := l.choose(c.format, slices.Concat(schemes, []string{exactScheme})[:max(len(schemes), 1)], arithmetic)
	if err != nil {
		return nil, err
	}
	if err := c.checkSchemes(schemes); err != nil {
		return nil, err
	}
	for _, name := range names {
		for i, division := range divisions {
			m, err := l.candidate(c, name, division)
			if err != nil {
				return nil, err
			}
			if m.formula.Divides() && len(divisions) > 1 {
				m.name += " with " + division.name
			}
			if i == 0 || m.formula.Divides() {
				methods = append(methods, m)
			}
		}
	}
	return methods, nil
}

// checkSchemes is checkDivides for the subject, its rewrites and any further candidates.
func (c *contest) checkSchemes(schemes []string, candidates ...string) error {
	formulas := []*formula.Formula{c.trial.Formula}
	for _, text := range slices.Concat(c.subject.Also, candidates) {
		// The name of a tier or the like is no rewrite, and a faulty one is refused where it is run.
		if rewrite, err := c.trial.Rewritten(text); err == nil {
			formulas = append(formulas, rewrite)
		}
	}
	return checkDivides(schemes, formulas...)
}

// checkDivides refuses schemes that would change nothing in a subject, which comes first, or in its rewrites.
func checkDivides(schemes []string, formulas ...*formula.Formula) error {
	if strings.Join(schemes, "") == "" || slices.ContainsFunc(formulas, (*formula.Formula).Divides) {
		return nil
	}
	return fmt.Errorf("a scheme says what / does with a complex divisor, and %s has no such division", formulas[0].Text)
}

// candidate returns one of a subject's Candidates, or any other rewrite, with "/" done by a method of division. The empty
// name is the subject's own.
func (l *Lab) candidate(c *contest, name string, division method) (m method, err error) {
	m = method{name: name, formula: c.trial.Formula, arithmetic: division.arithmetic, division: &division}
	if m.way.Tier, err = subject.ParseTier(c.subject.Tier); err != nil {
		return m, err
	}
	switch isFunction := c.trial.Named != nil; {
	case name == "" && isFunction:
		m.name = string(m.way.Tier)
	case name == "" || name == OwnFormula && !isFunction:
		m.name = OwnFormula
	case isFunction && (name == string(subject.Precise) || name == string(subject.Fast)):
		m.way.Tier = subject.Tier(name)
	case name == Textbook:
		if m.way.Tier, m.formula = subject.Precise, c.trial.Textbook(); m.formula == nil {
			return m, fmt.Errorf("%s has no textbook form", c.subject.Text)
		}
	default:
		if m.formula, err = c.trial.Rewritten(name); err != nil {
			return m, err
		}
	}
	if m.formula.Divides() {
		m.way.Scheme, m.origin, m.digest = division.inFormula(), division.origin, division.digest
	}
	if m.way.Tier == subject.Fast {
		if m.arithmetic = Hardware; l.device == nil {
			return m, errNoFastTier
		}
	}
	function, err := m.formula.Function(m.way)
	if err != nil {
		return m, err
	}
	m.Candidate, err = m.formula.Under(m.way, m.arithmetic.rules())
	return m, cmp.Or(err, function.Check(c.format))
}

var errNoFastTier = errors.New("the fast tier is a WebGPU adapter's built-ins, and the CPU has none to measure; " + setting.Adapter)

// Argument is the value of a variable. Text and Hex read back to the same bits.
type Argument struct {
	Name string `json:"name"`
	Text string `json:"text"`
	Hex  string `json:"hex"`
}

// argumentsOf writes the scalars of some variables.
func argumentsOf(variables []subject.Value, f fp.Format, scalars []uint64) (arguments []Argument) {
	for _, v := range variables {
		text := fmt.Sprint(int32(scalars[0]))
		argument := Argument{v.Name, text, text}
		if own := arrays.TypeOf(v, f).Format; own != 0 {
			z := valueOf(own, scalars[:v.Kind.Scalars()])
			argument.Text, argument.Hex = z.Text, z.Hex
		}
		arguments, scalars = append(arguments, argument), scalars[v.Kind.Scalars():]
	}
	return arguments
}
