package wgsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
	"github.com/argand/argand/internal/subject/library"
)

// find returns the function of each name or formula, and one library that has all their kernels.
func find(texts []string, tier subject.Tier, reals []string) (functions []subject.Function, linked *kernel.Library, err error) {
	linked = library.Builtin()
	unused := slices.Clone(reals)
	for _, text := range texts {
		own := slices.DeleteFunc(formula.VariablesIn(text), func(name string) bool { return !slices.Contains(reals, name) })
		unused = slices.DeleteFunc(unused, func(name string) bool { return slices.Contains(own, name) })
		f, err := formula.Find(text, tier, formula.Options{Real: own})
		if err != nil {
			return nil, nil, err
		}
		if f.Named != nil {
			functions = append(functions, *f.Named)
			continue
		}
		if err := checkHead(f, functions); err != nil {
			return nil, nil, err
		}
		function, err := f.AddedTo(linked, tier)
		if err != nil {
			return nil, nil, err
		}
		function.Name, function.Bound.Text = f.Syntax.Head.Text, f.Text
		functions, linked = append(functions, function), function.Candidate().Library
	}
	if len(unused) > 0 {
		return nil, nil, fmt.Errorf("%.40q is declared real, but no formula has that variable", unused[0])
	}
	return functions, linked, nil
}

// checkHead refuses a formula without a name of its own.
func checkHead(f *formula.Formula, earlier []subject.Function) error {
	if f.Syntax.Head == nil {
		return fmt.Errorf("a formula needs a name in WGSL; write f(%s) = %.60s", strings.Join(formula.VariablesIn(f.Text), ", "), f.Text)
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
