// Package formula reads a typed formula into a list of operations, each of which is a function of the catalogue, and
// compiles that list to the kernel language. A function's name is a formula too, of one operation. So the reference and
// the studies know only formulas.
package formula

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/argand/argand/internal/subject"
)

// The limits on a formula. They keep its shader small enough to compile, and its true value quick to find.
const (
	MaxLength     = 2000 // characters
	MaxDepth      = 64   // of brackets, signs and exponents within one another
	MaxVariables  = 16
	MaxOperations = 256 // that round, with each multiplication of a whole power
	MaxCalls      = 32  // of those, the functions that are not correctly rounded or exact
	MaxExponent   = 9999
)

// An Op says what a Node is.
type Op uint8

// The Ops.
const (
	Variable Op = iota
	Number      // real, and exactly what its Text says
	Pi
	Call   // of Function on Args
	Choose // Args[1] if Args[0] holds, and else Args[2]
	Not
)

// A Node is one value of a formula.
type Node struct {
	Op   Op
	Kind subject.Kind
	// Text is a Variable's name, or a Number: an unsigned decimal or hex float as strconv reads it, "inf" or "nan".
	Text string
	// Function is the precise tier's entry, and Result says which of its results this is.
	Function *subject.Function
	Result   int
	Args     []int // earlier nodes

	// Source is what the node stands for in the text. It is nil if the node only takes a value apart or puts one together.
	Source *Expr
	// Name is that of the definition which gives the value, if one does.
	Name string
	// Imaginary says that Source is i times this node's real value.
	Imaginary bool
	// IsOperator tells "/" from a call of cdiv, which no scheme changes.
	IsOperator bool
}

// Rounds reports whether the node is an operation whose result need not be exact.
func (n Node) Rounds() bool { return n.Op == Call && !n.Function.IsExact() }

// A Formula is a subject as a list of operations. It must not be changed.
type Formula struct {
	// Text is a function's name, or the formula as it was typed.
	Text      string
	Variables []subject.Value
	// Nodes begins with the Variables.
	Nodes []Node
	// Results are the nodes of its values: one, but for a function that has two.
	Results []int

	// Just one of these is set.
	Named  *subject.Function
	Syntax *Syntax
}

// Options say what a formula's variables are. By default they are complex, and in alphabetical order unless the formula
// begins with their order, as in "f(y, x) =".
type Options struct {
	// Real names the real ones.
	Real []string
	// Variables, if set, are all that the formula may use, and in their order.
	Variables []subject.Value
}

// IsName reports whether text is meant as the name of a function, and not as a formula.
func IsName(text string) bool {
	text = strings.TrimSpace(text)
	if _, err := subject.Lookup(text, subject.Precise); err == nil {
		return true // the name of a scheme may have a hyphen
	}
	return leadingName(text) == text && number.FindString(text) == "" && !loneValue.MatchString(text)
}

// loneValue matches the variables and constants that cannot be a function's name misspelt.
var loneValue = regexp.MustCompile(`^(\pL[\d_]*|pi)$`)

// Find returns the function of a tier that has this name, or else the formula that this is.
func Find(text string, tier subject.Tier, options Options) (*Formula, error) {
	if !IsName(text) {
		return Parse(text, options)
	}
	function, err := subject.Lookup(text, tier)
	if err != nil && slices.Contains(options.Real, strings.TrimSpace(text)) {
		return Parse(text, options)
	}
	if err != nil {
		return nil, withSuggestion(err, text)
	}
	if len(options.Real) > 0 {
		return nil, fmt.Errorf("%s is a function, so the kinds of its arguments are fixed; only a formula's variables can be declared real", function.Name)
	}
	return Of(function), nil
}

// Of returns the formula that is one call of a function of the catalogue.
func Of(function subject.Function) *Formula {
	f := &Formula{Text: function.Name, Variables: function.Params, Named: function.Candidate().Function}
	call, args := &Expr{Op: CallOp, Text: function.Name}, []int(nil)
	for i, param := range function.Params {
		name := &Expr{Op: NameOp, Text: param.Name}
		call.Args, args = append(call.Args, name), append(args, i)
		f.Nodes = append(f.Nodes, Node{Op: Variable, Kind: param.Kind, Text: param.Name, Source: name})
	}
	for i, result := range function.Results {
		f.Results = append(f.Results, len(f.Nodes))
		f.Nodes = append(f.Nodes, Node{Op: Call, Kind: result.Kind, Function: entry(function.Name), Result: i, Args: args, Source: call})
	}
	return f
}

// entry returns the precise tier's function of a name, or nil.
func entry(name string) *subject.Function {
	all := subject.All(subject.Precise)
	if i := slices.IndexFunc(all, func(f subject.Function) bool { return f.Name == name }); i >= 0 {
		return &all[i]
	}
	return nil
}

// Parse reads a formula. An error in its text is an *Error.
func Parse(text string, options Options) (_ *Formula, err error) {
	syntax, err := Read(text)
	if err != nil {
		return nil, err
	}
	defer refusalIn(text, &err)
	f := &Formula{Text: strings.Join(strings.Fields(text), " "), Syntax: &syntax, Variables: variablesOf(syntax, options)}
	for _, name := range options.Real {
		if f.Variable(name) < 0 {
			return nil, fmt.Errorf("%.40q is declared real, but %s", name, f.DescribeVariables())
		}
	}
	newChecker(f).formula()
	return f, nil
}

func variablesOf(syntax Syntax, options Options) []subject.Value {
	variables, free := options.Variables, syntax.freeNames()
	if variables == nil {
		listed := free
		if syntax.Head != nil {
			listed = syntax.Head.Args
		}
		for i, name := range listed {
			kind := subject.Complex
			if slices.Contains(options.Real, name.Text) {
				kind = subject.Real
			}
			switch {
			case i == MaxVariables:
				refuse(name.At, "a formula may have at most %d variables", MaxVariables)
			case indexOf(variables, name.Text) >= 0:
				refuse(name.At, "%s is listed twice", name)
			}
			variables = append(variables, subject.Value{Name: name.Text, Kind: kind})
		}
	}
	for _, name := range free {
		if indexOf(variables, name.Text) < 0 {
			refuse(name.At, "%s is not known here; %s", name, (&Formula{Variables: variables}).DescribeVariables())
		}
	}
	return variables
}

func indexOf(variables []subject.Value, name string) int {
	return slices.IndexFunc(variables, func(v subject.Value) bool { return v.Name == name })
}

// Variable returns the index of the variable with this name, or −1.
func (f *Formula) Variable(name string) int { return indexOf(f.Variables, name) }

// DescribeVariables returns a clause such as "the variables are a, b, c".
func (f *Formula) DescribeVariables() string {
	var names []string
	for _, v := range f.Variables {
		names = append(names, v.Name)
	}
	switch len(names) {
	case 0:
		return "there is no variable"
	case 1:
		return "the only variable is " + names[0]
	}
	return "the variables are " + strings.Join(names, ", ")
}

// Kind returns the kind of the formula's first value.
func (f *Formula) Kind() subject.Kind { return f.Nodes[f.Results[0]].Kind }

// Divides reports whether the formula has a "/" with a complex divisor, which a scheme can do.
func (f *Formula) Divides() bool { return slices.ContainsFunc(f.Nodes, Node.divides) }

func (n Node) divides() bool {
	return n.IsOperator && (n.Function.Name == "cdiv" || n.Function.Name == "real_cdiv")
}

// Rewritten reads another way to compute the formula: a formula of its variables, or a function that takes just those.
func (f *Formula) Rewritten(text string) (*Formula, error) {
	other, err := Find(text, subject.Precise, Options{Variables: append([]subject.Value{}, f.Variables...)})
	if name := strings.TrimSpace(text); f.Variable(name) >= 0 {
		other, err = Parse(name, Options{Variables: f.Variables})
	}
	isAlike := func(v, w subject.Value) bool { return v.Kind == w.Kind && v.F32 == w.F32 }
	switch {
	case err != nil:
		return nil, err
	case !slices.EqualFunc(f.Variables, other.Variables, isAlike):
		return nil, fmt.Errorf("%s does not take the arguments of %s; write it as a call, where %s", other.Text, f.Text, f.DescribeVariables())
	case other.Kind() != f.Kind() || len(other.Results) < len(f.Results):
		return nil, fmt.Errorf("%s is %v and %s is %v, so one cannot stand for the other", other.Text, other.Kind(), f.Text, f.Kind())
	}
	return other, nil
}
