// Package rewrite proposes formulas in which a known identity takes the place of an operation that loses digits. It works on
// syntax alone. A proposal may be worse, or true on only a part of the plane, so the caller must measure it.
package rewrite

import (
	"slices"

	"github.com/argand/argand/internal/subject/formula"
)

// A Rewrite is a whole formula, and the identity that gave it.
type Rewrite struct {
	Text     string // parses with the original's Variables, to a value of the same kind
	Identity string // such as "exp(x) - 1 = expm1(x)"
}

const (
	mostRewrites = 8
	mostTried    = 64
)

// A proposal is an expression, and what could stand in its place.
type proposal struct {
	site, replacement *expr
	identity          string
}

// Without returns up to eight rewrites for the node that is blamed, the most promising first. Those that remove its
// operation come first, then those that keep it but remove what magnifies its error, and a fused multiply-add is last.
func Without(f *formula.Formula, blamed int) (rewrites []Rewrite) {
	if f.Syntax == nil || blamed < len(f.Variables) || blamed >= len(f.Nodes) || f.Nodes[blamed].Source == nil {
		return nil
	}
	t := newTree(f)
	proposals := t.proposals(f.Nodes[blamed].Source)
	seen := map[string]bool{pruned(*f.Syntax).String(): true}
	for _, p := range proposals[:min(len(proposals), mostTried)] {
		syntax := t.applied(p)
		text := syntax.String()
		if seen[text] {
			continue
		}
		seen[text] = true
		if kind, isValid := t.parse(syntax); isValid && kind == f.Kind() {
			if rewrites = append(rewrites, Rewrite{text, p.identity}); len(rewrites) == mostRewrites {
				break
			}
		}
	}
	return rewrites
}

func (t *tree) proposals(blamed *expr) []proposal {
	var written []*expr
	note := func(e *expr) { written = append(written, e) }
	t.Syntax.Value.Walk(note)
	for _, d := range slices.Backward(t.Syntax.Definitions) {
		d.Value.Walk(note)
	}
	// A step on the way to a whole power is written nowhere, and has the place of that power.
	if i := slices.IndexFunc(written, func(e *expr) bool { return e.At == blamed.At && e.Op == blamed.Op }); i >= 0 {
		blamed = written[i]
	}
	holdsBlamed := t.finder(blamed)
	sites := slices.DeleteFunc(written, func(e *expr) bool { return e.Args == nil || !holdsBlamed(e) })
	slices.Reverse(sites) // so that the innermost is first

	var removing, enclosing, fused []proposal
	for _, id := range identities() {
		for _, site := range sites {
			for _, found := range t.fits(id.from, site) {
				p := proposal{site, found.whole(t.filled(id.to, found.bindings)), id.text}
				switch removes := site == blamed || !holdsBlamed(p.replacement); {
				case id.isFused():
					if removes {
						fused = append(fused, p)
					}
				case removes:
					removing = append(removing, p)
				case slices.ContainsFunc(found.taken, func(l link) bool { return holdsBlamed(l.expr) }):
					enclosing = append(enclosing, p)
				}
			}
		}
	}
	return slices.Concat(removing, enclosing, fused)
}

// applied returns the formula with the replacement wherever the site is written.
func (t *tree) applied(p proposal) formula.Syntax {
	s := formula.Syntax{Definitions: slices.Clone(t.Syntax.Definitions)}
	for i, d := range s.Definitions {
		s.Definitions[i].Value, _ = t.replaced(d.Value, p)
	}
	s.Value, _ = t.replaced(t.Syntax.Value, p)
	return pruned(s)
}

// replaced also reports whether the replacement is a factor of its result. Such a product is simplified, on each side of
// a choice, which is how the 4*a*c of a quadratic meets its 2*a.
func (t *tree) replaced(e *expr, p proposal) (result *expr, isFactor bool) {
	if t.same(e, p.site) && e.String() == p.site.String() {
		return p.replacement, true
	}
	result, factor := &expr{Op: e.Op, Text: e.Text, Args: slices.Clone(e.Args)}, -1
	for i, arg := range e.Args {
		if result.Args[i], isFactor = t.replaced(arg, p); isFactor {
			factor = i
		}
	}
	if factor < 0 || !isProduct(e) {
		return result, false
	}
	with := func(value *expr) *expr {
		args := slices.Clone(result.Args)
		args[factor] = value
		return t.simplifiedProduct(operation(e.Op, args...))
	}
	if choice := result.Args[factor]; choice.Op == "?" {
		return operation("?", choice.Args[0], with(choice.Args[1]), with(choice.Args[2])), true
	}
	return with(result.Args[factor]), true
}
