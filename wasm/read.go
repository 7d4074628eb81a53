//go:build js && wasm

package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/view/notation"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

// A reading is what the page needs to know of a subject before it studies it.
type reading struct {
	// Subject is the request without what does not apply to it, such as an empty rewrite. It can go into any study.
	Subject   lab.Subject `json:"subject"`
	Kind      string      `json:"kind" ts:"'division' | 'function' | 'formula'"`
	Variables []variable  `json:"variables"`
	// Candidates is empty for division, whose candidates are the schemes.
	Candidates []candidate `json:"candidates"`
	// Divides says that some candidate has a "/" which a scheme can do.
	Divides bool `json:"divides"`
	// Fault is why the subject cannot be studied. The other fields then hold what was read before it.
	Fault *formula.Error `json:"fault,omitempty"`
}

type variable struct {
	Name    string `json:"name"`
	Kind    string `json:"kind" ts:"'real' | 'complex' | 'integer'"`
	Example string `json:"example"` // its value, until it is given one
	// Format is set if the variable has that one whatever the study's is, as in a conversion.
	Format fp.Format `json:"format,omitzero"`
}

type candidate struct {
	Name  string          `json:"name"`
	Lines []notation.Term `json:"lines"`
}

// read takes a subject as it is being typed, so a fault in it is a result and no error.
func read(asked lab.Subject) (reading, error) {
	r := reading{Kind: "division", Variables: []variable{}, Candidates: []candidate{}, Divides: true}
	if r.Subject.Text = strings.TrimSpace(asked.Text); r.Subject.Text == "" {
		return r, nil
	}
	r.Kind, r.Divides = "formula", false
	if formula.IsName(r.Subject.Text) {
		r.Kind = "function"
	}
	names := formula.VariablesIn(r.Subject.Text)
	r.Subject.Real = slices.DeleteFunc(asked.Real, func(name string) bool { return !slices.Contains(names, name) })
	tier, err := subject.ParseTier(asked.Tier)
	if err != nil {
		return r, err
	}
	if tier != subject.Precise {
		r.Subject.Tier = asked.Tier
	}
	f, err := formula.Find(r.Subject.Text, tier, formula.Options{Real: r.Subject.Real})
	if err != nil {
		return r.refused(r.Subject.Text, err), nil
	}
	for _, v := range f.Variables {
		r.Variables = append(r.Variables, variable{v.Name, v.Kind.String(), scene.Mild(v.Kind), arrays.TypeOf(v, 0).Format})
	}
	own, err := r.Subject.Candidates()
	for _, name := range own {
		if name == lab.Textbook {
			r.add(name, f.Textbook())
		} else {
			r.add(name, f)
		}
	}
	for _, text := range asked.Also {
		if text = strings.TrimSpace(text); text == "" || slices.Contains(r.Subject.Also, text) {
			continue
		}
		rewrite, err := f.Rewritten(text)
		if err != nil {
			return r.refused(text, err), nil
		}
		r.Subject.Also = append(r.Subject.Also, text)
		r.add(text, rewrite)
	}
	return r, err
}

func (r *reading) add(name string, f *formula.Formula) {
	r.Candidates, r.Divides = append(r.Candidates, candidate{name, notation.Lines(f)}), r.Divides || f.Divides()
}

func (r *reading) refused(text string, err error) reading {
	fault, hasPlace := errors.AsType[*formula.Error](err)
	if r.Fault = fault; !hasPlace {
		r.Fault = &formula.Error{Source: text, Reason: err.Error()}
	}
	return *r
}
