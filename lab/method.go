package lab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/files/setting"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/subject/userscheme"
)

// Arithmetic says how each operation of a scheme rounds. The zero value stands for a library's own, and else for IEEE.
type Arithmetic string

// The arithmetics. Those between IEEE and Hardware are modifiers, which "+" joins in any order: "up+sat". All but
// Hardware give the same bits on every device.
const (
	IEEE       Arithmetic = "ieee"    // round to nearest even, subnormals kept
	FTZ        Arithmetic = "ftz"     // subnormal operands and results are flushed to zero
	FMA        Arithmetic = "fma"     // a product that is directly an operand of + or − is fused
	FTZFMA     Arithmetic = "ftz+fma" // both
	Up         Arithmetic = "up"      // toward +∞
	Down       Arithmetic = "down"    // toward −∞
	TowardZero Arithmetic = "zero"
	Saturate   Arithmetic = "sat"      // the largest finite value in place of an infinity
	InF32      Arithmetic = "f32"      // computed in f32, and rounded once at the end
	Hardware   Arithmetic = "hardware" // the adapter's own f32 or f16
)

// Mixed is no arithmetic to ask for. A study reports it if its libraries differ in theirs; its other schemes ran under IEEE.
const Mixed = "mixed"

// Method is a scheme under an arithmetic.
type Method struct {
	Scheme     string     `json:"scheme"` // a scheme's name, or that of a library that ships it
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
}

func (a Arithmetic) rules() kernel.Arithmetic {
	rules, _ := subject.ParseArithmetic(string(a))
	return rules
}

// orDefault returns the name that results give an arithmetic, or the same text if it is none.
func (a Arithmetic) orDefault() Arithmetic {
	rules, err := subject.ParseArithmetic(string(a))
	if err != nil {
		return a
	}
	return Arithmetic(subject.ArithmeticName(rules))
}

const exactScheme = "exact"

// Origin says what a library's name stood for. It is empty for a scheme that was asked for by its own name.
type Origin struct {
	Library    string     `json:"library,omitempty"` // with its version: "JAX 0.10.2 (CPU with AVX2)"
	Scheme     string     `json:"scheme,omitempty"`
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
}

// A method is a Method ready to run.
type method struct {
	subject.Candidate
	name       string // the library's if it was asked for by that, and else the scheme's
	origin     Origin
	scheme     divide.Scheme
	arithmetic Arithmetic
	digest     string // of a user's scheme; empty for the catalogue's

	// These are set in a candidate of another subject than division.
	formula  *formula.Formula
	way      formula.Way
	division *method // what was chosen for "/"
}

// String gives the name, and the arithmetic unless that is IEEE.
func (m method) String() string {
	if m.arithmetic == IEEE {
		return m.name
	}
	return fmt.Sprintf("%s (%s)", m.name, m.arithmetic)
}

// sharedArithmetic returns the arithmetic of a study's methods. The exact quotient goes with any.
func sharedArithmetic(methods []method, asked Arithmetic) Arithmetic {
	shared := asked
	if asked != "" {
		shared = asked.orDefault()
	}
	for _, m := range methods {
		switch {
		case m.IsQuotient():
		case shared == "":
			shared = m.arithmetic
		case shared != m.arithmetic:
			return Mixed
		}
	}
	return shared.orDefault()
}

// checkArithmetic says why the lab cannot run an arithmetic in a format, if it cannot.
func (l *Lab) checkArithmetic(f fp.Format, arithmetic Arithmetic) error {
	switch _, err := subject.ParseArithmeticIn(f, string(arithmetic)); {
	case err != nil:
		return err
	case arithmetic != Hardware:
		return nil
	case f != fp.F32 && f != fp.F16:
		return fmt.Errorf("WebGPU has no hardware %v; the arithmetic hardware runs in f32, and in f16 on some adapters, and ieee runs in every format", f)
	case l.device == nil:
		return errors.New("the arithmetic hardware is a WebGPU adapter's own, and this is running on the CPU; " + setting.Adapter + ", or choose ftz+fma, which behaves as many GPUs do")
	case f == fp.F16 && !l.device.Info().ShaderF16:
		return fmt.Errorf("%v has no hardware f16; choose f32, or the arithmetic ieee", l.device.Info())
	}
	return nil
}

func (l *Lab) method(f fp.Format, request Method) (method, error) {
	m := method{arithmetic: request.Arithmetic.orDefault()}
	if err := numeral.CheckFormat(f); err != nil {
		return m, err
	}
	if err := l.checkArithmetic(f, m.arithmetic); err != nil {
		return m, err
	}
	if added, ok := l.addedScheme(request.Scheme); ok {
		m.name, m.scheme, m.digest = added.Name, added.Scheme, added.digest
		m.Candidate = subject.Candidate{Library: added.library, Kernel: added.entry, Arithmetic: m.arithmetic.rules()}
		if rounding := m.Arithmetic.Rounding; rounding != fp.Nearest || !slices.Contains(fp.Formats(), f) {
			return m, userscheme.CheckLimits(added.library, added.entry, kernel.Arithmetic{Rounding: rounding, InF32: m.Arithmetic.InF32}, f)
		}
		return m, nil
	}
	scheme, err := l.Scheme(cmp.Or(request.Scheme, exactScheme))
	if err != nil {
		return m, err
	}
	if err := checkRunsIn(scheme, f); err != nil {
		return m, err
	}
	m.name, m.scheme = cmp.Or(scheme.Alias, scheme.Name), scheme
	if named, isLibrary := scheme.Library(); isLibrary {
		m.arithmetic = cmp.Or(request.Arithmetic, Arithmetic(named.ArithmeticIn(f))).orDefault()
		m.origin = Origin{named.String(), scheme.Name, m.arithmetic}
	}
	// The scheme exact is the reference itself, unless the arithmetic changes its one rounding.
	rules := m.arithmetic.rules()
	if m.Candidate = subject.Builtin("divide." + scheme.Function); scheme.Name == exactScheme && rules.Rounding == fp.Nearest && !rules.InF32 {
		m.Candidate = subject.Quotient()
	}
	m.Arithmetic = rules
	return m, nil
}

// inFormula returns what a formula's "/" does under this method of division.
func (m method) inFormula() subject.Candidate {
	if m.scheme.Name == exactScheme {
		return subject.Quotient()
	}
	return m.Candidate
}

// checkRunsIn refuses a library's name in a format where the library divides in another way, or not at all.
func checkRunsIn(scheme divide.Scheme, f fp.Format) error {
	if named, isLibrary := scheme.Library(); isLibrary && !slices.Contains(named.Formats, f) {
		return fmt.Errorf("%s stands for %v in %s, and says nothing of what that computes in %v; choose the format %v, or ask for %s, which is its formula in any format",
			scheme.Alias, named, numeral.List(named.Formats), f, named.Formats[0], scheme.Name)
	}
	if !scheme.Supports(f) {
		return fmt.Errorf("the scheme %s does not run in %v; it runs in %s", scheme.Name, f, subject.DescribeFormats(scheme.Formats))
	}
	return nil
}

// choose returns the named schemes, each once. No names stand for all the schemes that run in the format.
func (l *Lab) choose(f fp.Format, names []string, arithmetic Arithmetic) ([]method, error) {
	if err := numeral.CheckFormat(f); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		for _, scheme := range l.Schemes() {
			if scheme.Supports(f) {
				names = append(names, scheme.Name)
			}
		}
	}
	var methods []method
	for _, name := range names {
		m, err := l.method(f, Method{name, arithmetic})
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(methods, func(other method) bool { return other.name == m.name }) {
			methods = append(methods, m)
		}
	}
	return methods, nil
}

func runnable(methods []method) []subject.Candidate {
	inner := make([]subject.Candidate, len(methods))
	for i, m := range methods {
		inner[i] = m.Candidate
	}
	return inner
}
