package kernel

import "math/bits"

// Evaluator computes an operation. Scalars are their bits with zeros above them; operands that it lacks are ignored.
type Evaluator func(x, y, z uint64) uint64

// Evaluator returns what an operation means on the CPU.
func (a Arithmetic) Evaluator(s Signature) Evaluator {
	switch mirror := s.Op.Facts().Mirrors; {
	case mirror != "":
		s.Op = mirror
		evaluate := a.Evaluator(s)
		return func(x, y, _ uint64) uint64 { return evaluate(y, x, 0) }
	case s.Op == Select:
		return func(x, y, z uint64) uint64 { return [2]uint64{x, y}[z] }
	case s.Operands[0].IsFloat() || s.Result.IsFloat():
		return a.floatEvaluator(s)
	}
	meaning, operand, mask := integerMeanings.of(s.Op), integerOf(s.Operands[0]), uint64(1)<<integerOf(s.Result).width-1
	return func(x, y, _ uint64) uint64 { return meaning(operand, x, y) & mask }
}

// meanings are a list because a map's literal is code that runs at the start, and would weigh on the page's download.
type meanings[F any] []struct {
	op      Op
	compute F
}

func (m meanings[F]) of(op Op) (compute F) {
	for _, row := range m {
		if row.op == op {
			return row.compute
		}
	}
	return compute
}

// BoolBits returns the bits of a boolean.
func BoolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func int32Bits(n int) uint64 { return uint64(uint32(n)) }

// integer describes an integer type, or bool.
type integer struct {
	width int
	sign  uint64 // the sign bit, if it has one: flipping that puts signed values in unsigned order
}

func integerOf(t Type) integer {
	i := integer{width: 32}
	if t.IsWide() {
		i.width = 64
	}
	if t.IsSigned() {
		i.sign = 1 << (i.width - 1)
	}
	return i
}

// extend fills the bits above a value with copies of its sign.
func (i integer) extend(x uint64) int64 { return int64((x ^ i.sign) - i.sign) }

// integerMeanings may leave bits above those of the result's type. Where Go would panic they follow WGSL: x/0 is x,
// x%0 is 0, and a negative shift count is a huge one.
var integerMeanings = meanings[func(i integer, x, y uint64) uint64]{
	{Convert, func(i integer, x, _ uint64) uint64 { return uint64(i.extend(x)) }},
	{Bit, func(_ integer, x, _ uint64) uint64 { return x }},
	{LowWord, func(_ integer, x, _ uint64) uint64 { return x }},
	{HighWord, func(_ integer, x, _ uint64) uint64 { return x >> 32 }},
	{Join, func(_ integer, x, y uint64) uint64 { return x | y<<32 }},
	{Not, func(_ integer, x, _ uint64) uint64 { return x ^ 1 }},
	{Negate, func(_ integer, x, _ uint64) uint64 { return -x }},
	{Invert, func(_ integer, x, _ uint64) uint64 { return ^x }},
	{Add, func(_ integer, x, y uint64) uint64 { return x + y }},
	{Sub, func(_ integer, x, y uint64) uint64 { return x - y }},
	{Mul, func(_ integer, x, y uint64) uint64 { return x * y }},
	{Div, func(i integer, x, y uint64) uint64 { return uint64(i.extend(x) / i.extend(max(y, 1))) }},
	{Remainder, func(i integer, x, y uint64) uint64 { return uint64(i.extend(x) % i.extend(max(y, 1))) }},
	{And, func(_ integer, x, y uint64) uint64 { return x & y }},
	{AndAlso, func(_ integer, x, y uint64) uint64 { return x & y }},
	{Or, func(_ integer, x, y uint64) uint64 { return x | y }},
	{OrElse, func(_ integer, x, y uint64) uint64 { return x | y }},
	{Xor, func(_ integer, x, y uint64) uint64 { return x ^ y }},
	{AndNot, func(_ integer, x, y uint64) uint64 { return x &^ y }},
	{Min, func(i integer, x, y uint64) uint64 { return min(x^i.sign, y^i.sign) ^ i.sign }},
	{Max, func(i integer, x, y uint64) uint64 { return max(x^i.sign, y^i.sign) ^ i.sign }},
	{Equal, func(_ integer, x, y uint64) uint64 { return BoolBits(x == y) }},
	{NotEqual, func(_ integer, x, y uint64) uint64 { return BoolBits(x != y) }},
	{Less, func(i integer, x, y uint64) uint64 { return BoolBits(x^i.sign < y^i.sign) }},
	{LessEqual, func(i integer, x, y uint64) uint64 { return BoolBits(x^i.sign <= y^i.sign) }},
	{LeadingZeros, func(i integer, x, _ uint64) uint64 { return uint64(i.width - bits.Len64(x)) }},
	{ShiftLeft, func(_ integer, x, y uint64) uint64 { return x << y }},
	{ShiftRight, func(i integer, x, y uint64) uint64 {
		if i.sign == 0 {
			return x >> y
		}
		return uint64(i.extend(x) >> y)
	}},
	{MulHigh, func(i integer, x, y uint64) uint64 {
		high, _ := bits.Mul64(x<<(64-i.width), y)
		return high
	}},
}
