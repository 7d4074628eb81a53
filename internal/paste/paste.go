// Package paste writes Argand's functions and users' formulas as self-contained source, in WGSL, GLSL or C. All three are
// printed from the same kernels. This package adds what users see: the names, the types and the header.
package paste

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject"
)

// A Language is one that code can be had in.
type Language string

// The languages.
const (
	WGSL Language = "wgsl"
	GLSL Language = "glsl"
	C    Language = "c"
)

// IsKnown reports whether l is one of them.
func (l Language) IsKnown() bool { return l == WGSL || l == GLSL || l == C }

func (l Language) String() string { return strings.ToUpper(string(l)) }

// DefaultPrefix begins every name unless Options says otherwise.
const DefaultPrefix = "argand_"

// Options choose what Source writes.
type Options struct {
	// Tier is "precise" or "fast". Only shaders have the fast one.
	Tier string
	// Formats are those to write each function in. By default a shader has f32, and C whichever of f32 and f64 the function has.
	Formats []fp.Format
	// Prefix replaces DefaultPrefix.
	Prefix string
	// Real names the variables that are not complex, in whichever of the formulas have them.
	Real []string
	// Arithmetic is how the precise tier of a shader rounds: "ieee", or modifiers joined by "+", as in "up+sat".
	Arithmetic string
}

var validPrefix = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,39}$`)

// Source returns the named functions and all that they need, under a header that states each one's error bound.
// In place of a name there may be a formula, with a head that names it: "f(z) = (exp(z) - 1)/z".
func Source(language Language, options Options, names ...string) (string, error) {
	return SourceWith(nil, language, options, names...)
}

// SourceWith is Source with a function from OwnScheme in front of the others, unless that is nil.
func SourceWith(scheme *subject.Function, language Language, options Options, names ...string) (string, error) {
	tier, err := subject.ParseTier(options.Tier)
	if err != nil {
		return "", err
	}
	if !language.IsKnown() {
		return "", fmt.Errorf("there is no code in %.40q; choose wgsl, glsl or c", string(language))
	}
	if len(names) == 0 && scheme == nil {
		return "", errors.New("name at least one function")
	}
	if scheme != nil && tier == subject.Fast {
		return "", errors.New("the fast tier has no schemes; the precise tier has")
	}
	prefix, err := checkedPrefix(language, options.Prefix)
	if err != nil {
		return "", err
	}
	if err := checkFormats(language, tier, options.Formats); err != nil {
		return "", err
	}
	arithmetic, err := checkedArithmetic(language, tier, options)
	if err != nil {
		return "", err
	}
	found, err := find(language, scheme, names, tier, options.Real, arithmetic)
	if err != nil {
		return "", err
	}
	arithmetic.Hardware = tier == subject.Fast
	w := NewWriter(language, found.library, tier, prefix, arithmetic)
	w.ownNames = found.ownNames
	for _, function := range found.functions {
		w.Add(function, options.Formats...)
	}
	return w.Text()
}

func checkedPrefix(language Language, given string) (string, error) {
	prefix := cmp.Or(given, DefaultPrefix)
	if !validPrefix.MatchString(prefix) {
		return "", fmt.Errorf("the prefix %q must be a letter and then at most 39 letters, digits and underscores", prefix)
	}
	if !strings.HasSuffix(prefix, "_") {
		prefix += "_"
	}
	isReserved := func(start string) bool { return strings.HasPrefix(prefix, start) }
	if language == GLSL && (strings.Contains(prefix, "__") || slices.ContainsFunc([]string{"gl_", "GL_", "webgl_"}, isReserved)) {
		return "", fmt.Errorf("GLSL reserves names that begin with gl_ or webgl_, or have two underscores in a row; choose another prefix than %q", given)
	}
	return prefix, nil
}

func checkedArithmetic(language Language, tier subject.Tier, options Options) (kernel.Arithmetic, error) {
	arithmetic, err := subject.ParseArithmetic(options.Arithmetic)
	switch {
	case err != nil || arithmetic == kernel.Arithmetic{}:
	case arithmetic.Hardware || tier == subject.Fast:
		err = errors.New("for the adapter's own floats choose the fast tier, which takes no arithmetic")
	case language == C:
		err = fmt.Errorf("the code in C rounds as ieee does; WGSL and GLSL have the arithmetic %s", options.Arithmetic)
	case slices.Contains(options.Formats, fp.F64):
		return subject.ParseArithmeticIn(fp.F64, options.Arithmetic)
	}
	return arithmetic, err
}

func checkFormats(language Language, tier subject.Tier, formats []fp.Format) error {
	for _, format := range formats {
		switch {
		case language == C && format != fp.F32 && format != fp.F64:
			return fmt.Errorf("there is no %v in C, which has f32 and f64 as float and double; WGSL and GLSL have every format", format)
		case tier == subject.Fast && format != fp.F32:
			return fmt.Errorf("in %v the fast tier has only f32; the precise tier has every format", language)
		}
	}
	if language == C && tier == subject.Fast {
		return errors.New("the fast tier runs on a shader's built-ins, so C has only the precise one")
	}
	return nil
}
