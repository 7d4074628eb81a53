package rewrite

import (
	"maps"
	"math"
	"slices"

	"github.com/argand/argand/internal/subject/formula"
)

// Bindings say, by its text, what each letter of a pattern stands for, and each larger piece too. So the right side of an
// identity takes over the user's own words, such as d for a square root.
type bindings map[string]*expr

func (b bindings) with(pattern, e *expr) bindings {
	longer := bindings{pattern.String(): e}
	maps.Copy(longer, b)
	return longer
}

// A sequel is the rest of a match. It is called for each way in which a piece fits, and reports whether the whole did.
type sequel func(bindings) bool

// patterns reads the table's expressions, which have no definitions.
var patterns = &tree{}

func isLetter(pattern *expr) bool {
	return pattern.Op == formula.NameOp && pattern.Text != "pi" && pattern.Text != "i"
}

// A fit is one way in which the left side of an identity is found in an expression.
type fit struct {
	bindings
	taken []link            // the terms or factors that it accounts for
	whole func(*expr) *expr // puts the right side in their place, among the others
}

// fits returns the ways in which a pattern is e, or some of its terms or factors.
func (t *tree) fits(pattern, e *expr) (all []fit) {
	within := func(wanted, links []link, negate bool, join func([]link) *expr) bool {
		return t.matchLinks(wanted, links, isSum(pattern), false, nil, func(b bindings, used []int) bool {
			const stepsOfAProposal = 200
			t.steps -= stepsOfAProposal
			found := fit{bindings: b, whole: func(right *expr) *expr {
				joined := slices.Clone(links)
				joined[slices.Min(used)] = link{right, negate}
				return join(without(joined, slices.Sorted(slices.Values(used))[1:]))
			}}
			for _, i := range used {
				found.taken = append(found.taken, links[i])
			}
			all = append(all, found)
			return true
		}, nil)
	}
	switch {
	case isSum(pattern) && isSum(e):
		for _, links := range [][]link{operands(e), t.terms(nil, e, false)} {
			for _, negate := range []bool{false, true} {
				within(patterns.terms(nil, pattern, negate), links, negate, sumOf)
			}
			if all != nil {
				break
			}
		}
	case isProduct(pattern) && isProduct(e):
		within(patterns.factors(nil, pattern, false), t.factors(nil, e, false), false, func(factors []link) *expr {
			return t.simplifiedProduct(productOf(factors))
		})
	case !isSum(pattern) && !isProduct(pattern):
		t.match(pattern, e, nil, func(b bindings) bool {
			all = append(all, fit{b, []link{{expr: e}}, func(right *expr) *expr { return right }})
			return true
		})
	}
	return all
}

func without(links []link, dropped []int) (kept []link) {
	for i, l := range links {
		if !slices.Contains(dropped, i) {
			kept = append(kept, l)
		}
	}
	return kept
}

// match fits a pattern to the whole of e.
func (t *tree) match(pattern, e *expr, b bindings, then sequel) bool {
	if t.steps--; t.steps < 0 {
		return false
	}
	if isLetter(pattern) {
		if bound := b[pattern.Text]; bound != nil {
			return t.same(bound, e) && then(b)
		}
		return t.suits(pattern.Text, e) && then(b.with(pattern, e))
	}
	v := t.view(e)
	noted := func(b bindings) bool { return then(b.with(pattern, e)) }
	chained := func(b bindings, _ []int) bool { return noted(b) }
	switch {
	case pattern.Args == nil:
		return t.same(pattern, e) && then(b)
	case pattern.Op == formula.NegateOp:
		return t.match(pattern.Args[0], signed(v, true), b, noted)
	case isSum(pattern):
		wanted := patterns.terms(nil, pattern, false)
		return isSum(v) && (t.matchLinks(wanted, operands(v), true, true, b, chained, nil) ||
			t.matchLinks(wanted, t.terms(nil, v, false), true, true, b, chained, nil))
	case isProduct(pattern) && !(isLetter(pattern.Args[0]) && isLetter(pattern.Args[1])):
		// A factor 1 is dropped on both sides, since it may or may not be written.
		factors := func(t *tree, e *expr) []link {
			return slices.DeleteFunc(t.factors(nil, e, false), func(l link) bool { return isNumber(l.expr, 1) })
		}
		return t.matchLinks(factors(patterns, pattern), factors(t, v), false, true, b, chained, nil)
	case pattern.Op == "^" && isNumber(pattern.Args[1], 2):
		base := t.baseOfSquare(v)
		return base != nil && t.match(pattern.Args[0], base, b, noted)
	case pattern.Op == "*" && v.Op == "^" && isNumber(v.Args[1], 2):
		return t.matchEach(pattern.Args, []*expr{v.Args[0], v.Args[0]}, b, noted)
	}
	return pattern.Op == v.Op && pattern.Text == v.Text && len(pattern.Args) == len(v.Args) && t.matchEach(pattern.Args, v.Args, b, noted)
}

func (t *tree) matchEach(wanted, args []*expr, b bindings, then sequel) bool {
	if len(wanted) == 0 {
		return then(b)
	}
	return t.match(wanted[0], args[0], b, func(b bindings) bool { return t.matchEach(wanted[1:], args[1:], b, then) })
}

// matchLinks gives each wanted link one that is not yet used, in any order. If all must be used, a letter that is wanted
// last takes what is left.
func (t *tree) matchLinks(wanted, links []link, areTerms, useAll bool, b bindings, then func(bindings, []int) bool, used []int) (found bool) {
	if len(wanted) == 0 {
		return (!useAll || len(used) == len(links)) && then(b, used)
	}
	next := wanted[0]
	if rest := without(links, used); useAll && len(wanted) == 1 && isLetter(next.expr) && rest != nil {
		for i := range rest {
			rest[i].inverse = rest[i].inverse != next.inverse
		}
		join := productOf
		if areTerms {
			join = sumOf
		}
		return t.match(next.expr, join(rest), b, func(b bindings) bool { return then(b, used) })
	}
	for i, l := range links {
		isOpposite := l.inverse != next.inverse
		if slices.Contains(used, i) || isOpposite && !(areTerms && isLetter(next.expr)) {
			continue
		}
		found = t.match(next.expr, signed(l.expr, isOpposite), b, func(b bindings) bool {
			return t.matchLinks(wanted[1:], links, areTerms, useAll, b, then, append(slices.Clip(used), i))
		}) || found
	}
	return found
}

// suits reports whether a letter of the table may stand for e.
func (t *tree) suits(letter string, e *expr) bool {
	switch letter {
	case "z":
		return t.isComplex(e)
	case "b":
		magnitude, _ := unsigned(e)
		v := t.view(magnitude)
		return v.Op != formula.NumberOp && !isCall(v, "sqrt")
	}
	return true
}

// baseOfSquare returns x for x^2 and x*x, x^2 for x^4, and 3 for 9. For what is no square it returns nil.
func (t *tree) baseOfSquare(v *expr) *expr {
	switch v.Op {
	case "*":
		if t.same(v.Args[0], v.Args[1]) {
			return v.Args[0]
		}
	case "^":
		if n, isWhole := whole(v.Args[1]); isWhole && n == 2 {
			return v.Args[0]
		} else if isWhole && n%2 == 0 {
			return operation("^", v.Args[0], number(n/2))
		}
	default:
		n, isWhole := whole(v)
		if root := int(math.Sqrt(float64(n))); isWhole && root*root == n {
			return number(root)
		}
	}
	return nil
}
