package reproducer

import (
	"fmt"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/lab"
)

// CandidateAsFunction returns one of a subject's candidates in WGSL, GLSL or C. A formula without a name is called f.
// The code has no choice of a scheme for "/", nor in C of an arithmetic, so its caveats say where the study's method differed.
func CandidateAsFunction(language paste.Language, s lab.Subject, candidate string, format fp.Format, studied lab.Method) (Code, error) {
	f, tier, err := candidateOf(s, candidate)
	if err != nil {
		return Code{}, err
	}
	code := Code{Caveats: []string{}}
	if language == paste.C && tier == string(subject.Fast) {
		tier, code.Caveats = string(subject.Precise), append(code.Caveats, "The fast tier runs on a shader's built-ins, so this code is of the precise tier.")
	}
	text, options := f.Text, paste.Options{Tier: tier, Formats: code.formatsFor(language, format)}
	if f.Named == nil {
		var names []string
		for _, v := range f.Variables {
			if names = append(names, v.Name); v.Kind != subject.Complex {
				options.Real = append(options.Real, v.Name)
			}
		}
		if f.Syntax.Head == nil {
			text = fmt.Sprintf("f(%s) = %s", strings.Join(names, ", "), text)
		}
	}
	switch {
	case studied.Arithmetic == "" || studied.Arithmetic == lab.IEEE || tier == string(subject.Fast):
	case studied.Arithmetic == lab.Hardware || language == paste.C:
		code.Caveats = append(code.Caveats, roundsAsIEEE(string(studied.Arithmetic)))
	default:
		options.Arithmetic = string(studied.Arithmetic)
	}
	if studied.Scheme != "" && studied.Scheme != "exact" && f.Divides() {
		code.Caveats = append(code.Caveats, fmt.Sprintf("This code divides as its tier does, and not by %s.", studied.Scheme))
	}
	code.Text, err = paste.Source(language, options, text)
	return code, err
}

func candidateOf(s lab.Subject, name string) (f *formula.Formula, tier string, err error) {
	f, err = formula.Find(s.Text, subject.Precise, formula.Options{Real: s.Real})
	switch {
	case err != nil, f.Named == nil && name == lab.OwnFormula:
		return f, s.Tier, err
	case f.Named != nil && (name == string(subject.Precise) || name == string(subject.Fast)):
		return f, name, nil
	case name == lab.Textbook && f.Textbook() != nil:
		return f.Textbook(), string(subject.Precise), nil
	}
	f, err = f.Rewritten(name)
	return f, s.Tier, err
}
