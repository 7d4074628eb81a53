package kernel

import (
	"slices"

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
		bits, err := n.Type.Format().With(s.rounding).Parse(n.Name)
		if err != nil {
			s.fail("%v", err)
		}
		return NewConstant(n.Type, bits)
	case Member:
		return selected(n)
	case Index:
		return selected(NewNode(Index, n.Type, n.Args[0], clampIndex(n.Args[0].Type, n.Args[1])))
	}
	if !n.Op.IsOperation() {
		return s.expandIntrinsic(n)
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

// fold gives an operation its rounding, and evaluates it if its operands are constants.
func (s *specialization) fold(n *Node) *Node {
	if s.rounding != fp.Nearest && n.Rounds() {
		n.Rounding = s.rounding
	}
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

// expandIntrinsic replaces an intrinsic that is a constant, that has two results, or that the arithmetic decides.
func (s *specialization) expandIntrinsic(n *Node) *Node {
	switch n.Op {
	case WordSize:
		return NewConstant(I32, uint64(integerOf(n.Types[0]).width))
	case RoundingOf:
		return NewConstant(U32, uint64(s.rounding))
	case TwoProduct, MulWide:
		call := &Node{Op: Call, Type: n.Type, Name: Support + unqualified(string(n.Op)), Types: n.Types, Args: n.Args}
		if s.arithmetic.UnfusedFMA && n.Types[0] == F32 {
			call.Name, call.Types = Support+"TwoProductBySplitting", nil
		}
		return s.call(call)
	case MulAdd:
		if (s.arithmetic.Contract || s.arithmetic.IsNative(n.Type)) && !s.arithmetic.UnfusedFMA {
			return s.fold(NewNode(FMA, n.Type, n.Args...))
		}
		return s.fold(NewNode(Add, n.Type, s.fold(NewNode(Mul, n.Type, n.Args[:2]...)), n.Args[2]))
	case s.library.compiled:
		return NewConstant(Bool, 0)
	}
	if n.Op.Facts().constant == nil {
		s.fail("%s is only for compiled Go; call it under %s", n.Op, s.library.compiled)
		return zeroValue(n.Type)
	}
	return named(NewConstant(n.Type, n.Op.Facts().constant(n.Types[0].Format())), unqualified(string(n.Op)))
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
