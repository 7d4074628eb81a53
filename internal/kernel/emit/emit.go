// Package emit prints kernel functions as readable source, with their names and doc comments, once package pass has
// left only what the language can say. A [Unit] and its [Printer] do all that the languages share, and a [Language]
// spells the rest. WGSL is here, since Argand runs its own shaders in that; packages glsl and c have the others.
package emit

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/argand/argand/internal/kernel"
)

// A Language spells what differs from one language to the next.
type Language interface {
	// IsKeyword reports whether nothing may have this name.
	IsKeyword(name string) bool
	// IsPredeclared reports whether a local of this name would hide something that printed code uses.
	IsPredeclared(name string) bool
	// Primitives returns hand-written declarations, with an empty line between each two, for Unit.Primitive.
	Primitives() string
	// Type returns the name of a scalar, a vector or an array.
	Type(u *Unit, t kernel.Type) string
	// Typed returns a parameter or a field.
	Typed(name, typeName string) string
	// Struct returns the declaration of a struct with these typed fields.
	Struct(name string, fields []string) string
	// Signature returns the name of a function, with its typed parameters and its result.
	Signature(name, params, result string) string
	// Opening returns what comes before a function's signature, and any statements that must begin its body.
	Opening(p *Printer, function *kernel.Function) (keywords string, statements []string)
	// HasConstantParams reports whether a parameter must be copied before it is assigned.
	HasConstantParams() bool
	// Table returns the declaration of a constant.
	Table(p *Printer, name string, value *kernel.Node) string
	// Variable returns the declaration of a local, without a semicolon. Its value is nil if it is assigned before it is read.
	Variable(p *Printer, name string, t kernel.Type, value *kernel.Node, isAssigned bool) string
	// Condition returns an expression as it stands after "if".
	Condition(Code) string
	// Spell returns an expression. It leaves to Printer.Usual those that it writes as the other languages do.
	Spell(p *Printer, n *kernel.Node) Code
}

// A Unit gathers the declarations that some functions need, each once and before its first use.
type Unit struct {
	// Prefix begins every name at module scope, but for those given by Name.
	Prefix string
	// Arithmetic says which floats of a shader are the adapter's own. Any other is its encoding.
	Arithmetic kernel.Arithmetic
	// Width is the length past which a line is broken, or 0.
	Width int

	language     Language
	declarations []string
	declared     map[any]string // a function, a type or a primitive's name → its name here
	given        map[any]string
	headings     map[*kernel.Function]Heading
	names        namespace
}

// NewUnit returns an empty Unit.
func NewUnit(language Language, arithmetic kernel.Arithmetic, prefix string) *Unit {
	return &Unit{
		Prefix: prefix, Arithmetic: arithmetic, language: language,
		declared: map[any]string{}, given: map[any]string{}, headings: map[*kernel.Function]Heading{}, names: namespace{},
	}
}

// Declarations returns all that has been declared, in order.
func (u *Unit) Declarations() []string { return u.declarations }

// Name chooses the name of a function or a struct type that is not yet declared.
func (u *Unit) Name(functionOrType any, name string) {
	u.given[functionOrType], u.names[name] = name, true
}

// Declare returns the name of what key stands for. The first time, it makes one from the title, and declares what write returns.
func (u *Unit) Declare(key any, title string, write func(name string) string) string {
	if name, found := u.declared[key]; found {
		return name
	}
	name := u.given[key]
	if name == "" {
		if name = u.Prefix + title; u.names[name] { // as two would that differ only in case
			name += "_inner"
		}
		name = u.names.numbered(name)
	}
	u.declared[key] = name
	text := write(name)
	u.declarations = append(u.declarations, text)
	return name
}

// TypeName returns a type's name, and declares it if it needs that.
func (u *Unit) TypeName(t kernel.Type) string {
	if !t.IsStruct() || IsVector(t) {
		return u.language.Type(u, t)
	}
	if name, found := u.declared[t]; found {
		return name
	}
	key := t
	if u.given[t] == "" {
		key = t.Shape() // Go assigns an unnamed struct to a named one, and other languages only a type to itself
	}
	title, fields := t.Struct()
	_, title, _ = strings.Cut(title, ".")
	if title == "" {
		for _, field := range fields {
			title += field.Name + "_"
		}
	}
	title = snakeCase(title + "_" + string(t.Scalars()[0]))
	u.declared[t] = u.Declare(key, title, func(name string) string { return u.language.Struct(name, u.Fields(t)) })
	return u.declared[t]
}

// Fields returns those of a struct, each with its type.
func (u *Unit) Fields(t kernel.Type) (typed []string) {
	_, fields := t.Struct()
	for _, field := range fields {
		typed = append(typed, u.language.Typed(u.FieldName(field.Name), u.TypeName(field.Type)))
	}
	return typed
}

// Function declares a function or a table that has been through the passes, and returns its name.
func (u *Unit) Function(function *kernel.Function) string {
	if name, found := u.declared[function]; found {
		return name
	}
	title := snakeCase(strings.Join(append([]string{strings.TrimPrefix(function.Name, kernel.Support)}, function.Variant...), "_"))
	return u.Declare(function, title, func(name string) string { return Comment(function.Doc) + u.newPrinter().declaration(name, function) })
}

// A Heading is how a function was declared.
type Heading struct {
	Signature string // its name, its parameters and its result
	Params    []string
}

// Heading declares a function, and returns how.
func (u *Unit) Heading(function *kernel.Function) Heading {
	u.Function(function)
	return u.headings[function]
}

// Comment returns text as a comment, whatever it holds. WGSL ends a line at several characters that Go does not, and C and
// GLSL join the next line to one that ends in a backslash, or in the trigraph for that.
func Comment(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		printable := strings.Map(func(r rune) rune {
			if unicode.IsGraphic(r) {
				return r
			}
			return ' '
		}, line)
		printable = strings.TrimRightFunc("// "+printable, unicode.IsSpace)
		if strings.HasSuffix(printable, `\`) || strings.HasSuffix(printable, "??/") {
			printable += " ."
		}
		lines.WriteString(printable + "\n")
	}
	return lines.String()
}

var primitiveName = regexp.MustCompile(`\b([uif](16|32|64)|opaque)_\w+`)

// Primitive declares one of the language's hand-written functions, and returns its name. A declaration's own name is the
// first in it that begins with a scalar type, and any others are what it needs.
func (u *Unit) Primitive(name string) string {
	return u.Declare(name, name, func(string) string {
		for declaration := range strings.SplitSeq(strings.TrimSpace(u.language.Primitives()), "\n\n") {
			if primitiveName.FindString(declaration) == name {
				return primitiveName.ReplaceAllStringFunc(declaration, u.Primitive)
			}
		}
		panic("emit: there is no primitive " + name)
	})
}
