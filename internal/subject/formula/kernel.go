package formula

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject"
)

// pi has more digits than can matter to any format's rounding.
const pi = "3.14159265358979323846264338327950288419716939937510"

// inline are the functions that become one operation of the kernel language, so that an arithmetic can fuse them.
var inline = map[string]kernel.Op{
	"add": kernel.Add, "sub": kernel.Sub, "mul": kernel.Mul, "div": kernel.Div, "neg": kernel.Negate,
	"less": kernel.Less, "less_equal": kernel.LessEqual, "equal": kernel.Equal,
}

// A lowering writes a formula's nodes as statements of the kernel language.
type lowering struct {
	*Formula
	Way
	library *kernel.Library
	float   kernel.Type
	body    []*kernel.Node
	scalars [][]*kernel.Node // of each node: expressions that cost nothing to repeat
	locals  map[string]int
}

// lower returns a kernel function that gives the scalars of some nodes.
func (f *Formula) lower(name string, way Way, library *kernel.Library, nodes []int) (*kernel.Function, error) {
	l := &lowering{Formula: f, Way: way, library: library, float: kernel.F32, locals: map[string]int{}}
	function := &kernel.Function{Name: name, File: "formula", Line: 1}
	if way.Tier != subject.Fast {
		l.float, function.TypeParams = kernel.TypeParameter(0), []kernel.Constraint{kernel.AnyFloat}
	}
	for i, n := range f.Nodes {
		scalars, err := l.node(n)
		if err != nil {
			return nil, err
		}
		if l.scalars = append(l.scalars, scalars); i < len(f.Variables) {
			for _, param := range scalars {
				function.Params = append(function.Params, kernel.Field{Name: param.Name, Type: param.Type})
			}
		}
	}
	var results []*kernel.Node
	var fields []kernel.Field
	for _, node := range nodes {
		for part, scalar := range l.scalars[node] {
			field := kernel.Field{Name: "value" + strconv.Itoa(len(fields)), Type: scalar.Type}
			if len(nodes) == 1 {
				field.Name = partNames[part]
			}
			results, fields = append(results, scalar), append(fields, field)
		}
	}
	result := results[0]
	if len(results) > 1 {
		result = kernel.NewNode(kernel.Compose, kernel.StructOf("", fields), results...)
	}
	function.Result, function.Body = result.Type, kernel.NewNode(kernel.Block, "", append(l.body, kernel.NewNode(kernel.Return, "", result))...)
	return function, nil
}

var partNames = [2]string{"re", "im"}

func (l *lowering) typeOf(kind subject.Kind) kernel.Type {
	switch kind {
	case subject.Integer:
		return kernel.I32
	case subject.Boolean:
		return kernel.Bool
	}
	return l.float
}

// local returns a new local, numbered as the front end would number it if its name is taken.
func (l *lowering) local(name string, t kernel.Type) *kernel.Node {
	if l.locals[name]++; l.locals[name] > 1 {
		name += "#" + strconv.Itoa(l.locals[name])
	}
	return kernel.NewLocal(name, t)
}

func (l *lowering) declare(name string, value *kernel.Node) *kernel.Node {
	local := l.local(name, value.Type)
	l.body = append(l.body, &kernel.Node{Op: kernel.Declare, Name: local.Name, Args: []*kernel.Node{value}})
	return local
}

var valueNames = map[string]string{"+": "sum", "-": "difference", "*": "product", "/": "quotient", "^": "power", NegateOp: "negated"}

// nameOf returns what printed code calls the value of an operation.
func nameOf(n Node) string {
	if n.Source == nil {
		return cmp.Or(n.Name, n.Function.Name)
	}
	return cmp.Or(n.Name, valueNames[n.Source.Op], n.Function.Name)
}

func (l *lowering) node(n Node) (scalars []*kernel.Node, err error) {
	t := l.typeOf(n.Kind)
	switch n.Op {
	case Variable:
		if n.Kind != subject.Complex {
			return []*kernel.Node{l.local(n.Text, t)}, nil
		}
		return []*kernel.Node{l.local(n.Text+"Re", t), l.local(n.Text+"Im", t)}, nil
	case Number, Pi:
		return []*kernel.Node{{Op: kernel.Literal, Type: t, Name: cmp.Or(n.Text, pi)}}, nil
	case Not:
		return []*kernel.Node{l.declare(cmp.Or(n.Name, "holds"), kernel.NewNode(kernel.Not, t, l.scalars[n.Args[0]][0]))}, nil
	case Choose:
		for part, then := range l.scalars[n.Args[1]] {
			choice := kernel.NewNode(kernel.Select, t, l.scalars[n.Args[2]][part], then, l.scalars[n.Args[0]][0])
			scalars = append(scalars, l.declare(cmp.Or(n.Name, "choice"), choice))
		}
		return scalars, nil
	}
	var args []*kernel.Node
	for _, arg := range n.Args {
		args = append(args, l.scalars[arg]...)
	}
	switch name := n.Function.Name; {
	case name == "cmplx":
		return args, nil
	case name == "creal":
		return args[:1], nil
	case name == "cimag":
		return args[1:], nil
	case name == "add" || name == "sub":
		args = []*kernel.Node{l.term(n.Args[0]), l.term(n.Args[1])}
	}
	if op, isInline := inline[n.Function.Name]; isInline {
		return []*kernel.Node{l.declare(nameOf(n), kernel.NewNode(op, t, args...))}, nil
	}
	if !l.flushes || !isFlushedAround(n.Function) {
		return l.call(n, args)
	}
	scalars, err = l.call(n, l.flushed(args))
	return l.flushed(scalars), err
}

// unflushed are the functions that only move or test bits, as the kernel language's own such operations do; those that
// convert, and so flush already; and the quotients by a complex number, which are as their scheme makes them.
var unflushed = strings.Fields(`neg fabs copysign cneg conj cproj cmplx creal cimag nan fpclassify isfinite isinf isnan isnormal signbit
	from_f32 to_f32 from_i32 cfrom_f32 cto_f32  cdiv real_cdiv`)

// isFlushedAround reports whether a flushing arithmetic flushes a function's arguments and results.
func isFlushedAround(f *subject.Function) bool {
	return !slices.Contains(unflushed, f.Name) && !strings.HasPrefix(f.Kernel, "divide.")
}

// flushed returns scalars with each subnormal made the zero of its sign. A flushing comparison takes just those for zero.
func (l *lowering) flushed(scalars []*kernel.Node) []*kernel.Node {
	scalars = slices.Clone(scalars)
	for i, x := range scalars {
		if x.Type == l.float {
			zero := &kernel.Node{Op: kernel.Literal, Type: l.float, Name: "0"}
			signed, isZero := kernel.NewNode(kernel.CopySign, l.float, zero, x), kernel.NewNode(kernel.Equal, kernel.Bool, x, zero)
			scalars[i] = l.declare("flushed", kernel.NewNode(kernel.Select, l.float, x, signed, isZero))
		}
	}
	return scalars
}

// term returns an operand of a real sum. A product that has no name is written in place, where the arithmetic fma fuses it.
func (l *lowering) term(node int) *kernel.Node {
	switch n := l.Nodes[node]; {
	case n.Op != Call || n.Name != "":
	case n.Function.Name == "neg":
		return kernel.NewNode(kernel.Negate, l.float, l.term(n.Args[0]))
	case n.Function.Name == "mul":
		return kernel.NewNode(kernel.Mul, l.float, l.scalars[n.Args[0]][0], l.scalars[n.Args[1]][0])
	}
	return l.scalars[node][0]
}

func (l *lowering) call(n Node, args []*kernel.Node) (scalars []*kernel.Node, err error) {
	name, err := l.kernelOf(n)
	if err != nil {
		return nil, err
	}
	callee, err := l.library.Generic(name)
	if err != nil {
		return nil, err
	}
	if len(callee.Params) > len(args) { // a scheme's dividend is complex
		args = slices.Insert(args, 1, &kernel.Node{Op: kernel.Literal, Type: l.float, Name: "0"})
	}
	call := &kernel.Node{Op: kernel.Call, Name: name, Args: args, Types: slices.Repeat([]kernel.Type{l.float}, len(callee.TypeParams))}
	call.Type = callee.Result.Instantiate(call.Types)
	result := l.declare(nameOf(n), call)
	if !result.Type.IsStruct() {
		return []*kernel.Node{result}, nil
	}
	_, fields := result.Type.Struct()
	for i := n.Result; i < n.Result+n.Kind.Scalars(); i++ {
		scalars = append(scalars, &kernel.Node{Op: kernel.Member, Type: fields[i].Type, Name: fields[i].Name, Value: uint64(i), Args: []*kernel.Node{result}})
	}
	return scalars, nil
}

// kernelOf names the kernel function that does a node's operation in this way.
func (l *lowering) kernelOf(n Node) (string, error) {
	name := n.Function.Name
	if n.divides() {
		if l.Scheme.Kernel != "" && !l.Scheme.IsQuotient() {
			return l.Scheme.Kernel, nil
		}
		if l.Tier == subject.Fast {
			name = "cdiv"
		}
	}
	if l.Tier != subject.Fast {
		return n.Function.Kernel, nil
	}
	fast, err := subject.Lookup(name, subject.Fast)
	if err != nil && n.Function.Soft {
		return n.Function.Kernel, nil // an operator is the same in both tiers
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", n.Source, err)
	}
	return fast.Kernel, nil
}
