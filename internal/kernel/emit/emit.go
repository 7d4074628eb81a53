// Package emit prints kernel functions as readable WGSL, with their names and doc comments, once package pass has left
// only what WGSL can say. A 64-bit integer is a vec2u, low word first. A float is its encoding or, under hardware
// arithmetic, the adapter's own type.
package emit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/pass"
	"github.com/argand/argand/wgsl/shaders"
)

// Options shape the text of a Shader.
type Options struct {
	// Prefix begins every name at module scope.
	Prefix string
	// Plain is for short code that promises nothing at the edges, as pass.NewPipeline describes.
	Plain bool
}

// Shader gathers the declarations that some functions need, each once and before its first use.
type Shader struct {
	Options
	pipeline     *pass.Pipeline // its Err is the shader's first error
	declarations []string
	declared     map[any]string // a function, a struct type or a primitive's name → its name here
	names        namespace
	usesF16      bool
}

// NewShader returns an empty shader, for functions of a library under an arithmetic.
func NewShader(library *kernel.Library, arithmetic kernel.Arithmetic, options Options) *Shader {
	return &Shader{
		Options: options, pipeline: pass.NewPipeline(library, arithmetic, options.Plain, pass.ForShaders...),
		declared: map[any]string{}, names: namespace{},
	}
}

// Add adds a function, specialised for a format, and returns its name in the shader and its specialised form.
func (s *Shader) Add(name string, format fp.Format) (string, *kernel.Function, error) {
	function, err := s.pipeline.Entry(name, format)
	if err != nil {
		return "", nil, err
	}
	return s.function(s.pipeline.Apply(function)), function, s.pipeline.Err
}

// Text returns the declarations, followed by the caller's own code.
func (s *Shader) Text(own string) (string, error) {
	parts := slices.Clone(s.declarations)
	if s.usesF16 {
		parts = slices.Insert(parts, 0, "enable f16;")
	}
	if own != "" {
		parts = append(parts, strings.TrimSpace(own))
	}
	return strings.Join(parts, "\n\n") + "\n", s.pipeline.Err
}

// Barrier returns the name of the u32 that an entry point must set to a zero read at run time, for fp.Keep to work.
func (s *Shader) Barrier() string { return s.primitive("opaque_zero") }

// Encode returns the expression for the bits of a scalar: a u32, or a vec2u if it is wide.
func (s *Shader) Encode(t kernel.Type, value string) string {
	return s.recast(t, value, "u32", "f16_bits")
}

// Decode is the inverse of Encode.
func (s *Shader) Decode(t kernel.Type, bits string) string {
	return s.recast(t, bits, string(t), "f16_from_bits")
}

// recast gives a scalar of type t, or its bits, the other's type.
func (s *Shader) recast(t kernel.Type, value, to, forF16 string) string {
	switch s.TypeName(t) {
	case "f32":
		return "bitcast<" + to + ">(" + value + ")"
	case "f16":
		return s.primitive(forF16) + "(" + value + ")"
	case "bool", "i32":
		return to + "(" + value + ")"
	}
	return value
}

// TypeName returns a type's name in the shader, and declares it if it needs that.
func (s *Shader) TypeName(t kernel.Type) string {
	switch {
	case t.IsArray():
		length, element := t.Array()
		return fmt.Sprintf("array<%s, %d>", s.TypeName(element), length)
	case t.IsStruct():
		return s.structure(t)
	case t.IsWide():
		return "vec2u"
	case t == kernel.Bool || t == kernel.I32 || s.pipeline.IsNative(t):
		s.usesF16 = s.usesF16 || t.Format() == fp.F16
		return string(t)
	}
	return "u32"
}

func (s *Shader) structure(t kernel.Type) string {
	title, fields := t.Struct()
	shape := t.Shape() // Go assigns an unnamed struct to a named one, and WGSL only a type to itself
	if name, found := s.declared[shape]; found {
		s.declared[t] = name
		return name
	}
	_, title, _ = strings.Cut(title, ".")
	var members strings.Builder
	var fieldNames []string
	for _, field := range fields {
		fmt.Fprintf(&members, "    %s: %s,\n", FieldName(field.Name), s.TypeName(field.Type))
		fieldNames = append(fieldNames, field.Name)
	}
	if title == "" {
		title = strings.Join(fieldNames, "_")
	}
	name := s.names.fresh(s.Prefix + snakeCase(title) + "_" + string(t.Scalars()[0]))
	s.declared[t], s.declared[shape] = name, name
	s.declarations = append(s.declarations, fmt.Sprintf("struct %s {\n%s}", name, &members))
	return name
}

// function declares a function or a table that has been through the passes, and returns its name.
func (s *Shader) function(function *kernel.Function) string {
	if name, found := s.declared[function]; found {
		return name
	}
	name := s.Prefix + snakeCase(strings.Join(append([]string{strings.TrimPrefix(function.Name, kernel.Support)}, function.Variant...), "_"))
	if s.names[name] { // as two would that differ only in case
		name += "_inner"
	}
	name = s.names.fresh(name)
	s.declared[function] = name
	text := Comment(function.Doc) + newPrinter(s, function).declaration(name)
	s.declarations = append(s.declarations, text)
	return name
}

// Comment returns text as a comment, whatever it holds: WGSL ends a line at several characters that Go does not.
func Comment(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		printable := strings.Map(func(r rune) rune {
			if unicode.IsGraphic(r) {
				return r
			}
			return ' '
		}, line)
		lines.WriteString(strings.TrimRight("// "+printable, " ") + "\n")
	}
	return lines.String()
}

var primitivesWGSL = shaders.Source("primitives")

var primitiveName = regexp.MustCompile(`\b([uif](16|32)|opaque)_\w+`)

// primitives holds each declaration of primitives.wgsl under its name, which is the first such name in it.
var primitives = sync.OnceValue(func() map[string]string {
	byName := map[string]string{}
	for declaration := range strings.SplitSeq(strings.TrimSpace(primitivesWGSL), "\n\n") {
		byName[primitiveName.FindString(declaration)] = declaration
	}
	return byName
})

// primitive declares one of the hand-written functions, and returns its name.
func (s *Shader) primitive(name string) string {
	if _, found := s.declared[name]; !found {
		s.declared[name] = s.names.fresh(s.Prefix + name)
		text := primitiveName.ReplaceAllStringFunc(primitives()[name], s.primitive)
		s.declarations = append(s.declarations, text)
	}
	return s.declared[name]
}
