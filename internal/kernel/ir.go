// Package kernel is the intermediate representation of the kernel language, the subset of Go in which every algorithm
// is written once. Package front lowers Go to generic IR, a Library links it by name, and a Specializer makes it
// concrete for one format and arithmetic. Packages trace, column and emit consume the result.
package kernel

import "fmt"

// Op says what a Node does. An operator is its Go spelling, and an intrinsic its qualified Go name.
type Op string

// Statements.
const (
	Block    Op = "block"   // Args in order
	Declare  Op = "declare" // the local Name starts as Args[0]
	Assign   Op = "assign"  // Args[0], a local or a part of one, becomes Args[1]
	If       Op = "if"      // Args: condition, block, block
	For      Op = "for"     // the counter Name; Args: start, condition, next value, block; Value: the trips, once specialised
	Break    Op = "break"
	Continue Op = "continue"
	Return   Op = "return" // Args[0]
)

// Expressions. None has a side effect, and none can fail.
const (
	Constant Op = "constant" // the bits Value; Name is what the source called it
	Literal  Op = "literal"  // the number spelled Name, not yet rounded because its type is generic
	Zero     Op = "zero"     // the zero value of any type
	Local    Op = "local"    // Name
	Table    Op = "table"    // Name
	Member   Op = "member"   // field number Value, called Name, of Args[0]
	Index    Op = "index"    // Args[0][Args[1]], the index clamped to the array
	Compose  Op = "compose"  // a struct or array of Args
	Call     Op = "call"     // Name[Types](Args)
	Convert  Op = "convert"
	Negate   Op = "negate"
	Not      Op = "!"
	Invert   Op = "invert"

	Add        Op = "+"
	Sub        Op = "-"
	Mul        Op = "*"
	Div        Op = "/"
	Remainder  Op = "%"
	And        Op = "&"
	Or         Op = "|"
	Xor        Op = "^"
	AndNot     Op = "&^"
	ShiftLeft  Op = "<<"
	ShiftRight Op = ">>"
	AndAlso    Op = "&&"
	OrElse     Op = "||"
	Min        Op = "min"
	Max        Op = "max"

	Equal        Op = "=="
	NotEqual     Op = "!="
	Less         Op = "<"
	LessEqual    Op = "<="
	Greater      Op = ">"
	GreaterEqual Op = ">="
)

// The intrinsics that remain after specialisation, beside those of package builtin.
const (
	Abs          Op = "fp.Abs"
	CopySign     Op = "fp.CopySign"
	SignBit      Op = "fp.SignBit"
	IsNaN        Op = "fp.IsNaN"
	IsInf        Op = "fp.IsInf"
	IsFinite     Op = "fp.IsFinite"
	IsNormal     Op = "fp.IsNormal"
	IsZero       Op = "fp.IsZero"
	Exponent     Op = "fp.Exponent"
	Scale        Op = "fp.Scale"
	RoundToEven  Op = "fp.RoundToEven"
	Sqrt         Op = "fp.Sqrt"
	FMA          Op = "fp.FMA"
	Keep         Op = "fp.Keep"
	Bits         Op = "fp.Bits"
	FromBits     Op = "fp.FromBits"
	LeadingZeros Op = "word.LeadingZeros"
	MulHigh      Op = "word.MulHigh"
)

// IsComparison reports whether op is one of the six comparisons.
func (op Op) IsComparison() bool {
	switch op {
	case Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual:
		return true
	}
	return false
}

// Node is a statement or an expression; its Op says what the other fields hold.
type Node struct {
	Op    Op      `json:"o"`
	Type  Type    `json:"t,omitempty"`
	Name  string  `json:"n,omitempty"`
	Value uint64  `json:"v,omitempty"`
	Line  int     `json:"l,omitempty"` // of a statement, counted from its function's first line
	Types []Type  `json:"g,omitempty"` // the type arguments of a call or an intrinsic
	Args  []*Node `json:"a,omitempty"`
	// Callee is the function called or the table read, once specialised.
	Callee *Function `json:"-"`
}

// NewNode returns an expression with no name or value of its own.
func NewNode(op Op, t Type, args ...*Node) *Node { return &Node{Op: op, Type: t, Args: args} }

// NewConstant returns the scalar with these bits.
func NewConstant(t Type, bits uint64) *Node { return &Node{Op: Constant, Type: t, Value: bits} }

// NewLocal returns a reference to a local.
func NewLocal(name string, t Type) *Node { return &Node{Op: Local, Type: t, Name: name} }

// Walk calls visit on n and on everything below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}

// Root returns the local that an assignment's left side is, or is a part of.
func (n *Node) Root() *Node {
	for n.Op == Member || n.Op == Index {
		n = n.Args[0]
	}
	return n
}

// Assigned returns the names of the locals that are assigned below n, apart from their declarations.
func (n *Node) Assigned() map[string]bool {
	assigned := map[string]bool{}
	n.Walk(func(statement *Node) {
		if statement.Op == Assign {
			assigned[statement.Args[0].Root().Name] = true
		}
	})
	return assigned
}

// Constraint is what a type parameter ranges over.
type Constraint string

// The two constraints.
const (
	AnyFloat Constraint = "float"
	AnyWord  Constraint = "word"
)

// Function is a function or, where Body is an expression and not a block, a constant table.
type Function struct {
	Name       string       `json:"-"` // "divide.Smith", "pair.Pair.Sum"
	Doc        string       `json:"doc,omitempty"`
	File       string       `json:"file"`
	Line       int          `json:"line"`
	TypeParams []Constraint `json:"generic,omitempty"`
	Params     []Field      `json:"params,omitempty"`
	Result     Type         `json:"result"`
	Body       *Node        `json:"body"`

	// Variant tells the specialisations of one function apart: its formats, or failing those its type arguments.
	Variant []string `json:"-"`
	// Cost is set by specialisation.
	Cost Cost `json:"-"`
}

// Inputs returns the types of the scalars in the parameters, in order.
func (f *Function) Inputs() []Type {
	var inputs []Type
	for _, param := range f.Params {
		inputs = append(inputs, param.Type.Scalars()...)
	}
	return inputs
}

// Error says where source cannot be lowered or specialised, and why.
type Error struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"` // 0 where only the line is known
	Reason string `json:"reason"`
}

func (e *Error) Error() string {
	if e.Column == 0 {
		return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Reason)
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Reason)
}
