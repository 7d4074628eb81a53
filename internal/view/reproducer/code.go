package reproducer

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wgsl"
)

// CodeRequest asks for one division as source code.
type CodeRequest struct {
	Language string    `json:"language" ts:"'go' | 'c++' | 'python' | 'wgsl'"`
	Format   fp.Format `json:"format"`
	lab.Method
	Dividend string `json:"dividend,omitempty"` // a complex literal; not read for WGSL
	Divisor  string `json:"divisor,omitempty"`
}

// Code is source code, ready to copy.
type Code struct {
	Text    string   `json:"text"`
	Caveats []string `json:"caveats"` // what the language cannot do as the lab did, in sentences
}

// CodeOf returns a program in Go, C++ or Python that repeats a scheme's operations on one operand and prints the result,
// or the whole scheme as a WGSL function.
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
	if request.Language == "wgsl" {
		return schemeInWGSL(f, scheme.Name, m)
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

// schemeInWGSL takes what it can from the library for users. That has no added scheme, and no arithmetic but IEEE.
func schemeInWGSL(f fp.Format, scheme string, m subject.Candidate) (code Code, err error) {
	code.Caveats = []string{}
	if m.Library == library.Builtin() && (m.Arithmetic == kernel.Arithmetic{} || m.IsQuotient()) {
		code.Text, err = wgsl.Source(wgsl.Options{Formats: []fp.Format{f}}, "cdiv_"+strings.ReplaceAll(scheme, "-", "_"))
		return code, err
	}
	shader := emit.NewShader(m.Library, m.Arithmetic, emit.Options{Prefix: wgsl.DefaultPrefix})
	name, _, err := shader.Add(m.Kernel, f)
	if err != nil {
		return code, err
	}
	values := "It is integer code on encodings (in f64, low word first), and gives the same bits on every adapter."
	if m.Arithmetic.Hardware {
		values = "It runs on the adapter's own floats, so its bits differ from one adapter to the next."
		code.Caveats = append(code.Caveats, values)
	}
	header := fmt.Sprintf("%s(a, b, c, d) is (a + bi) / (c + di) by the scheme %s, in %v, under the arithmetic %s.\n%s",
		name, scheme, f, subject.ArithmeticName(m.Arithmetic), values)
	text, err := shader.Text("")
	code.Text = emit.Comment(header) + "\n" + text
	return code, err
}
