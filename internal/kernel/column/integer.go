package column

import (
	"math"
	"math/bits"

	"github.com/argand/argand/internal/kernel"
)

// integerOperation returns an operation on integers or booleans. The rarer ones call evaluate for each lane.
//
//go:noinline
func integerOperation(s kernel.Signature, evaluate kernel.Evaluator) operation {
	op, operand, mask := s.Op, s.Operands[0], maskOf(s.Result)
	width := bits.Len64(maskOf(operand))
	// Flipping the sign bit puts signed values in unsigned order, and subtracting it after that extends the sign.
	var sign uint64
	if operand.IsSigned() {
		sign = maskOf(operand)>>1 + 1
	}
	return func(v view) {
		dest, x, y, _ := v.columns()
		switch op {
		case kernel.Convert:
			v.each(func(i int) { dest[i] = ((x[i] ^ sign) - sign) & mask })
		case kernel.Not:
			v.each(func(i int) { dest[i] = x[i] ^ 1 })
		case kernel.Negate:
			v.each(func(i int) { dest[i] = -x[i] & mask })
		case kernel.Add:
			v.each(func(i int) { dest[i] = (x[i] + y[i]) & mask })
		case kernel.Sub:
			v.each(func(i int) { dest[i] = (x[i] - y[i]) & mask })
		case kernel.Mul:
			v.each(func(i int) { dest[i] = x[i] * y[i] & mask })
		case kernel.And:
			v.each(func(i int) { dest[i] = x[i] & y[i] })
		case kernel.AndNot:
			v.each(func(i int) { dest[i] = x[i] &^ y[i] })
		case kernel.Or:
			v.each(func(i int) { dest[i] = x[i] | y[i] })
		case kernel.Xor:
			v.each(func(i int) { dest[i] = x[i] ^ y[i] })
		case kernel.ShiftLeft:
			v.each(func(i int) { dest[i] = x[i] << y[i] & mask })
		case kernel.ShiftRight:
			if sign != 0 {
				v.each(func(i int) { dest[i] = uint64(int64((x[i]^sign)-sign)>>y[i]) & mask })
			} else {
				v.each(func(i int) { dest[i] = x[i] >> y[i] })
			}
		case kernel.LeadingZeros:
			v.each(func(i int) { dest[i] = uint64(width - bits.Len64(x[i])) })
		case kernel.Min:
			v.each(func(i int) { dest[i] = min(x[i]^sign, y[i]^sign) ^ sign })
		case kernel.Max:
			v.each(func(i int) { dest[i] = max(x[i]^sign, y[i]^sign) ^ sign })
		case kernel.Equal, kernel.NotEqual:
			flip := kernel.BoolBits(op == kernel.NotEqual)
			v.each(func(i int) { dest[i] = kernel.BoolBits(x[i] == y[i]) ^ flip })
		case kernel.Less:
			v.each(func(i int) { dest[i] = kernel.BoolBits(x[i]^sign < y[i]^sign) })
		case kernel.LessEqual:
			v.each(func(i int) { dest[i] = kernel.BoolBits(x[i]^sign <= y[i]^sign) })
		default:
			v.evaluate(evaluate)
		}
	}
}

func maskOf(t kernel.Type) uint64 {
	if t.IsWide() {
		return math.MaxUint64
	}
	return math.MaxUint32
}
