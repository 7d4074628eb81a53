// Package kernel is the intermediate representation of the kernel language, the subset of Go in which every algorithm
// is written once. Package front lowers Go to generic IR, a Library links it by name, and a Specializer makes it
// concrete for one format and arithmetic. Packages trace and column run the result, and package vector prints it as
// assembly. For a shader or for C, package pass rewrites it and package emit prints it. None of them knows what the
// kernels are for.
package kernel

import (
	"fmt"
	"slices"

	"github.com/argand/argand/core/fp"
)

// Op says what a Node does. An operator is its Go spelling, and an intrinsic its qualified Go name. The table in
// operation.go lists them all.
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

// Intrinsics.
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
	Select       Op = "word.Select"
	Join         Op = "word.Join"
	Bit          Op = "word.Bit"
	MulAdd       Op = "fp.MulAdd"
	TwoProduct   Op = "fp.TwoProduct"
	IsF64        Op = "fp.IsF64"
	RoundingOf   Op = "fp.RoundingOf"
	MulWide      Op = "word.MulWide"
	WordSize     Op = "word.Size"
)

// The operations that only passes make.
const (
	Flush        Op = "flush"         // a subnormal becomes the zero of its sign
	NativeNegate Op = "native negate" // Negate and Abs by the adapter, whatever that does at the edges
	NativeAbs    Op = "native abs"
	ToWord       Op = "to word" // a float's encoding, in its format's WordType
	FromWord     Op = "from word"
	LowWord      Op = "low word" // of a 64-bit integer
	HighWord     Op = "high word"
)

// Support begins the names of the functions that the compiler itself calls.
const Support = "support."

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
	// Rounding is that of an operation on floats, once specialised.
	Rounding fp.Rounding `json:"-"`
}

// NewNode returns an expression with no name or value of its own. Like the other small functions here that are marked
// so, it is not inlined because its many copies would add kilobytes to the page's download.
//
//go:noinline
func NewNode(op Op, t Type, args ...*Node) *Node { return &Node{Op: op, Type: t, Args: args} }

// NewConstant returns the scalar with these bits.
func NewConstant(t Type, bits uint64) *Node { return &Node{Op: Constant, Type: t, Value: bits} }

// NewLocal returns a reference to a local.
func NewLocal(name string, t Type) *Node { return &Node{Op: Local, Type: t, Name: name} }

// Rounds reports whether a specialised node is an operation whose result depends on the rounding. A conversion to a
// format that has every value of its operand's is exact, and so keeps an infinity under saturation.
func (n *Node) Rounds() bool {
	if !n.Op.Facts().Rounds || !n.Type.IsFloat() {
		return false
	}
	to, from := n.Type.Format(), n.Args[0].Type.Format()
	return n.Op != Convert || from == 0 || !to.Holds(from) || !to.HasInfinity()
}

// Walk calls visit on n and on everything below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}

// WithArgs returns n with each of its operands replaced: a copy, unless they all stay as they are.
func (n *Node) WithArgs(replace func(*Node) *Node) *Node {
	out := n
	for i, arg := range n.Args {
		if replaced := replace(arg); replaced != arg {
			if out == n {
				out = new(*n)
				out.Args = slices.Clone(n.Args)
			}
			out.Args[i] = replaced
		}
	}
	return out
}

// Rewrite returns a tree with a rule applied to each node, after its operands. The rule must change no node in place.
func (n *Node) Rewrite(rule func(*Node) *Node) *Node {
	return rule(n.WithArgs(func(arg *Node) *Node { return arg.Rewrite(rule) }))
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
	Name       string       `json:"-"` // "package.Function", or "package.Type.Method"
	Doc        string       `json:"doc,omitempty"`
	File       string       `json:"file"`
	Line       int          `json:"line"`
	TypeParams []Constraint `json:"generic,omitempty"`
	Params     []Field      `json:"params,omitempty"`
	Result     Type         `json:"result"`
	Body       *Node        `json:"body"`
	// Sealed marks a function whose code holds only in the usual six formats, rounding to nearest. Anywhere else it
	// counts as one operation: it is computed in f32 or f64, and only the conversion of its results obeys the arithmetic.
	Sealed bool `json:"sealed,omitempty"`
	// Overruns says which of a sealed function's infinities and zeros are not exact, so that a direction applies to them.
	Overruns Ends `json:"overruns,omitzero"`

	// Foreign marks a function that Library.WithForeign linked. It need not keep to the library's conventions.
	Foreign bool `json:"-"`
	// Variant tells the specialisations of one function apart: its formats, or failing those its type arguments.
	Variant []string `json:"-"`
	// Cost is set by specialisation.
	Cost Cost `json:"-"`

	widens bool // it only converts around one call, which has a Rounding of its own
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

// Recover is deferred, to turn a panic with an *Error into the error that its function returns.
func Recover(err *error) {
	problem := recover()
	if refusal, refused := problem.(*Error); refused {
		*err = refusal
	} else if problem != nil {
		panic(problem)
	}
}

func (e *Error) Error() string {
	if e.Column == 0 {
		return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Reason)
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Reason)
}
