package formula

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Read returns the syntax of a formula. It does not look at the names, or at the kinds of the values.
func Read(source string) (syntax Syntax, err error) {
	// Whatever follows the limit is neither scanned nor kept in the error.
	source = source[:min(len(source), utf8.UTFMax*(MaxLength+1))]
	defer refusalIn(source, &err)
	if utf8.RuneCountInString(source) > MaxLength {
		for at := range source {
			if utf8.RuneCountInString(source[:at]) == MaxLength {
				refuse(at, "a formula may have at most %d characters", MaxLength)
			}
		}
	}
	p := &parser{tokens: scan(source)}
	return p.formula(), nil
}

// A parser is Pratt's: an operator takes as its right operand all that binds more tightly than it does.
type parser struct {
	tokens []token // those that are left
	depth  int
}

func (p *parser) next() token {
	first := p.tokens[0]
	if first.kind != "" {
		p.tokens = p.tokens[1:]
	}
	return first
}

func (p *parser) take(kind string) bool {
	found := p.tokens[0].kind == kind
	if found {
		p.next()
	}
	return found
}

func (p *parser) formula() (s Syntax) {
	for {
		left := []*Expr{p.expression(choosing)}
		for p.isListOfNames() && p.take(",") {
			left = append(left, p.expression(choosing))
		}
		switch sign := p.tokens[0]; {
		case !p.take("="):
			s.Value = left[0]
			p.end()
			return s
		case len(left) == 1 && left[0].Op == CallOp && s.Head == nil && s.Definitions == nil:
			s.Head, left = left[0], left[0].Args
		default:
			s.Definitions = append(s.Definitions, Definition{left, p.expression(choosing)})
			if !p.take(";") && p.tokens[0].kind != "" {
				p.unexpected(`";"`)
			}
			if p.tokens[0].kind == "" {
				refuse(sign.at, "this names a value, and no formula follows; leave out the name, or write == to compare")
			}
		}
		for _, name := range left {
			if name.Op != NameOp || name.Text == "i" || name.Text == "pi" {
				refuse(name.At, "only a new name can stand here, and %s is none; to compare, write ==", name)
			}
		}
	}
}

// isListOfNames reports whether what is left begins ", name =", which continues the left side of a definition.
func (p *parser) isListOfNames() bool {
	return len(p.tokens) > 3 && p.tokens[1].kind == NameOp && p.tokens[2].kind == "="
}

func (p *parser) end() {
	if last := p.tokens[0]; p.take(";") && p.tokens[0].kind != "" {
		refuse(last.at, `what stands before ";" needs a name, as in d = b^2 - 4*a*c;`)
	}
	if p.tokens[0].kind != "" {
		p.unexpected("an operator")
	}
}

// unexpected refuses the token that follows a complete value.
func (p *parser) unexpected(wanted string) {
	switch t := p.tokens[0]; {
	case t.kind == NameOp && (t.text == "if" || t.text == "else"):
		refuse(t.at, "write a choice as x < 0 ? a : b")
	case slices.Contains([]string{NameOp, NumberOp, ImaginaryOp, "("}, t.kind):
		refuse(t.at, "an operator is missing before %v; a product needs its *", t)
	case t.kind == ")" && p.depth == 0:
		refuse(t.at, "this bracket closes none")
	case t.kind == "," && p.tokens[1].kind == NumberOp:
		refuse(t.at, "a decimal has a point here, as in 1.5, and a complex number is 1+2i or complex(1, 2)")
	case t.kind == "!":
		refuse(t.at, "write tgamma(n + 1) for a factorial")
	default:
		refuse(t.at, "%s is wanted here, not %v", wanted, t)
	}
}

func (p *parser) expression(level int) *Expr {
	if p.depth++; p.depth > MaxDepth {
		refuse(p.tokens[0].at, "this is nested more than %d deep; give a part of it a name", MaxDepth)
	}
	left := p.operand()
	for compared := false; levels[p.tokens[0].kind] >= level && p.tokens[0].kind != "!"; {
		operator := p.next()
		own := levels[operator.kind]
		left = &Expr{Op: operator.kind, Args: []*Expr{left}, At: operator.at}
		switch own {
		case choosing:
			left.Args = append(left.Args, p.expression(choosing))
			if !p.take(":") {
				p.unexpected(`":"`)
			}
		case raising:
			own = signing
		default:
			if own == comparing && compared {
				refuse(operator.at, "comparisons do not chain; write a < x && x < b")
			}
			compared = own == comparing
			own++
		}
		left.Args = append(left.Args, p.expression(own))
	}
	p.depth--
	return left
}

func (p *parser) operand() *Expr {
	t := p.next()
	e := &Expr{Op: t.kind, Text: t.text, At: t.at}
	switch t.kind {
	case NumberOp, ImaginaryOp:
		if t.text == "nan" && len(p.tokens) > 2 && p.tokens[0].kind == "(" && p.tokens[1].kind == ")" {
			p.tokens = p.tokens[2:]
		}
	case NameOp:
		if open := p.tokens[0]; p.take("(") {
			e.Op = CallOp
			for more := p.tokens[0].kind != ")"; more; more = p.take(",") {
				e.Args = append(e.Args, p.expression(choosing))
			}
			p.close(open)
		}
	case "(":
		e = p.expression(choosing)
		p.close(t)
	case "+":
		e = p.expression(signing)
	case "-", "!":
		e = &Expr{Op: strings.Replace(t.kind, "-", NegateOp, 1), Args: []*Expr{p.expression(signing)}, At: t.at}
	default:
		refuse(t.at, "a number, a name or a bracket is wanted here, not %v", t)
	}
	return e
}

func (p *parser) close(open token) {
	switch {
	case p.take(")"):
	case p.tokens[0].kind == "" || p.tokens[0].kind == ";":
		refuse(open.at, "this bracket is not closed")
	default:
		p.unexpected(`")"`)
	}
}
