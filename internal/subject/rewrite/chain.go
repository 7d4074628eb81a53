package rewrite

import "github.com/argand/argand/internal/subject/formula"

// A link is a term of a sum or a factor of a product. An inverse one is subtracted, or divides.
type link struct {
	*expr
	inverse bool
}

// longestChain is where the opening of sums within sums stops, and that of products.
const longestChain = 24

// unsigned takes the minus sign off an expression, or off the first factor of a product.
func unsigned(e *expr) (magnitude *expr, isNegative bool) {
	if e.Op == formula.NegateOp {
		magnitude, isNegative = unsigned(e.Args[0])
		return magnitude, !isNegative
	}
	if isProduct(e) {
		if first, isNegative := unsigned(e.Args[0]); isNegative {
			return operation(e.Op, first, e.Args[1]), true
		}
	}
	return e, false
}

// signed returns e or −e, written as a person would.
func signed(e *expr, negate bool) *expr {
	switch magnitude, isNegative := unsigned(e); {
	case !negate:
		return e
	case isNegative:
		return magnitude
	case isProduct(e):
		return operation(e.Op, signed(e.Args[0], true), e.Args[1])
	case e.Op == "-":
		return sumOf([]link{term(e.Args[1], false), term(e.Args[0], true)})
	case e.Op == "+":
		return sumOf([]link{term(e.Args[0], true), term(e.Args[1], true)})
	case e.Op == "?":
		return operation("?", e.Args[0], signed(e.Args[1], true), signed(e.Args[2], true))
	case isCall(e, "fma"):
		return &expr{Op: e.Op, Text: e.Text, Args: []*expr{signed(e.Args[0], true), e.Args[1], signed(e.Args[2], true)}}
	}
	return operation(formula.NegateOp, e)
}

func term(e *expr, inverse bool) link {
	magnitude, isNegative := unsigned(e)
	return link{magnitude, inverse != isNegative}
}

// operands returns the two terms of a sum as it is written.
func operands(sum *expr) []link {
	return []link{term(sum.Args[0], false), term(sum.Args[1], sum.Op == "-")}
}

// terms appends all the terms of e, through brackets and definitions.
func (t *tree) terms(all []link, e *expr, inverse bool) []link {
	switch v := t.view(e); {
	case len(all) >= longestChain:
	case isSum(v):
		return t.terms(t.terms(all, v.Args[0], inverse), v.Args[1], inverse != (v.Op == "-"))
	case v.Op == formula.NegateOp:
		return t.terms(all, v.Args[0], !inverse)
	}
	return append(all, term(e, inverse))
}

// factors appends all the factors of e, through brackets and definitions. A minus sign is the factor −1.
func (t *tree) factors(all []link, e *expr, inverse bool) []link {
	switch v := t.view(e); {
	case len(all) >= longestChain:
	case isProduct(v):
		return t.factors(t.factors(all, v.Args[0], inverse), v.Args[1], inverse != (v.Op == "/"))
	case v.Op == formula.NegateOp:
		return t.factors(append(all, link{expr: minusOne}), v.Args[0], inverse)
	}
	return append(all, link{e, inverse})
}

var minusOne = operation(formula.NegateOp, number(1))

func sumOf(terms []link) *expr {
	if len(terms) == 0 {
		return number(0)
	}
	sum := signed(terms[0].expr, terms[0].inverse)
	for _, next := range terms[1:] {
		op := "+"
		if next = term(next.expr, next.inverse); next.inverse {
			op = "-"
		}
		sum = operation(op, sum, next.expr)
	}
	return sum
}

// productOf writes the factors as one fraction.
func productOf(factors []link) *expr {
	sides, isNegative := map[bool]*expr{}, false
	for _, factor := range factors {
		switch side := sides[factor.inverse]; {
		case factor.expr == minusOne:
			isNegative = !isNegative
		case isNumber(factor.expr, 1):
		case side == nil:
			sides[factor.inverse] = factor.expr
		default:
			sides[factor.inverse] = operation("*", side, factor.expr)
		}
	}
	product := sides[false]
	if product == nil {
		product = number(1)
	}
	if sides[true] != nil {
		product = operation("/", product, sides[true])
	}
	return signed(product, isNegative)
}
