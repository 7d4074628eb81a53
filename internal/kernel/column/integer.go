package column

import (
	"math"

	"github.com/argand/argand/internal/kernel"
)

// integerOperation returns an operation on integers or booleans. The rarer ones call evaluate for each lane.
//
//go:noinline
func integerOperation(s kernel.Signature, evaluate kernel.Evaluator) operation {
	op, operand, mask := s.Op, s.Operands[0], maskOf(s.Result)
	// Flipping the sign bit puts signed values in unsigned order, and subtracting it after that extends the sign.
	var sign uint64
	if operand.IsSigned() {
		sign = maskOf(operand)>>1 + 1
	}
	return func(v view) {
		switch op {
		case kernel.Convert:
			v.unary(func(x uint64) uint64 { return ((x ^ sign) - sign) & mask })
		case kernel.Not:
			v.unary(func(x uint64) uint64 { return x ^ 1 })
		case kernel.Add:
			v.binary(func(x, y uint64) uint64 { return (x + y) & mask })
		case kernel.Sub:
			v.binary(func(x, y uint64) uint64 { return (x - y) & mask })
		case kernel.Mul:
			v.binary(func(x, y uint64) uint64 { return x * y & mask })
		case kernel.And:
			v.binary(func(x, y uint64) uint64 { return x & y })
		case kernel.Or:
			v.binary(func(x, y uint64) uint64 { return x | y })
		case kernel.Xor:
			v.binary(func(x, y uint64) uint64 { return x ^ y })
		case kernel.ShiftLeft:
			v.binary(func(x, y uint64) uint64 { return x << y & mask })
		case kernel.ShiftRight:
			if sign != 0 {
				v.binary(func(x, y uint64) uint64 { return uint64(int64((x^sign)-sign)>>y) & mask })
			} else {
				v.binary(func(x, y uint64) uint64 { return x >> y })
			}
		case kernel.Min:
			v.binary(func(x, y uint64) uint64 { return min(x^sign, y^sign) ^ sign })
		case kernel.Max:
			v.binary(func(x, y uint64) uint64 { return max(x^sign, y^sign) ^ sign })
		case kernel.Equal, kernel.NotEqual:
			flip := kernel.BoolBits(op == kernel.NotEqual)
			v.binary(func(x, y uint64) uint64 { return kernel.BoolBits(x == y) ^ flip })
		case kernel.Less:
			v.binary(func(x, y uint64) uint64 { return kernel.BoolBits(x^sign < y^sign) })
		case kernel.LessEqual:
			v.binary(func(x, y uint64) uint64 { return kernel.BoolBits(x^sign <= y^sign) })
		default:
			v.ternary(evaluate)
		}
	}
}

func maskOf(t kernel.Type) uint64 {
	if t.IsWide() {
		return math.MaxUint64
	}
	return math.MaxUint32
}
