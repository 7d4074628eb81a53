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
	dest, x, y, z := v.columns()
	switch op {
	case kernel.Add:
		v.each(func(i int) { dest[i] = bits32(value32(x[i]) + value32(y[i])) })
	case kernel.Sub:
		v.each(func(i int) { dest[i] = bits32(value32(x[i]) - value32(y[i])) })
	case kernel.Mul:
		v.each(func(i int) { dest[i] = bits32(value32(x[i]) * value32(y[i])) })
	case kernel.Div:
		v.each(func(i int) { dest[i] = bits32(value32(x[i]) / value32(y[i])) })
	case kernel.FMA:
		v.each(func(i int) { dest[i] = bits32(fp.FMA(value32(x[i]), value32(y[i]), value32(z[i]))) })
	case kernel.Equal, kernel.NotEqual:
		flip := kernel.BoolBits(op == kernel.NotEqual)
		v.each(func(i int) { dest[i] = kernel.BoolBits(value32(x[i]) == value32(y[i])) ^ flip })
	case kernel.Less:
		v.each(func(i int) { dest[i] = kernel.BoolBits(value32(x[i]) < value32(y[i])) })
	case kernel.LessEqual:
		v.each(func(i int) { dest[i] = kernel.BoolBits(value32(x[i]) <= value32(y[i])) })
	default:
		v.evaluate(evaluate)
	}
}

func onFloat64(op kernel.Op, v view, evaluate kernel.Evaluator) {
	dest, x, y, z := v.columns()
	switch op {
	case kernel.Add:
		v.each(func(i int) { dest[i] = bits64(value64(x[i]) + value64(y[i])) })
	case kernel.Sub:
		v.each(func(i int) { dest[i] = bits64(value64(x[i]) - value64(y[i])) })
	case kernel.Mul:
		v.each(func(i int) { dest[i] = bits64(value64(x[i]) * value64(y[i])) })
	case kernel.Div:
		v.each(func(i int) { dest[i] = bits64(value64(x[i]) / value64(y[i])) })
	case kernel.FMA:
		v.each(func(i int) { dest[i] = bits64(math.FMA(value64(x[i]), value64(y[i]), value64(z[i]))) })
	case kernel.Equal, kernel.NotEqual:
		flip := kernel.BoolBits(op == kernel.NotEqual)
		v.each(func(i int) { dest[i] = kernel.BoolBits(value64(x[i]) == value64(y[i])) ^ flip })
	case kernel.Less:
		v.each(func(i int) { dest[i] = kernel.BoolBits(value64(x[i]) < value64(y[i])) })
	case kernel.LessEqual:
		v.each(func(i int) { dest[i] = kernel.BoolBits(value64(x[i]) <= value64(y[i])) })
	default:
		v.evaluate(evaluate)
	}
}

func value32(x uint64) float32 { return math.Float32frombits(uint32(x)) }
func value64(x uint64) float64 { return math.Float64frombits(x) }

// bits32 and bits64 give every NaN the soft arithmetic's encoding, since a kernel can read a NaN's sign and CPUs differ
// on that.
func bits32(value float32) uint64 {
	bits := math.Float32bits(value)
	if bits<<1 > 0xff<<24 {
		bits = 0x7fc << 20
	}
	return uint64(bits)
}

func bits64(value float64) uint64 {
	bits := math.Float64bits(value)
	if bits<<1 > 0x7ff<<53 {
		bits = 0x7ff8 << 48
	}
	return bits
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
				flush(f, v.lanes, &flushed[i], operand)
			}
		}
		unflushed(view{v.lanes, v.dest, &flushed[0], &flushed[1], &flushed[2]})
		if result != 0 {
			flush(result, v.lanes, v.dest, v.dest)
		}
		scratch.Put(flushed)
	}
}

func flush(f fp.Format, lanes []uint8, dest, x *register) {
	sign, minNormal := f.Neg(0), f.MinNormal()
	view{lanes: lanes}.each(func(i int) {
		bits := x[i]
		if bits&^sign < minNormal {
			bits &= sign
		}
		dest[i] = bits
	})
}
