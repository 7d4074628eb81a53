package paste

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/subject/library"
)

const formulaBound = "each operation keeps its own bound, and the whole has none: a survey in Argand measures it"

// subjects are the functions of some names and formulas.
type subjects struct {
	functions []subject.Function
	library   *kernel.Library     // has all their kernels
	ownNames  map[string][]string // for each formula's kernel, the values that its author named
}

// OwnScheme returns a user's scheme as a function, which is named as those of the catalogue's schemes are.
func OwnScheme(name string, scheme subject.Candidate) subject.Function {
	function := subject.Quotient().Function.In(scheme.Library, nil)
	function.Name, function.Kernel, function.Bound.Text = "cdiv_"+strings.ReplaceAll(name, "-", "_"), scheme.Kernel, "z/w by the scheme "+name
	return function
}

func (s *subjects) add(function subject.Function, arithmetic kernel.Arithmetic) {
	if (arithmetic != kernel.Arithmetic{}) {
		function.Bound.Text += "; here under the arithmetic " + subject.ArithmeticName(arithmetic)
	}
	s.functions, s.library = append(s.functions, function), function.Candidate().Library
}

func find(language Language, scheme *subject.Function, texts []string, tier subject.Tier, reals []string, arithmetic kernel.Arithmetic) (*subjects, error) {
	found := &subjects{library: library.Builtin(), ownNames: map[string][]string{}}
	if scheme != nil {
		found.add(*scheme, arithmetic)
	}
	unused := slices.Clone(reals)
	for _, text := range texts {
		own := slices.DeleteFunc(formula.VariablesIn(text), func(name string) bool { return !slices.Contains(reals, name) })
		unused = slices.DeleteFunc(unused, func(name string) bool { return slices.Contains(own, name) })
		f, err := formula.Find(text, tier, formula.Options{Real: own})
		if err != nil {
			return nil, err
		}
		if f.Named == nil {
			if err := checkHead(language, f, found.functions); err != nil {
				return nil, err
			}
		}
		function, err := f.AddedTo(found.library, tier, arithmetic)
		if err != nil {
			return nil, err
		}
		if f.Named == nil {
			function.Name, function.Bound.Text = f.Syntax.Head.Text, f.Text+"\n"+formulaBound
			for _, n := range f.Nodes {
				found.ownNames[function.Kernel] = append(found.ownNames[function.Kernel], n.Name)
			}
		}
		found.add(function, arithmetic)
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("%.40q is declared real, but no formula has that variable", unused[0])
	}
	return found, nil
}

// checkHead refuses a formula without a name of its own.
func checkHead(language Language, f *formula.Formula, earlier []subject.Function) error {
	if f.Syntax.Head == nil {
		return fmt.Errorf("a formula needs a name in %v; write f(%s) = %.60s", language, strings.Join(formula.VariablesIn(f.Text), ", "), f.Text)
	}
	name := f.Syntax.Head.Text
	switch _, err := subject.Lookup(name, subject.Precise); {
	case err == nil:
		return fmt.Errorf("%s is one of Argand's functions; give the formula another name", name)
	case strings.HasPrefix(name, "impl_") || strings.HasPrefix(name, "fast_"):
		return fmt.Errorf("names that begin as %s does are Argand's own; give the formula another", name)
	case slices.ContainsFunc(earlier, func(other subject.Function) bool { return other.Name == name }):
		return fmt.Errorf("two formulas are named %s; rename one", name)
	}
	return nil
}
