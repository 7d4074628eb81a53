package kernel

import (
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

const (
	point Type = "mine.point{x f32;y f32}"
	row   Type = "[4]f32"
)

var (
	x, n, p, r = NewLocal("x", F32), NewLocal("n", I32), NewLocal("p", point), NewLocal("r", row)
	generic    = NewLocal("g", TypeParameter(0))
	yes, one   = NewConstant(Bool, 1), NewConstant(I32, 1)
)

func block(statements ...*Node) *Node { return NewNode(Block, "", statements...) }

func declare(name string, value *Node) *Node {
	return &Node{Op: Declare, Name: name, Args: []*Node{value}}
}

func loop(body ...*Node) *Node {
	i := NewLocal("i", I32)
	return &Node{Op: For, Name: "i", Args: []*Node{one, NewNode(Less, Bool, i, one), NewNode(Add, I32, i, one), block(body...)}}
}

func callOf(name string, types []Type, args ...*Node) *Node {
	return &Node{Op: Call, Type: F32, Name: name, Types: types, Args: args}
}

// link links a function whose body is a statement, or a declaration of a value, and then "return x".
func link(t *testing.T, first *Node) error {
	t.Helper()
	if first.Type != "" {
		first = declare("value", first)
	}
	module, err := Encode([]*Function{
		{
			Name: "mine.F", TypeParams: []Constraint{AnyFloat}, Result: F32, Body: block(first, NewNode(Return, "", x)),
			Params: []Field{{"x", F32}, {"n", I32}, {"p", point}, {"r", row}, {"g", generic.Type}},
		},
		{
			Name: "mine.same", TypeParams: []Constraint{AnyFloat}, Result: generic.Type,
			Params: []Field{{"g", generic.Type}}, Body: block(NewNode(Return, "", generic)),
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	_, err = NewLibrary("").WithForeign(module)
	return err
}

func TestTheVerifierAcceptsWhatIsWellFormed(t *testing.T) {
	for _, first := range []*Node{
		NewNode(Scale, F32, x, n),
		NewNode(Convert, I32, generic),
		NewNode(Index, F32, r, n),
		callOf("mine.same", []Type{F32}, x),
		NewNode(Assign, "", p, NewNode(Zero, point.Shape())),
		loop(NewNode(Break, "")),
	} {
		if err := link(t, first); err != nil {
			t.Error(err)
		}
	}
}

func TestTheVerifierRefusesWhatIsNot(t *testing.T) {
	const misfit = "does not fit"
	for _, test := range []struct {
		why    string
		first  *Node
		reason string
	}{
		{"an unknown operation", NewNode("fp.Cbrt", F32, x), "not in the kernel language"},
		{"no operation", NewNode("", F32), "not in the kernel language"},
		{"an operation that only passes make", NewNode(Flush, F32, x), "not in the kernel language"},
		{"too few operands", NewNode(Add, F32, x), "number of operands"},
		{"a missing operand", NewNode(Add, F32, x, nil), "lacks an operand"},
		{"operands of two types", NewNode(Add, F32, x, n), misfit},
		{"the wrong result", NewNode(Less, F32, x, x), misfit},
		{"an integer operation on a float", NewNode(Xor, F32, x, x), misfit},
		{"an integer operation on a generic float", NewNode(Invert, generic.Type, generic), misfit},
		{"a 64-bit quotient", NewNode(Div, U64, NewConstant(U64, 1), NewConstant(U64, 1)), misfit},
		{"a float as a count", NewNode(ShiftLeft, I32, n, x), misfit},
		{"a float converted to uint32", NewNode(Convert, U32, x), misfit},
		{"a format's constant without its type argument", NewNode("fp.Max", F32), misfit},
		{"a boolean that is 2", NewConstant(Bool, 2), misfit},
		{"a type parameter that is not declared", NewNode(Zero, TypeParameter(1)), "no valid type"},
		{"an array too long", NewNode(Zero, ArrayOf(1<<20, ArrayOf(1<<20, F32))), "no valid type"},
		{"a field past the last", &Node{Op: Member, Type: F32, Name: "y", Value: 2, Args: []*Node{p}}, misfit},
		{"an index into a struct", NewNode(Index, F32, p, n), misfit},
		{"a struct that lacks a field", NewNode(Compose, point, x), misfit},
		{"a local of another type", NewLocal("x", F64), misfit},
		{"a local that is not declared", NewLocal("y", F32), "not declared"},
		{"a local outside its block", NewNode(If, "", yes, block(declare("y", x)), block(declare("z", NewLocal("y", F32)))), "not declared"},
		{"a name declared twice", declare("x", x), "again"},
		{"a statement as a value", declare("y", NewNode(Break, "")), "statement"},
		{"a condition that is a number", NewNode(If, "", n, block(), block()), "wrong type"},
		{"a branch that is no block", NewNode(If, "", yes, declare("y", x), block()), "place of a block"},
		{"an assignment to a sum", NewNode(Assign, "", NewNode(Add, F32, x, x), x), "no variable"},
		{"an assignment to a counter, which could loop for ever", loop(NewNode(Assign, "", NewLocal("i", I32), one)), "no variable"},
		{"a loop that tests another variable", &Node{Op: For, Name: "i", Args: []*Node{one, NewNode(Less, Bool, n, one), loop().Args[2], block()}}, "does not count"},
		{"a break outside a loop", NewNode(Break, ""), "no loop"},
		{"a return of another type", NewNode(Return, "", n), "wrong type"},
		{"a call of nothing", callOf("mine.missing", nil), "not linked"},
		{"a call without its argument", callOf("mine.same", []Type{F32}), misfit},
		{"a type argument outside its constraint", &Node{Op: Call, Type: I32, Name: "mine.same", Types: []Type{I32}, Args: []*Node{n}}, misfit},
	} {
		if err := link(t, test.first); err == nil || !strings.Contains(err.Error(), test.reason) {
			t.Errorf("%s: got %v, want %q", test.why, err, test.reason)
		}
	}
}

func TestAForeignModuleReplacesNothing(t *testing.T) {
	module, err := Encode([]*Function{{Name: "mine.one", Result: I32, Body: one}})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := NewLibrary("").With(module).WithForeign(module); err == nil || !strings.Contains(err.Error(), "already has") {
		t.Errorf("got %v", err)
	}
}

func TestEverySignatureIsWellFormedAndHasAMeaning(t *testing.T) {
	types, seen := []Type{Bool, I32, U32, I64, U64}, map[Op]bool{}
	for _, format := range fp.Formats() {
		types = append(types, FloatType(format))
	}
	for _, s := range Signatures(types...) {
		seen[s.Op] = true
		operation := NewNode(s.Op, s.Result)
		for _, operand := range s.Operands[:len(s.Op.Facts().form)-1] {
			operation.Args = append(operation.Args, NewConstant(operand, 1))
		}
		result := NewConstant(s.Result, Arithmetic{}.Evaluator(s)(1, 1, 1))
		function := &Function{Result: s.Result, Body: block(declare("result", result), NewNode(Return, "", operation))}
		if err := function.Verify(); err != nil {
			t.Errorf("%v: %v", s, err)
		}
	}
	for _, facts := range operations {
		if seen[facts.Op] != (facts.kind == scalar) {
			t.Errorf("%s has signatures: %v", facts.Op, seen[facts.Op])
		}
	}
}
