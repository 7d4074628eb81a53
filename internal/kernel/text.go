package kernel

import (
	"strconv"
	"strings"
)

// SourceName returns a local's name as it was written. The front end numbers later locals of one name: "r#2".
func SourceName(local string) string {
	name, _, _ := strings.Cut(local, "#")
	return name
}

const highestPrecedence = 6

// Text returns a specialised expression as a reader would write it: Go, without packages and idle conversions.
func (n *Node) Text() string {
	switch n.Op {
	case Constant:
		return n.constantText()
	case Local:
		return SourceName(n.Name)
	case Table:
		return unqualified(n.Name)
	case Member:
		return n.Args[0].Text() + "." + n.Name
	case Index:
		return n.Args[0].Text() + "[" + n.Args[1].Text() + "]"
	case Negate, Not, Invert:
		return map[Op]string{Negate: "-", Not: "!", Invert: "^"}[n.Op] + n.Args[0].operandText(highestPrecedence)
	case Call:
		return n.callText(unqualified(n.Name))
	case Convert:
		return n.callText(string(n.Type))
	}
	precedence := n.Op.Facts().precedence
	if precedence == 0 {
		return n.callText(unqualified(string(n.Op)))
	}
	operator := " " + string(n.Op) + " "
	if n.Op == Mul || n.Op == Div {
		operator = string(n.Op)
	}
	return n.Args[0].operandText(precedence) + operator + n.Args[1].operandText(precedence+1)
}

// operandText brackets an expression that binds less tightly than its place needs.
func (n *Node) operandText(precedence int) string {
	if n.Op.IsInfix() && n.Op.Facts().precedence < precedence {
		return "(" + n.Text() + ")"
	}
	return n.Text()
}

func (n *Node) callText(function string) string {
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = arg.Text()
	}
	return function + "(" + strings.Join(args, ", ") + ")"
}

func (n *Node) constantText() string {
	switch {
	case n.Name != "":
		return n.Name
	case n.Type.IsFloat():
		return n.Type.Format().Text(n.Value)
	case n.Type == Bool:
		return strconv.FormatBool(n.Value != 0)
	case n.Type == I32:
		return strconv.Itoa(int(int32(n.Value)))
	case n.Type == I64:
		return strconv.FormatInt(int64(n.Value), 10)
	}
	return strconv.FormatUint(n.Value, 10)
}

func unqualified(name string) string { return name[strings.LastIndex(name, ".")+1:] }
