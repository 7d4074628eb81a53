package reproducer

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/lab"
)

// CodeRequest asks for one division as source code.
type CodeRequest struct {
	Language string    `json:"language" ts:"'go' | 'c++' | 'python' | 'wgsl' | 'glsl' | 'c'"`
	Format   fp.Format `json:"format"`
	lab.Method
	Dividend string `json:"dividend,omitempty"` // a complex literal; not read for WGSL, GLSL and C
	Divisor  string `json:"divisor,omitempty"`
}

// Code is source code, ready to copy.
type Code struct {
	Text    string   `json:"text"`
	Caveats []string `json:"caveats"` // what the language cannot do as the lab did, in sentences
}

// CodeOf returns a program in Go, C++ or Python that repeats a scheme's operations on one operand and prints the result,
// or the whole scheme as a function in WGSL, GLSL or C.
func CodeOf(l *lab.Lab, request CodeRequest) (Code, error) {
	f := request.Format
	m, err := l.Candidate(f, request.Method)
	if err != nil {
		return Code{}, err
	}
	scheme, err := l.Scheme(cmp.Or(request.Scheme, "exact"))
	if err != nil {
		return Code{}, err
	}
	if language := paste.Language(request.Language); language.IsKnown() {
		return schemeAsFunction(language, f, scheme.Name, m)
	}
	x, _, dividendErr := numeral.ParseOperand(f, "dividend", request.Dividend)
	y, _, divisorErr := numeral.ParseOperand(f, "divisor", request.Divisor)
	if err := errors.Join(dividendErr, divisorErr); err != nil {
		return Code{}, err
	}
	d := division{
		Scheme: scheme.Name, Arithmetic: subject.ArithmeticName(m.Arithmetic), Target: kernel.Target{Format: f, Arithmetic: m.Arithmetic},
		Operands: [4]uint64{x[0], x[1], y[0], y[1]}, Caveats: []string{},
	}
	d.Exact[0], d.Exact[1] = divide.ExactBits(f, x[0], x[1], y[0], y[1])
	if m.Arithmetic.Hardware {
		d.Arithmetic, d.Target.Arithmetic = string(lab.IEEE), kernel.Arithmetic{}
		d.Caveats = append(d.Caveats, "No program on a CPU can repeat an adapter's own arithmetic, so this one uses ieee, and its result may differ.")
	}
	if !m.IsQuotient() {
		tracer, err := trace.New(m.Library, m.Kernel, d.Target)
		if err != nil {
			return Code{}, err
		}
		run := tracer.Run(d.Operands[:]...)
		d.Trace = &run
	}
	text, caveats, err := write(request.Language, d)
	return Code{text, caveats}, err
}

// schemeAsFunction returns a whole scheme, which may be an added one, under the method's arithmetic where the language has that.
func schemeAsFunction(language paste.Language, f fp.Format, scheme string, m subject.Candidate) (code Code, err error) {
	code.Caveats = []string{}
	function, err := subject.Lookup("cdiv_"+scheme, subject.Precise)
	if err != nil || m.Library != library.Builtin() {
		function = paste.OwnScheme(scheme, m)
	}
	arithmetic := m.Arithmetic
	if m.IsQuotient() {
		arithmetic = kernel.Arithmetic{}
	}
	switch {
	case language == paste.C && arithmetic != kernel.Arithmetic{Contract: arithmetic.Contract},
		language == paste.GLSL && arithmetic.Hardware && f != fp.F32:
		code.Caveats, arithmetic = append(code.Caveats, roundsAsIEEE(subject.ArithmeticName(arithmetic))), kernel.Arithmetic{}
	case arithmetic.Hardware:
		code.Caveats = append(code.Caveats, "It runs on the adapter's own floats, so its bits differ from one adapter to the next.")
	}
	if (arithmetic != kernel.Arithmetic{}) {
		function.Bound.Text += "; here under the arithmetic " + subject.ArithmeticName(arithmetic)
	}
	writer := paste.NewWriter(language, m.Library, subject.Precise, paste.DefaultPrefix, arithmetic)
	writer.Add(function, code.formatsFor(language, f)...)
	code.Text, err = writer.Text()
	return code, err
}

func roundsAsIEEE(studied string) string {
	return fmt.Sprintf("This code rounds as ieee does, so its results may differ from those under %s.", studied)
}

// formatsFor returns the format that was asked for or, for C, none, which stands for both of those that it has.
func (c *Code) formatsFor(language paste.Language, f fp.Format) []fp.Format {
	if language != paste.C {
		return []fp.Format{f}
	}
	if f != fp.F32 && f != fp.F64 {
		c.Caveats = append(c.Caveats, fmt.Sprintf("C has no %v, so this code is in float and double.", f))
	}
	return nil
}
