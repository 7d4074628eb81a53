package kernel

import (
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
)

// isConstant reports whether n is a constant that is cheap to copy. Arrays are not: they stay in their tables.
func isConstant(n *Node) bool {
	if n.Op == Compose && n.Type.IsStruct() {
		return !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !isConstant(arg) })
	}
	return n.Op == Constant
}

// named returns a constant under the name by which the source reached it, for traces and for WGSL's comments.
func named(value *Node, name string) *Node {
	renamed := *value
	renamed.Name = name
	return &renamed
}

func zeroValue(t Type) *Node {
	switch {
	case t.IsScalar():
		return NewConstant(t, 0)
	case t.IsArray():
		return NewNode(Zero, t)
	}
	zero := NewNode(Compose, t)
	for _, member := range t.Members() {
		zero.Args = append(zero.Args, zeroValue(member))
	}
	return zero
}

// clampIndex keeps a constant index within its array, as WGSL rejects one that is not even where it is never reached.
func clampIndex(array Type, index *Node) *Node {
	if length, _ := array.Array(); index.Op == Constant && index.Value >= uint64(length) {
		return NewConstant(index.Type, uint64(length-1))
	}
	return index
}

// simplify rewrites an expression whose operands are already specialised.
func (s *specialization) simplify(n *Node) *Node {
	switch n.Op {
	case Constant, Compose:
		return n
	case Zero:
		return zeroValue(n.Type)
	case Literal:
		bits, err := n.Type.Format().Parse(n.Name)
		if err != nil {
			s.fail("%v", err)
		}
		return NewConstant(n.Type, bits)
	case Member:
		return selected(n)
	case Index:
		n.Args[1] = clampIndex(n.Args[0].Type, n.Args[1])
		return selected(n)
	}
	if len(n.Types) > 0 {
		if expanded := s.expandIntrinsic(n); expanded != nil {
			return expanded
		}
	}
	if simpler := identity(n); simpler != nil {
		return simpler
	}
	if isMagnitude(n) {
		x := n.Args[0].Args[0]
		return NewNode(Bits, n.Type, NewNode(Abs, x.Type, x))
	}
	if s.arithmetic.Contract && n.Type.IsFloat() && (n.Op == Add || n.Op == Sub) {
		n = contract(n)
	}
	return s.fold(n)
}

// selected returns the part that a Member or an Index picks, where that is known, and otherwise n. A constant left
// unfolded would be folded by the shader's compiler, to which x/0 or an overflow is an error.
func selected(n *Node) *Node {
	whole, position := n.Args[0], n.Value
	if n.Op == Index {
		if n.Args[1].Op != Constant {
			return n
		}
		position = n.Args[1].Value
	}
	if whole.Op == Table {
		whole = whole.Callee.Body
	}
	switch whole.Op {
	case Compose:
		return whole.Args[position]
	case Zero:
		return zeroValue(n.Type)
	}
	return n
}

// fold evaluates an operation on constants.
func (s *specialization) fold(n *Node) *Node {
	var operands [3]uint64
	for i, arg := range n.Args {
		if arg.Op != Constant {
			return n
		}
		operands[i] = arg.Value
	}
	value := NewConstant(n.Type, s.arithmetic.Evaluator(SignatureOf(n))(operands[0], operands[1], operands[2]))
	if n.Type.IsFloat() && slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.Name != "" }) {
		value.Name = n.operandText(highestPrecedence)
	}
	return value
}

// expandIntrinsic replaces the intrinsics that are constants or that the arithmetic decides. It returns nil for the rest.
func (s *specialization) expandIntrinsic(n *Node) *Node {
	t := n.Types[0]
	switch n.Op {
	case "word.Size":
		if t.IsWide() {
			return NewConstant(I32, 64)
		}
		return NewConstant(I32, 32)
	case "word.MulWide":
		return s.call(&Node{Op: Call, Type: n.Type, Name: "support.MulWide", Types: n.Types, Args: n.Args})
	case "fp.TwoProduct":
		if s.arithmetic.UnfusedFMA && t == F32 {
			return s.call(&Node{Op: Call, Type: n.Type, Name: "support.TwoProductBySplitting", Args: n.Args})
		}
		return s.call(&Node{Op: Call, Type: n.Type, Name: "support.TwoProduct", Types: n.Types, Args: n.Args})
	case "quick.Compiled":
		return NewConstant(n.Type, 0)
	case "quick.Quotient", "quick.Product", "quick.ProductPlus":
		s.fail("%s is only for compiled Go; call it under quick.Compiled", n.Op)
		return zeroValue(n.Type)
	case "fp.MulAdd":
		if (s.arithmetic.Contract || s.arithmetic.IsNative(t)) && !s.arithmetic.UnfusedFMA {
			return s.fold(NewNode(FMA, t, n.Args...))
		}
		return s.fold(NewNode(Add, t, s.fold(NewNode(Mul, t, n.Args[:2]...)), n.Args[2]))
	}
	if constant, found := formatConstants[n.Op]; found {
		return named(NewConstant(n.Type, constant(t.Format())), strings.TrimPrefix(string(n.Op), "fp."))
	}
	return nil
}

var formatConstants = map[Op]func(fp.Format) uint64{
	"fp.IsF64":       func(f fp.Format) uint64 { return BoolBits(f == fp.F64) },
	"fp.FormatOf":    func(f fp.Format) uint64 { return uint64(f) },
	"fp.Precision":   func(f fp.Format) uint64 { return uint64(uint32(f.Precision())) },
	"fp.MaxExponent": func(f fp.Format) uint64 { return uint64(uint32(f.MaxExponent())) },
	"fp.MinExponent": func(f fp.Format) uint64 { return uint64(uint32(f.MinExponent())) },
	"fp.Max":         fp.Format.Max,
	"fp.MinNormal":   fp.Format.MinNormal,
	"fp.Eps":         fp.Format.Eps,
	"fp.Inf":         fp.Format.Inf,
	"fp.NaN":         fp.Format.NaN,
}

// identity applies the rules that need only one operand to be known, and returns nil where none fits.
func identity(n *Node) *Node {
	if n.Op == Convert && n.Args[0].Type == n.Type {
		return n.Args[0]
	}
	if len(n.Args) != 2 || n.Args[0].Type.IsFloat() {
		return nil
	}
	x, y := n.Args[0], n.Args[1]
	is := func(operand *Node, value uint64) bool { return operand.Op == Constant && operand.Value == value }
	switch n.Op {
	case AndAlso, OrElse:
		neutral := BoolBits(n.Op == AndAlso)
		if is(x, neutral) || is(y, 1-neutral) {
			return y
		}
		if is(y, neutral) || is(x, 1-neutral) {
			return x
		}
	case Add, Sub, Or, Xor, AndNot, ShiftLeft, ShiftRight, Div: // x/0 is x in WGSL, unless the 0 is written out
		if is(y, 0) {
			return x
		}
	case Mul, And, Remainder:
		if is(y, 0) {
			return y
		}
	}
	return nil
}

// isMagnitude reports whether n is min(fp.Bits(x), fp.Bits(-x)): the encoding of |x|, in a form that Go can inline.
func isMagnitude(n *Node) bool {
	if n.Op != Min || n.Args[0].Op != Bits || n.Args[1].Op != Bits {
		return false
	}
	x, y := n.Args[0].Args[0], n.Args[1].Args[0]
	return x.Op == Local && y.Op == Negate && y.Args[0].Op == Local && y.Args[0].Name == x.Name
}

// contract fuses a sum or difference with a product that is one of its operands.
func contract(sum *Node) *Node {
	left, right := sum.Args[0], sum.Args[1]
	if sum.Op == Sub {
		right = negated(right)
	}
	if x, y := factors(left); x != nil {
		return NewNode(FMA, sum.Type, x, y, right)
	}
	if x, y := factors(right); x != nil {
		return NewNode(FMA, sum.Type, x, y, left)
	}
	return sum
}

// factors returns the factors of a product or of a negated one, and nil for anything else.
func factors(n *Node) (x, y *Node) {
	switch n.Op {
	case Mul:
		return n.Args[0], n.Args[1]
	case Negate:
		if x, y = factors(n.Args[0]); x != nil {
			return negated(x), y
		}
	}
	return nil, nil
}

func negated(n *Node) *Node {
	switch n.Op {
	case Negate:
		return n.Args[0]
	case Constant:
		return NewConstant(n.Type, n.Type.Format().Neg(n.Value))
	}
	return NewNode(Negate, n.Type, n)
}
