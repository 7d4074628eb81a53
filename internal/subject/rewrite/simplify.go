package rewrite

import (
	"slices"

	"github.com/argand/argand/internal/subject/formula"
)

// filled returns the right side of an identity with its letters replaced. What the user wrote keeps its order of
// operations unless something in it cancels.
func (t *tree) filled(pattern *expr, b bindings) *expr {
	if bound := b[pattern.String()]; bound != nil {
		return bound
	}
	e := &expr{Op: pattern.Op, Text: pattern.Text}
	for _, arg := range pattern.Args {
		e.Args = append(e.Args, t.filled(arg, b))
	}
	switch {
	case e.Op == formula.NegateOp:
		return signed(e.Args[0], true)
	case isSum(e):
		return t.simplifiedSum(e)
	case isProduct(e):
		return t.simplifiedProduct(e)
	case e.Op == "^" && isNumber(e.Args[1], 2):
		return t.squared(e.Args[0])
	case e.Op == "<=" && isNumber(e.Args[1], 0):
		if magnitude, isNegative := unsigned(e.Args[0]); isNegative {
			return operation(">=", magnitude, e.Args[1])
		}
	}
	return e
}

func (t *tree) squared(e *expr) *expr {
	e, _ = unsigned(e)
	if v := t.view(e); isCall(v, "sqrt") {
		return v.Args[0]
	} else if n, isWhole := whole(v); isWhole {
		return number(n * n)
	}
	return operation("^", e, number(2))
}

// cancelled drops each pair of a link and its inverse.
func (t *tree) cancelled(links []link) (kept []link) {
	for _, l := range links {
		if i := slices.IndexFunc(kept, func(k link) bool { return k.inverse != l.inverse && t.same(k.expr, l.expr) }); i >= 0 {
			kept = slices.Delete(kept, i, i+1)
		} else {
			kept = append(kept, l)
		}
	}
	return kept
}

// simplifiedSum cancels terms, and adds up whole numbers.
func (t *tree) simplifiedSum(sum *expr) *expr {
	all := t.terms(nil, sum, false)
	total := 0
	kept := slices.DeleteFunc(t.cancelled(all), func(l link) bool {
		n, isWhole := whole(l.expr)
		if l.inverse {
			n = -n
		}
		if isWhole {
			total += n
		}
		return isWhole
	})
	if total != 0 {
		kept = append(kept, link{number(max(total, -total)), total < 0})
	}
	if len(kept) == len(all) {
		return sumOf(operands(sum))
	}
	return sumOf(kept)
}

// simplifiedProduct cancels factors, and whole numbers of which one divides the other.
func (t *tree) simplifiedProduct(product *expr) *expr {
	all := t.factors(nil, product, false)
	kept := t.cancelled(all)
	isOneOrReciprocal := func(e *expr) bool { return isNumber(e, 1) || e.Op == "/" && isNumber(e.Args[0], 1) }
	isShorter := len(kept) < len(all) || product.Op == "*" && slices.ContainsFunc(product.Args, isOneOrReciprocal)
	for i := range kept {
		for j := range kept {
			multiple, isWhole := whole(kept[i].expr)
			if divisor, isToo := whole(kept[j].expr); isWhole && isToo && divisor > 1 && multiple%divisor == 0 && kept[i].inverse != kept[j].inverse {
				kept[i].expr, kept[j].expr, isShorter = number(multiple/divisor), number(1), true
			}
		}
	}
	if isShorter {
		return productOf(kept)
	}
	return product
}
