// Package notation sets a formula as mathematics, in MathML. It keeps the order of the operations, which is what decides
// the rounding, so two formulas that look the same compute the same.
package notation

import (
	"strings"
	"unicode"

	"github.com/argand/argand/internal/subject/formula"
)

// Term is an element of MathML. A token has Text, and any other has Terms.
type Term struct {
	Tag   string `json:"tag" ts:"'mrow' | 'mi' | 'mn' | 'mo' | 'mtext' | 'mfrac' | 'msqrt' | 'msup' | 'msub'"`
	Text  string `json:"text,omitempty"`
	Terms []Term `json:"terms,omitempty"`
}

// Lines returns a term for each definition of a formula, and one for its value.
func Lines(f *formula.Formula) (lines []Term) {
	if f.Syntax == nil {
		return []Term{of(f.Nodes[f.Results[0]].Source)}
	}
	for _, d := range f.Syntax.Definitions {
		lines = append(lines, row(listed(d.Names), operator("="), of(d.Value)))
	}
	return append(lines, of(f.Syntax.Value))
}

var (
	signs = map[string]string{"-": "−", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "&&": "∧", "||": "∨", formula.NegateOp: "−", "!": "¬"}
	greek = map[string]string{
		"pi": "π", "alpha": "α", "beta": "β", "delta": "δ", "eps": "ε", "epsilon": "ε", "theta": "θ", "lambda": "λ", "mu": "μ",
		"rho": "ρ", "sigma": "σ", "tau": "τ", "phi": "φ", "omega": "ω", "zeta": "ζ",
	}
)

const (
	invisibleTimes = "\u2062"
	application    = "\u2061"
)

func token(tag, text string) Term { return Term{Tag: tag, Text: text} }
func operator(text string) Term   { return token("mo", text) }
func row(terms ...Term) Term      { return Term{Tag: "mrow", Terms: terms} }
func bracketed(t Term) Term       { return row(operator("("), t, operator(")")) }

func of(e *formula.Expr) Term {
	switch e.Op {
	case formula.NumberOp:
		return number(e.Text)
	case formula.ImaginaryOp:
		return row(number(e.Text), operator(invisibleTimes), token("mi", "i"))
	case formula.NameOp:
		return name(e.Text)
	case formula.CallOp:
		return call(e)
	case "/":
		return Term{Tag: "mfrac", Terms: []Term{of(e.Args[0]), of(e.Args[1])}}
	case "^":
		base := operand(e, 0)
		if base.Tag == "mfrac" || e.Args[0].Op == formula.ImaginaryOp || e.Args[0].Op == formula.NumberOp && base.Tag != "mn" {
			base = bracketed(base)
		}
		return Term{Tag: "msup", Terms: []Term{base, of(e.Args[1])}}
	case "*":
		return product(e)
	case "?":
		return row(bracketedIf(e.Args[1].Op == "?", of(e.Args[1])), token("mtext", "\u2002if\u2002"), operand(e, 0),
			token("mtext", ",\u2002else\u2002"), of(e.Args[2]))
	}
	sign := operator(e.Op)
	if text, has := signs[e.Op]; has {
		sign.Text = text
	}
	if len(e.Args) == 1 {
		return row(sign, operand(e, 0))
	}
	return row(operand(e, 0), sign, bracketedIf(e.Args[1].Op == formula.NegateOp, operand(e, 1)))
}

// operand needs no brackets around a fraction, whose bar holds it together.
func operand(e *formula.Expr, i int) Term {
	return bracketedIf(e.Brackets(i) && e.Args[i].Op != "/", of(e.Args[i]))
}

func bracketedIf(needed bool, t Term) Term {
	if needed {
		return bracketed(t)
	}
	return t
}

// product writes a dot only where its factors would run together, as two numbers or two long names would.
func product(e *formula.Expr) Term {
	left, right := operand(e, 0), bracketedIf(e.Args[1].Op == formula.NegateOp, operand(e, 1))
	last, first := edge(left, -1), edge(right, 0)
	isLetter := func(t Term) bool { return t.Tag == "mi" && len([]rune(t.Text)) == 1 }
	opens := isLetter(first) || first.Text == "(" || first.Tag == "msqrt"
	if opens && (isLetter(last) || last.Tag == "mn" || last.Text == ")") {
		return row(left, operator(invisibleTimes), right)
	}
	return row(left, operator("⋅"), right)
}

// edge returns the token at the start of a term if side is 0, and at its end if side is −1.
func edge(t Term, side int) Term {
	switch t.Tag {
	case "mrow":
		return edge(t.Terms[(side+len(t.Terms))%len(t.Terms)], side)
	case "msup", "msub":
		return edge(t.Terms[0], side)
	}
	return t
}

func number(text string) Term {
	digits, exponent, isScientific := strings.Cut(strings.ToLower(text), "e")
	switch {
	case text == "inf":
		return token("mn", "∞")
	case !isScientific || strings.HasPrefix(digits, "0x"):
		return token("mn", text)
	}
	power := Term{Tag: "msup", Terms: []Term{token("mn", "10"), token("mn", strings.NewReplacer("-", "−", "+", "").Replace(exponent))}}
	if digits == "1" {
		return power
	}
	return row(token("mn", digits), operator("×"), power)
}

// name lowers the digits at the end of a variable's name.
func name(text string) Term {
	stem := strings.TrimRightFunc(text, unicode.IsDigit)
	letter := token("mi", stem)
	if symbol, has := greek[stem]; has {
		letter.Text = symbol
	}
	if stem == text {
		return letter
	}
	return Term{Tag: "msub", Terms: []Term{letter, token("mn", text[len(stem):])}}
}

// call leaves exp under its name, since a variable may be called e.
func call(e *formula.Expr) Term {
	switch e.Text {
	case "sqrt", "csqrt":
		return Term{Tag: "msqrt", Terms: []Term{listed(e.Args)}}
	case "abs", "cabs", "fabs":
		return row(operator("|"), listed(e.Args), operator("|"))
	}
	return row(token("mi", e.Text), operator(application), bracketed(listed(e.Args)))
}

func listed(all []*formula.Expr) Term {
	if len(all) == 1 {
		return of(all[0])
	}
	var terms []Term
	for i, e := range all {
		if i > 0 {
			terms = append(terms, operator(","))
		}
		terms = append(terms, of(e))
	}
	return row(terms...)
}
