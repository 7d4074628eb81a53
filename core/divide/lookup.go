package divide

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/argand/argand/core/fp"
)

// Schemes returns the catalogue, in a teaching order. The caller may change the result.
func Schemes() []Scheme {
	schemes, libraries := slices.Clone(catalogue), Libraries()
	for i := range schemes {
		scheme := &schemes[i]
		if scheme.Formats == nil {
			scheme.Formats = allFormats
		}
		scheme.Formats = slices.Clone(scheme.Formats)
		if scheme.CostF64 == (Cost{}) && scheme.Supports(fp.F64) {
			scheme.CostF64 = scheme.Cost
		}
		scheme.Libraries = slices.DeleteFunc(slices.Clone(libraries), func(l Library) bool { return l.Scheme != scheme.Name })
	}
	return schemes
}

// Lookup finds a scheme by its own name or by that of a library that ships it. Letter case, spaces, hyphens and
// underscores do not matter. It sets the scheme's Alias for a library's name, and its Note wherever
// the name alone could mislead.
func Lookup(name string) (Scheme, error) {
	key, schemes := folded(name), Schemes()
	matches := func(candidate string) bool { return folded(candidate) == key }
	for _, scheme := range schemes {
		for _, library := range scheme.Libraries {
			alias := slices.IndexFunc(library.Aliases, matches)
			if alias < 0 {
				continue
			}
			if !matches(scheme.Name) {
				scheme.Alias = library.Aliases[alias]
			}
			if others := otherSchemesOf(library); !matches(scheme.Name) || len(others) > 0 {
				scheme.Note = noteOn(library, others)
			}
			if scheme.Alias == "" && scheme.Note != "" && library.Arithmetic != "" {
				scheme.Note += fmt.Sprintf(" The name %s is the bare scheme; with that arithmetic it is %s.", scheme.Name, library.Aliases[0])
			}
			return scheme, nil
		}
		if matches(scheme.Name) {
			return scheme, nil
		}
	}
	return Scheme{}, unknownName(name, schemes)
}

func folded(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// otherSchemesOf returns the entries in which the same library ships a different scheme.
func otherSchemesOf(library Library) []Library {
	return slices.DeleteFunc(Libraries(), func(other Library) bool {
		return other.Name != library.Name || other.Scheme == library.Scheme
	})
}

// noteOn says what a library's name was taken to mean, and how to ask for the others.
func noteOn(library Library, others []Library) string {
	note := fmt.Sprintf("%v divides by the scheme %s", library, library.Scheme)
	if library.Arithmetic != "" {
		note += ", and gives its bits under the arithmetic " + library.Arithmetic
	}
	if library.ArithmeticF64 != "" {
		note += ", or in f64 under " + library.ArithmeticF64
	}
	note += "."
	if library.Note != "" {
		note += " " + library.Note
	}
	for _, other := range others {
		note += fmt.Sprintf(" For %v, ask for %s.", other, other.Aliases[0])
	}
	return note
}

func unknownName(name string, schemes []Scheme) error {
	var schemeNames, libraryNames []string
	for _, scheme := range schemes {
		schemeNames = append(schemeNames, scheme.Name)
	}
	for _, library := range Libraries() {
		if alias := library.Aliases[0]; !slices.Contains(schemeNames, alias) {
			libraryNames = append(libraryNames, alias)
		}
	}
	return fmt.Errorf("unknown scheme %.60q; choose one of %s; or name a library: %s",
		name, strings.Join(schemeNames, ", "), strings.Join(libraryNames, ", "))
}
