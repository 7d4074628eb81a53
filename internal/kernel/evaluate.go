package kernel

import (
	"math/bits"

	"github.com/argand/argand/internal/numeric/word"
)

// Signature identifies an operation on scalars.
type Signature struct {
	Op       Op
	Result   Type
	Operands [3]Type // as many as it has
}

// SignatureOf returns the signature of a specialised operation.
func SignatureOf(n *Node) Signature {
	signature := Signature{Op: n.Op, Result: n.Type}
	for i, arg := range n.Args {
		signature.Operands[i] = arg.Type
	}
	return signature
}

// Evaluator computes an operation. Scalars are their bits with zeros above them; operands that it lacks are ignored.
type Evaluator func(x, y, z uint64) uint64

// Evaluator returns what an operation means on the CPU.
func (a Arithmetic) Evaluator(s Signature) Evaluator {
	switch operand := s.Operands[0]; {
	case operand.IsFloat() || s.Result.IsFloat():
		return a.floatEvaluator(s)
	case operand == I32:
		return integerEvaluator[int32](s)
	case operand == I64:
		return integerEvaluator[int64](s)
	case operand == U64:
		return integerEvaluator[uint64](s)
	}
	return integerEvaluator[uint32](s)
}

// BoolBits returns the bits of a boolean.
func BoolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// integerEvaluator serves booleans too. Where Go would panic it follows WGSL: x/0 is x, x%0 is 0, and a negative
// shift count is a huge one.
func integerEvaluator[I int32 | uint32 | int64 | uint64](s Signature) Evaluator {
	mask := uint64(1<<32 - 1)
	if s.Result.IsWide() {
		mask = 1<<64 - 1
	}
	switch s.Op {
	case Convert:
		return func(x, _, _ uint64) uint64 { return uint64(I(x)) & mask }
	case Not:
		return func(x, _, _ uint64) uint64 { return x ^ 1 }
	case Negate:
		return func(x, _, _ uint64) uint64 { return -x & mask }
	case Invert:
		return func(x, _, _ uint64) uint64 { return x ^ mask }
	case Add:
		return func(x, y, _ uint64) uint64 { return (x + y) & mask }
	case Sub:
		return func(x, y, _ uint64) uint64 { return (x - y) & mask }
	case Mul:
		return func(x, y, _ uint64) uint64 { return x * y & mask }
	case Div:
		return func(x, y, _ uint64) uint64 { return uint64(I(x)/I(max(y, 1))) & mask }
	case Remainder:
		return func(x, y, _ uint64) uint64 { return uint64(I(x)%I(max(y, 1))) & mask }
	case And, AndAlso:
		return func(x, y, _ uint64) uint64 { return x & y }
	case Or, OrElse:
		return func(x, y, _ uint64) uint64 { return x | y }
	case Xor:
		return func(x, y, _ uint64) uint64 { return x ^ y }
	case AndNot:
		return func(x, y, _ uint64) uint64 { return x &^ y }
	case ShiftLeft:
		return func(x, y, _ uint64) uint64 { return x << y & mask }
	case ShiftRight:
		return func(x, y, _ uint64) uint64 { return uint64(I(x)>>y) & mask }
	case Min:
		return func(x, y, _ uint64) uint64 { return uint64(min(I(x), I(y))) & mask }
	case Max:
		return func(x, y, _ uint64) uint64 { return uint64(max(I(x), I(y))) & mask }
	case LeadingZeros:
		if s.Operands[0].IsWide() {
			return func(x, _, _ uint64) uint64 { return uint64(bits.LeadingZeros64(x)) }
		}
		return func(x, _, _ uint64) uint64 { return uint64(bits.LeadingZeros32(uint32(x))) }
	case MulHigh:
		if s.Operands[0].IsWide() {
			return func(x, y, _ uint64) uint64 { return word.MulHigh(x, y) }
		}
		return func(x, y, _ uint64) uint64 { return x * y >> 32 }
	}
	return comparison(s.Op,
		func(x, y uint64) bool { return x == y },
		func(x, y uint64) bool { return I(x) < I(y) },
		func(x, y uint64) bool { return I(x) <= I(y) })
}

// comparison builds any of the six comparisons from three.
func comparison(op Op, equal, less, lessEqual func(x, y uint64) bool) Evaluator {
	switch op {
	case Equal:
		return func(x, y, _ uint64) uint64 { return BoolBits(equal(x, y)) }
	case NotEqual:
		return func(x, y, _ uint64) uint64 { return BoolBits(!equal(x, y)) }
	case Less:
		return func(x, y, _ uint64) uint64 { return BoolBits(less(x, y)) }
	case LessEqual:
		return func(x, y, _ uint64) uint64 { return BoolBits(lessEqual(x, y)) }
	case Greater:
		return func(x, y, _ uint64) uint64 { return BoolBits(less(y, x)) }
	case GreaterEqual:
		return func(x, y, _ uint64) uint64 { return BoolBits(lessEqual(y, x)) }
	}
	panic("kernel: no operation " + op) // the front end lets no other through
}
