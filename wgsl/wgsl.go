// Package wgsl writes Argand's functions as self-contained WGSL, ready to paste into a compute or a fragment shader.
// The code needs no binding, probe or set-up call.
//
// In the precise tier, a function NAME in a format FORMAT is argand_NAME_FORMAT. It works on encodings, in integer code,
// so it gives the same bits as Go on every adapter: a real is a u32 and a complex number a vec2u, or in f64 a vec2u and
// a vec4u, low words first. For f32 there is also argand_NAME, on f32 and vec2f. In the fast tier it is argand_fast_NAME,
// on f32 and vec2f. Names with "impl_" are private, and may change.
package wgsl

//go:generate go run ../internal/subject/generate ..
//go:generate go run ../internal/subject/methods ..

import (
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/paste"
	"github.com/argand/argand/internal/subject"
)

// DefaultPrefix begins every name unless Options says otherwise.
const DefaultPrefix = paste.DefaultPrefix

// Options choose what Source writes. The zero value is the precise tier in f32.
type Options struct {
	// Tier is "precise" or "fast", the short functions on the adapter's built-ins.
	Tier string
	// Formats are those to write each function in. The fast tier has only f32.
	Formats []fp.Format
	// Prefix replaces DefaultPrefix. Two texts of one tier can share a shader only if their prefixes differ.
	Prefix string
	// Real names the variables that are not complex, in whichever of the formulas have them.
	Real []string
	// Arithmetic is how the precise tier rounds: "ieee", or modifiers joined by "+", as in "up+sat".
	Arithmetic string
}

// Function describes a function that Source can write.
type Function struct {
	Name  string `json:"name"`  // C's, where it has one: "csqrt"
	Form  string `json:"form"`  // "(z: complex) → complex"
	Bound string `json:"bound"` // its error, in words
}

// Functions returns the functions of a tier, "precise" or "fast".
func Functions(tier string) ([]Function, error) {
	parsed, err := subject.ParseTier(tier)
	if err != nil {
		return nil, err
	}
	var all []Function
	for _, function := range subject.All(parsed) {
		all = append(all, Function{function.Name, form(function), function.Bound.Text})
	}
	return all, nil
}

func form(function subject.Function) string {
	list := func(values []subject.Value) string {
		var texts []string
		for _, value := range values {
			texts = append(texts, value.Name+": "+value.Kind.String())
		}
		return "(" + strings.Join(texts, ", ") + ")"
	}
	if len(function.Results) == 1 {
		return list(function.Params) + " → " + function.Results[0].Kind.String()
	}
	return list(function.Params) + " → " + list(function.Results)
}

// Source returns the named functions and all that they need, under a header that states each one's error bound.
// In place of a name there may be a formula, with a head that names it: "f(z) = (exp(z) - 1)/z".
func Source(options Options, names ...string) (string, error) {
	return paste.Source(paste.WGSL, paste.Options(options), names...)
}
