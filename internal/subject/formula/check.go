package formula

import (
	"slices"
	"strconv"

	"github.com/argand/argand/internal/subject"
)

// A value is what an expression stands for. An imaginary one has no real part at all, not even a zero, so that adding it
// to a number or multiplying a number by it leaves the signs of zeros as they are.
type value struct {
	node      int // of an imaginary value, that of its real factor; unit for i itself
	imaginary bool
}

const unit = -1

// A checker gives each expression its kind, and lists the operations that compute it.
type checker struct {
	*Formula
	names             map[string]value
	at                *Expr // the expression whose operations are being listed
	operations, calls int
}

func newChecker(f *Formula) *checker {
	c := &checker{Formula: f, names: map[string]value{"i": {unit, true}}}
	for _, v := range f.Variables {
		c.names[v.Name] = c.add(Node{Op: Variable, Kind: v.Kind, Text: v.Name, Source: &Expr{Op: NameOp, Text: v.Name}})
	}
	return c
}

func (c *checker) formula() {
	for _, d := range c.Syntax.Definitions {
		var values []value
		if len(d.Names) == 1 {
			values = []value{c.check(d.Value)}
		} else if d.Value.Op == CallOp {
			values = c.results(d.Value)
		}
		if len(values) != len(d.Names) {
			refuse(d.Names[1].At, "only sincos, modf, frexp, remquo and lgamma have two results to name")
		}
		for i, name := range d.Names {
			if _, taken := c.names[name.Text]; taken {
				refuse(name.At, "%s already stands for a value; choose another name", name)
			}
			if c.names[name.Text] = values[i]; values[i].node != unit && c.Nodes[values[i].node].Source == d.Value {
				c.Nodes[values[i].node].Name = name.Text
			}
		}
	}
	result := c.number(c.Syntax.Value)
	if result.imaginary {
		result = c.complexOf(result)
	}
	c.Results = []int{result.node}
}

func (c *checker) add(n Node) value {
	c.Nodes = append(c.Nodes, n)
	return value{node: len(c.Nodes) - 1}
}

func (c *checker) kind(v value) subject.Kind {
	if v.imaginary {
		return subject.Complex
	}
	return c.Nodes[v.node].Kind
}

// isFull reports whether a value has both parts.
func (c *checker) isFull(v value) bool { return !v.imaginary && c.kind(v) == subject.Complex }

func (c *checker) constant(text string) value {
	return c.add(Node{Op: Number, Kind: subject.Real, Text: text})
}

// call lists a function of the catalogue, on values of the kinds that it takes.
func (c *checker) call(name string, args ...value) value {
	n := Node{Op: Call, Function: entry(name)}
	n.Kind = n.Function.Results[0].Kind
	for _, arg := range args {
		n.Args = append(n.Args, arg.node)
	}
	if n.Rounds() {
		c.operations++
	}
	if n.Function.Bound.Steps != 0 {
		c.calls++
	}
	switch {
	case c.operations > MaxOperations:
		refuse(c.at.At, "a formula may have at most %d operations that round", MaxOperations)
	case c.calls > MaxCalls:
		refuse(c.at.At, "a formula may call at most %d functions such as exp and sin", MaxCalls)
	}
	return c.add(n)
}

// check lists the operations of an expression.
func (c *checker) check(e *Expr) value {
	first := len(c.Nodes)
	v := c.valueOf(e)
	if v.node >= first && c.Nodes[v.node].Source == nil {
		c.Nodes[v.node].Source, c.Nodes[v.node].Imaginary = e, v.imaginary
	}
	return v
}

// number checks an expression that must not be a condition.
func (c *checker) number(e *Expr) value {
	v := c.check(e)
	switch c.at = e; c.kind(v) {
	case subject.Boolean:
		refuse(e.At, "this is true or false, and a number is wanted; write %s ? 1 : 0", e)
	case subject.Integer:
		return c.call("from_i32", v)
	}
	return v
}

func (c *checker) condition(e *Expr) value {
	v := c.check(e)
	if c.kind(v) != subject.Boolean {
		refuse(e.At, "a comparison is wanted here, such as x < 0")
	}
	return v
}

func (c *checker) valueOf(e *Expr) value {
	switch e.Op {
	case NumberOp:
		return c.constant(e.Text)
	case ImaginaryOp:
		if x, err := strconv.ParseFloat(e.Text, 64); err == nil && x == 1 && len(e.Text) < 16 {
			return value{unit, true}
		}
		return value{c.constant(e.Text).node, true}
	case NameOp:
		if e.Text == "pi" {
			return c.add(Node{Op: Pi, Kind: subject.Real})
		}
		return c.names[e.Text]
	case CallOp:
		values := c.results(e)
		if len(values) > 1 && c.Nodes[values[0].node].Function.Name != "lgamma" {
			refuse(e.At, "%s has two results; name them first, as in a, b = %s;", e.Text, e)
		}
		return values[0]
	case "!":
		return c.not(c.condition(e.Args[0]))
	case "&&":
		first, second := c.condition(e.Args[0]), c.condition(e.Args[1])
		return c.choose(first, second, first)
	case "||":
		first, second := c.condition(e.Args[0]), c.condition(e.Args[1])
		return c.choose(first, first, second)
	case "?":
		condition, then, otherwise := c.condition(e.Args[0]), c.number(e.Args[1]), c.number(e.Args[2])
		return c.choose(condition, then, otherwise)
	case "^":
		return c.power(e)
	}
	operands := make([]value, len(e.Args))
	for i, arg := range e.Args {
		operands[i] = c.number(arg)
	}
	c.at = e
	return c.operator(e.Op, operands...)
}

func (c *checker) not(condition value) value {
	return c.add(Node{Op: Not, Kind: subject.Boolean, Args: []int{condition.node}})
}

func (c *checker) choose(condition, then, otherwise value) value {
	if c.kind(then) == subject.Complex || c.kind(otherwise) == subject.Complex {
		then, otherwise = c.complexOf(then), c.complexOf(otherwise)
	}
	return c.add(Node{Op: Choose, Kind: c.kind(then), Args: []int{condition.node, then.node, otherwise.node}})
}

// refuseComplex refuses a complex value where only a real one can stand, and names the variables that make it complex.
func (c *checker) refuseComplex(at *Expr, v value, what string) {
	refusal := &Error{at: at.At, Reason: what + ", and " + at.String() + " is complex"}
	seen := map[int]bool{unit: true}
	var visit func(node int)
	visit = func(node int) {
		if seen[node] || c.Nodes[node].Kind != subject.Complex {
			return
		}
		seen[node] = true
		if c.Nodes[node].Op == Variable {
			refusal.NeedsReal = append(refusal.NeedsReal, c.Nodes[node].Text)
		}
		for _, arg := range c.Nodes[node].Args {
			visit(arg)
		}
	}
	visit(v.node)
	slices.Sort(refusal.NeedsReal)
	if refusal.Reason += "; take its abs or re"; refusal.NeedsReal != nil {
		refusal.Reason += ", or declare its variables real"
	}
	panic(refusal)
}
