// Package tidy rewrites functions that have been through the passes, so that they print as a person would have written them.
// It changes no result. A complex number becomes one value, a function that only forwards its arguments disappears, and so do
// the locals that the front end made for Go's multiple results and parallel assignments.
//
// What it returns is only for printing: in a shader, it no longer tells an encoding from the float that it stands for.
package tidy

import (
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/pass"
)

// A Param is what a reader sees of one scalar parameter, or of two that are the parts of a complex number.
type Param struct {
	Name      string
	IsComplex bool
}

// Style says what a language has, and what the caller knows of the functions.
type Style struct {
	// Vectors is for shaders, in which any two scalars of one type are a vector.
	Vectors bool
	// Arithmetic says which floats of a shader are not encodings.
	Arithmetic kernel.Arithmetic
	// ConstantParams says that a parameter cannot be assigned.
	ConstantParams bool
	// Params holds those of the functions that users know, by name. Such a function is never replaced by its body.
	Params map[string][]Param
	// IsAnonymous reports whether a local of a function was named by a program, so that its value may take its place.
	IsAnonymous func(function, local string) bool
}

// A Tidier tidies functions, which then share their callees and their types.
type Tidier struct {
	Style
	done   map[*kernel.Function]*kernel.Function
	types  map[kernel.Type]kernel.Type
	shapes map[kernel.Type]kernel.Type
	// renamed counts the names that it has made, so that they all differ.
	renamed int
}

// New returns a Tidier.
func New(style Style) *Tidier {
	return &Tidier{style, map[*kernel.Function]*kernel.Function{}, map[kernel.Type]kernel.Type{}, map[kernel.Type]kernel.Type{}, 0}
}

// Apply returns a function or a table, tidied along with all that it calls.
func (t *Tidier) Apply(function *kernel.Function) *kernel.Function {
	if t.done[function] != nil {
		return t.done[function]
	}
	f := new(*function)
	f.Result, f.Body, f.Doc = t.Type(f.Result), t.copied(f.Body), withoutOwnName(function)
	if f.Body.Op == kernel.Block {
		t.pairParams(f, t.paramsOf(function))
		f = t.cleaned(f)
		if t.ConstantParams {
			f = t.cleaned(pass.WithConstantParams(f))
		}
		t.nameTemporaries(f.Body)
	}
	t.done[function] = f
	return f
}

// copied returns a tree of new nodes, in the new types, that calls tidied functions.
func (t *Tidier) copied(n *kernel.Node) *kernel.Node {
	out := new(*n)
	out.Type, out.Args = t.Type(n.Type), make([]*kernel.Node, len(n.Args))
	for i, arg := range n.Args {
		out.Args[i] = t.copied(arg)
	}
	switch n.Op {
	case kernel.Constant:
		if n.Type.IsFloat() { // so that an encoding is printed with its value
			out.Type = n.Type
		}
	case kernel.Member:
		_, fields := out.Args[0].Type.Struct()
		out.Name = fields[n.Value].Name
	case kernel.Table:
		out.Callee = t.Apply(n.Callee)
	case kernel.Call:
		out.Callee, out.Args = t.Apply(n.Callee), t.pairArguments(out.Args, t.paramsOf(n.Callee))
		if t.Params[n.Callee.Name] == nil {
			return forwarded(out)
		}
	}
	return out
}

// forwarded returns what a call comes to, if its function only passes on its arguments, and none more than once.
func forwarded(call *kernel.Node) *kernel.Node {
	f := call.Callee
	if len(f.Body.Args) != 1 || f.Body.Args[0].Op != kernel.Return {
		return call
	}
	value, onlyForwards := f.Body.Args[0].Args[0], true
	value.Walk(func(n *kernel.Node) {
		onlyForwards = onlyForwards && (n.Op == kernel.Local || n.Op == kernel.Member || n.Op == kernel.Compose || n.Op == kernel.Call && n == value)
	})
	for i, param := range f.Params {
		onlyForwards = onlyForwards && (mentions(param.Name, value) < 2 || isFree(call.Args[i]))
	}
	if !onlyForwards {
		return call
	}
	return cloned(value).Rewrite(func(n *kernel.Node) *kernel.Node {
		if n.Op == kernel.Local {
			return cloned(call.Args[slices.IndexFunc(f.Params, func(param kernel.Field) bool { return param.Name == n.Name })])
		}
		return n
	})
}

// withoutOwnName returns a doc comment without the Go name that it starts with, which the printed function does not have.
func withoutOwnName(f *kernel.Function) string {
	rest, startsWithName := strings.CutPrefix(f.Doc, unqualified(f.Name)+" ")
	if !startsWithName || rest == "" {
		return f.Doc
	}
	if description, found := strings.CutPrefix(rest, "is "); found {
		return "This is " + description
	}
	return capitalised(rest)
}

func unqualified(name string) string { return name[strings.LastIndex(name, ".")+1:] }

func capitalised(text string) string {
	letters := []rune(text)
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}
