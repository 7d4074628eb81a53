package column

import (
	"math"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// nativeOperation returns an operation on the CPU's own f32 or f64. The rarer ones call evaluate for each lane.
//
//go:noinline
func nativeOperation(op kernel.Op, f fp.Format, evaluate kernel.Evaluator) operation {
	if f == fp.F32 {
		return func(v view) { onFloat32(op, v, evaluate) }
	}
	return func(v view) { onFloat64(op, v, evaluate) }
}

func onFloat32(op kernel.Op, v view, evaluate kernel.Evaluator) {
	switch op {
	case kernel.Add:
		v.binary(func(x, y uint64) uint64 { return bits32(value32(x) + value32(y)) })
	case kernel.Sub:
		v.binary(func(x, y uint64) uint64 { return bits32(value32(x) - value32(y)) })
	case kernel.Mul:
		v.binary(func(x, y uint64) uint64 { return bits32(value32(x) * value32(y)) })
	case kernel.Div:
		v.binary(func(x, y uint64) uint64 { return bits32(value32(x) / value32(y)) })
	case kernel.FMA:
		v.ternary(func(x, y, z uint64) uint64 { return bits32(fp.FMA(value32(x), value32(y), value32(z))) })
	case kernel.Equal, kernel.NotEqual:
		flip := kernel.BoolBits(op == kernel.NotEqual)
		v.binary(func(x, y uint64) uint64 { return kernel.BoolBits(value32(x) == value32(y)) ^ flip })
	case kernel.Less:
		v.binary(func(x, y uint64) uint64 { return kernel.BoolBits(value32(x) < value32(y)) })
	case kernel.LessEqual:
		v.binary(func(x, y uint64) uint64 { return kernel.BoolBits(value32(x) <= value32(y)) })
	default:
		v.ternary(evaluate)
	}
}

func onFloat64(op kernel.Op, v view, evaluate kernel.Evaluator) {
	switch op {
	case kernel.Add:
		v.binary(func(x, y uint64) uint64 { return bits64(value64(x) + value64(y)) })
	case kernel.Sub:
		v.binary(func(x, y uint64) uint64 { return bits64(value64(x) - value64(y)) })
	case kernel.Mul:
		v.binary(func(x, y uint64) uint64 { return bits64(value64(x) * value64(y)) })
	case kernel.Div:
		v.binary(func(x, y uint64) uint64 { return bits64(value64(x) / value64(y)) })
	case kernel.FMA:
		v.ternary(func(x, y, z uint64) uint64 { return bits64(math.FMA(value64(x), value64(y), value64(z))) })
	case kernel.Equal, kernel.NotEqual:
		flip := kernel.BoolBits(op == kernel.NotEqual)
		v.binary(func(x, y uint64) uint64 { return kernel.BoolBits(value64(x) == value64(y)) ^ flip })
	case kernel.Less:
		v.binary(func(x, y uint64) uint64 { return kernel.BoolBits(value64(x) < value64(y)) })
	case kernel.LessEqual:
		v.binary(func(x, y uint64) uint64 { return kernel.BoolBits(value64(x) <= value64(y)) })
	default:
		v.ternary(evaluate)
	}
}

func value32(x uint64) float32 { return math.Float32frombits(uint32(x)) }
func value64(x uint64) float64 { return math.Float64frombits(x) }

// bits32 and bits64 give every NaN the soft arithmetic's encoding, since a scheme can read a NaN's sign and CPUs differ
// on that.
func bits32(value float32) uint64 {
	if value != value {
		return 0x7fc << 20
	}
	return uint64(math.Float32bits(value))
}

func bits64(value float64) uint64 {
	if value != value {
		return 0x7ff8 << 48
	}
	return math.Float64bits(value)
}

var scratch = sync.Pool{New: func() any { return new([3]register) }}

// flushing makes an operation read and write subnormals as zeros.
//
//go:noinline
func flushing(unflushed operation, s kernel.Signature) operation {
	operands, result := s.Operands, s.Result.Format()
	f := operands[0].Format()
	return func(v view) {
		flushed := scratch.Get().(*[3]register)
		for i, operand := range [3]*register{v.x, v.y, v.z} {
			if operands[i] != "" {
				flush(f, view{lanes: v.lanes, dest: &flushed[i], x: operand})
			}
		}
		unflushed(view{v.lanes, v.dest, &flushed[0], &flushed[1], &flushed[2]})
		if result != 0 {
			flush(result, view{lanes: v.lanes, dest: v.dest, x: v.dest})
		}
		scratch.Put(flushed)
	}
}

func flush(f fp.Format, v view) {
	sign, minNormal := f.Neg(0), f.MinNormal()
	v.unary(func(x uint64) uint64 {
		if x&^sign < minNormal {
			x &= sign
		}
		return x
	})
}
