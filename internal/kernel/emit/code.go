package emit

import "strings"

// Code is an expression. WGSL gives most pairs of operators no precedence, and C compilers warn of the same pairs, so one
// that has an operator at its top is bracketed as an operand, except where the precedence is that of school algebra.
type Code struct {
	Text     string
	operator string
}

const prefixed, chosen = "prefix", "?"

func (c Code) String() string { return c.Text }

// Operand returns the text, in brackets if it has an operator at its top.
func (c Code) Operand() string { return c.bracketedIf(c.operator != "") }

func (c Code) bracketedIf(needed bool) string {
	if needed {
		return "(" + c.Text + ")"
	}
	return c.Text
}

// Then returns c with a selector or an index after it.
func (c Code) Then(suffix string) Code { return Code{Text: c.Operand() + suffix} }

// List returns expressions with commas between them.
func List(items []Code) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.Text
	}
	return strings.Join(texts, ", ")
}

// Call returns a call.
func Call(function string, args ...Code) Code { return Code{Text: function + "(" + List(args) + ")"} }

// Prefix returns an operator, or one of C's casts, before its operand.
func Prefix(operator string, x Code) Code { return Code{operator + x.Operand(), prefixed} }

// Choice returns the conditional operator of C and GLSL.
func Choice(condition, then, otherwise Code) Code {
	part := func(c Code) string { return c.bracketedIf(c.operator != "" && rank(c.operator) == 0) }
	return Code{part(condition) + " ? " + part(then) + " : " + part(otherwise), chosen}
}

const (
	logical = iota + 1
	comparing
	adding
	multiplying
	unary
)

// rank returns how tightly an operator binds, or 0 if it is always bracketed and its operands are too.
func rank(operator string) int {
	switch operator {
	case "&&", "||":
		return logical
	case "==", "!=", "<", "<=", ">", ">=":
		return comparing
	case "+", "-":
		return adding
	case "*", "/":
		return multiplying
	case prefixed:
		return unary
	}
	return 0
}

// Infix returns an operator between its operands.
func Infix(x Code, operator string, y Code) Code {
	own := rank(operator)
	isTighter := func(c Code) bool {
		return c.operator == "" || c.operator == prefixed || own != 0 && rank(c.operator) > own
	}
	chains := operator == x.operator && strings.ContainsAny(operator, "&|^*") || own == adding && rank(x.operator) == adding
	misleads := own == comparing && strings.HasPrefix(x.Text, "!")
	return Code{x.bracketedIf(!isTighter(x) && !chains || misleads) + " " + operator + " " + y.bracketedIf(!isTighter(y)), operator}
}

// broken returns a statement as lines of at most width characters, where spaces outside comments allow that. It breaks in
// as few brackets as it can, and there after a comma or else at the loosest operator.
func broken(statement, indent string, width int) (lines string) {
	continued := indent + "        "
	for depth := 0; len(indent)+len(statement) > width; indent = continued {
		at, least, depthThere := 0, 0, 0
		for i := 1; i < len(statement) && (at == 0 || len(indent)+i <= width); i++ {
			switch statement[i-1] {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth--
			}
			before := statement[strings.LastIndexByte(statement[:i], ' ')+1 : i]
			cost := 8 * depth
			switch {
			case statement[i] != ' ' || len(indent)+i < len(continued)+width/4:
				continue
			case rank(before) != 0:
				cost += rank(before)
			case len(before) == 1 && strings.Contains("&|^?:", before):
				cost += logical
			case !strings.HasSuffix(before, ","):
				continue
			}
			if at == 0 || cost <= least {
				at, least, depthThere = i, cost, depth
			}
		}
		if at == 0 {
			break
		}
		lines, statement, depth = lines+indent+statement[:at]+"\n", statement[at+1:], depthThere
	}
	return lines + indent + statement + "\n"
}
