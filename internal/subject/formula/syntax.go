package formula

import (
	"slices"
	"strings"
)

// An Expr is a piece of a formula as it was written.
type Expr struct {
	Op   string // an operator as the language spells it, or one of the constants below
	Text string // of a name, a function or a number
	Args []*Expr
	At   int // the byte of the source at which its operator, name or number begins
}

// The Ops that are not spelled as they are written.
const (
	NumberOp    = "number"    // its Text is as strconv reads it, and has no sign
	ImaginaryOp = "imaginary" // that number times i
	NameOp      = "name"      // a variable, a definition, i or pi
	CallOp      = "call"
	NegateOp    = "negate"
)

// A Definition is "name = value;", or "first, second = value;" for a function with two results.
type Definition struct {
	Names []*Expr
	Value *Expr
}

// Syntax is a formula as it was written.
type Syntax struct {
	Head        *Expr // the call "f(x, y)" of a formula that begins "f(x, y) =", or nil
	Definitions []Definition
	Value       *Expr
}

// The levels of precedence, from the loosest.
const (
	choosing = iota + 1
	either
	both
	comparing
	adding
	multiplying
	signing
	raising
	atomic
)

var levels = map[string]int{
	"?": choosing, "||": either, "&&": both,
	"<": comparing, "<=": comparing, ">": comparing, ">=": comparing, "==": comparing, "!=": comparing,
	"+": adding, "-": adding, "*": multiplying, "/": multiplying, NegateOp: signing, "!": signing, "^": raising,
}

// String writes the expression with the brackets that it needs, and no others.
func (e *Expr) String() string {
	switch e.Op {
	case NumberOp, NameOp:
		return e.Text
	case ImaginaryOp:
		return e.Text + "i"
	case CallOp:
		return e.Text + "(" + listed(e.Args) + ")"
	case NegateOp:
		return "-" + e.operand(0)
	case "!":
		return "!" + e.operand(0)
	case "?":
		return e.operand(0) + " ? " + e.operand(1) + " : " + e.operand(2)
	case "^", "*", "/":
		return e.operand(0) + e.Op + e.operand(1)
	}
	return e.operand(0) + " " + e.Op + " " + e.operand(1)
}

func (e *Expr) operand(i int) string {
	if e.Brackets(i) {
		return "(" + e.Args[i].String() + ")"
	}
	return e.Args[i].String()
}

func (e *Expr) looserThan(level int) bool {
	own, isOperator := levels[e.Op]
	return isOperator && own < level
}

// Brackets reports whether the operand with this index needs brackets, where the expression is written on one line.
func (e *Expr) Brackets(operand int) bool {
	level := levels[e.Op]
	switch {
	case e.Op == CallOp || e.Op == "?" && operand > 0:
		return false
	case e.Op == "^":
		level = []int{atomic, signing}[operand]
	case operand > 0 || level == signing || level == comparing || level == choosing:
		level++
	}
	return e.Args[operand].looserThan(level)
}

func listed(all []*Expr) string {
	texts := make([]string, len(all))
	for i, e := range all {
		texts[i] = e.String()
	}
	return strings.Join(texts, ", ")
}

// String writes the formula on one line, without its head. That text reads back as the same operations.
func (s Syntax) String() string {
	var text strings.Builder
	for _, d := range s.Definitions {
		text.WriteString(listed(d.Names) + " = " + d.Value.String() + "; ")
	}
	return text.String() + s.Value.String()
}

// Walk calls visit on e and on everything within it.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// freeNames returns the first use of each name that no earlier definition gives, in alphabetical order.
func (s Syntax) freeNames() (free []*Expr) {
	known := map[string]bool{"i": true, "pi": true}
	note := func(e *Expr) {
		if e.Op == NameOp && !known[e.Text] {
			known[e.Text], free = true, append(free, e)
		}
	}
	for _, d := range s.Definitions {
		d.Value.Walk(note)
		for _, name := range d.Names {
			known[name.Text] = true
		}
	}
	s.Value.Walk(note)
	slices.SortFunc(free, func(x, y *Expr) int {
		if order := strings.Compare(strings.ToLower(x.Text), strings.ToLower(y.Text)); order != 0 {
			return order
		}
		return strings.Compare(x.Text, y.Text)
	})
	return free
}
