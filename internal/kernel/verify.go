package kernel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Verify returns an error unless a generic function is well formed: every Op is in the table and has the operands that
// the table gives it, every local is declared once and before its use, and every call fits its callee. The rest of the
// compiler takes all that for granted.
func (l *Library) Verify(name string) error {
	function, err := l.Generic(name)
	if err != nil {
		return err
	}
	return verify(function, l)
}

// Verify is Library.Verify for a function that is specialised, and perhaps rewritten by passes.
func (f *Function) Verify() error { return verify(f, nil) }

type verifier struct {
	function *Function
	library  *Library // nil once the function is specialised
	declared map[string]Type
	scope    []string // the locals that can be named here
	counters []string // of the loops around here
	at       *Node
	line     int
}

func verify(function *Function, library *Library) (err error) {
	defer Recover(&err)
	v := &verifier{function: function, library: library, declared: map[string]Type{}, at: &Node{Op: "function"}}
	v.require(function.Body != nil && v.isType(function.Result), "has no body or no result")
	for _, param := range function.Params {
		v.declare(param.Name, param.Type)
	}
	if function.Body.Op == Block {
		v.statement(function.Body)
		v.require(Leaves(function.Body), "is the last, and no return follows it")
		return nil
	}
	v.expect(function.Body, function.Result)
	function.Body.Walk(func(n *Node) {
		v.require(n.Op == Constant || n.Op == Compose || n.Op == Zero, "is in a table, and not constant")
	})
	return nil
}

// require abandons the verification unless a condition holds; verify turns the panic back into an error. Inlined, it
// would add kilobytes to the page.
//
//go:noinline
func (v *verifier) require(holds bool, otherwise string) {
	if !holds {
		reason := fmt.Sprintf("in %s, %q %s", v.function.Name, strings.TrimSpace(string(v.at.Op)+" "+v.at.Name), otherwise)
		panic(&Error{File: v.function.File, Line: v.function.Line + v.line, Reason: reason})
	}
}

// enter makes a node the subject of errors, and checks what its kind and its number of operands can be.
func (v *verifier) enter(n *Node, isStatement bool) {
	v.require(n != nil, "lacks an operand")
	v.at = n
	facts := n.Op.Facts()
	if v.library != nil && qualifier(n.Op) != "" && qualifier(n.Op) == qualifier(v.library.compiled) {
		facts = &Facts{kind: structure, arity: anyArity}
	}
	isMisplaced := facts.kind == lowered && v.library != nil || (facts.kind == expanded || n.Op == Literal) && v.library == nil
	v.require(facts.kind != unknown && !isMisplaced, "is not in the kernel language")
	v.require(isStatement == (facts.kind == statement), "is a statement in the place of a value, or the reverse")
	v.require(facts.arity == anyArity || len(n.Args) == max(facts.arity, len(facts.form)-1), "has the wrong number of operands")
}

func qualifier(op Op) Op { return op[:strings.LastIndex(string(op), ".")+1] }

func (v *verifier) declare(name string, t Type) {
	v.require(v.declared[name] == "" && v.isType(t), "declares a name again, or with no valid type")
	v.declared[name], v.scope = t, append(v.scope, name)
}

func (v *verifier) statement(n *Node) {
	v.enter(n, true)
	v.line = cmp.Or(n.Line, v.line)
	outer := len(v.scope)
	switch n.Op {
	case Block:
		for _, statement := range n.Args {
			v.statement(statement)
			v.require(statement.Op != Block, "is a block directly within another")
		}
		v.scope = v.scope[:outer]
	case Declare:
		v.declare(n.Name, v.value(n.Args[0]))
	case Assign:
		v.expect(n.Args[1], v.value(n.Args[0]))
		root := n.Args[0].Root()
		v.require(root.Op == Local && !slices.Contains(v.counters, root.Name), "changes what is no variable")
	case If:
		v.expect(n.Args[0], Bool)
		v.blocks(n.Args[1:])
	case For:
		counter := v.value(n.Args[0])
		v.declare(n.Name, counter)
		v.expect(n.Args[1], Bool)
		v.expect(n.Args[2], counter)
		onCounter := func(part *Node) bool {
			return part.Op.IsInfix() && part.Args[0].Op == Local && part.Args[0].Name == n.Name
		}
		v.require(count.admits(0, classOf(counter)) && onCounter(n.Args[1]) && onCounter(n.Args[2]), "does not count")
		v.counters = append(v.counters, n.Name)
		v.blocks(n.Args[3:])
		v.scope, v.counters = v.scope[:outer], v.counters[:len(v.counters)-1]
	case Break, Continue:
		v.require(len(v.counters) > 0, "is in no loop")
	case Return:
		v.expect(n.Args[0], v.function.Result)
	}
}

func (v *verifier) blocks(blocks []*Node) {
	for _, block := range blocks {
		v.statement(block)
		v.require(block.Op == Block, "stands in the place of a block")
	}
}

func (v *verifier) expect(n *Node, t Type) {
	v.require(sameShape(v.value(n), t), "has an operand of the wrong type")
}

// value verifies an expression, and returns its type.
func (v *verifier) value(n *Node) Type {
	defer func(outer *Node) { v.at = outer }(v.at)
	v.enter(n, false)
	v.require(v.isType(n.Type) && !slices.ContainsFunc(n.Types, func(t Type) bool { return v.function.classOf(t) == 0 }), "has no valid type")
	var operands []Type
	for _, arg := range n.Args {
		operands = append(operands, v.value(arg))
	}
	v.require(v.fits(n, operands), "does not fit its type or its operands")
	return n.Type
}

func (v *verifier) fits(n *Node, operands []Type) bool {
	switch n.Op {
	case Zero:
		return true
	case Constant:
		return v.function.classOf(n.Type) != 0 && n.Value>>v.width(n.Type) == 0
	case Literal:
		return v.function.IsFloat(n.Type)
	case Local:
		v.require(slices.Contains(v.scope, n.Name), "is not declared here")
		return sameShape(n.Type, v.declared[n.Name])
	case Member:
		_, fields := operands[0].Struct()
		return operands[0].IsStruct() && n.Value < uint64(len(fields)) && fields[n.Value].Name == n.Name && sameShape(fields[n.Value].Type, n.Type)
	case Index:
		_, element := operands[0].Array()
		return operands[0].IsArray() && sameShape(element, n.Type) && count.admits(0, classOf(operands[1]))
	case Compose:
		return !n.Type.IsScalar() && slices.EqualFunc(operands, n.Type.Members(), sameShape)
	case Call, Table:
		return v.fitsCallee(n, operands)
	}
	if facts := n.Op.Facts(); facts.kind != unknown {
		return n.Op == Convert && operands[0] == n.Type || v.fitsForm(facts, append(operands, n.Type), n.Types)
	}
	return n.Op != v.library.compiled || n.Type == Bool
}

func sameShape(a, b Type) bool { return a.Shape() == b.Shape() }

func (v *verifier) fitsCallee(n *Node, operands []Type) bool {
	callee := n.Callee
	if v.library != nil {
		callee, _ = v.library.Generic(n.Name)
	}
	v.require(callee != nil && callee.Body != nil, "is not linked")
	fitsConstraint := func(constraint Constraint, t Type) bool { return constraint.class().has(v.function.classOf(t)) }
	fitsParam := func(param Field, t Type) bool { return sameShape(param.Type.Instantiate(n.Types), t) }
	return (v.library == nil || slices.EqualFunc(callee.TypeParams, n.Types, fitsConstraint)) && (callee.Body.Op == Block) == (n.Op == Call) &&
		slices.EqualFunc(callee.Params, operands, fitsParam) && sameShape(callee.Result.Instantiate(n.Types), n.Type)
}

// fitsForm holds the types of an operation's operands and result to its row of the table.
func (v *verifier) fitsForm(facts *Facts, types, typeArguments []Type) bool {
	var ownType Type
	if facts.kind != expanded {
		ownType = types[slices.Index(facts.form, own)]
	} else if len(typeArguments) == 1 {
		ownType = typeArguments[0]
	}
	return facts.over.has(v.function.classOf(ownType)) && slices.EqualFunc(facts.form, types, func(pattern, t Type) bool {
		switch pattern {
		case count, converted:
			return pattern.admits(v.function.classOf(ownType), v.function.classOf(t))
		case ownPair:
			return t.IsStruct() && slices.Equal(t.Members(), []Type{ownType, ownType})
		}
		return t == pattern.given(ownType)
	})
}

// width returns how many bits a constant may have. One of a generic float type is a Literal, and has none.
func (v *verifier) width(t Type) int {
	switch {
	case t == Bool:
		return 1
	case t.IsFloat():
		return t.Format().Width()
	case v.function.IsFloat(t):
		return 0
	}
	return integerOf(t).width
}

func (v *verifier) isType(t Type) bool { return v.size(t) <= MaxScalars }

// size returns the number of scalars in a type, or more than MaxScalars if it is none.
func (v *verifier) size(t Type) (scalars int) {
	const invalid = MaxScalars + 1
	switch {
	case t.IsArray():
		if length, element := t.Array(); length > 0 {
			return min(min(length, invalid)*v.size(element), invalid)
		}
	case t.IsStruct():
		for _, member := range t.Members() {
			scalars += v.size(member)
		}
	case v.function.classOf(t) != 0:
		return 1
	}
	return cmp.Or(scalars, invalid)
}
