package column

import (
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

// nativeOperation returns an operation on the CPU's own floats, where those are the arithmetic's; otherwise nil.
func nativeOperation(s kernel.Signature, arithmetic kernel.Arithmetic) operation {
	switch {
	case arithmetic.Flushes(s.Op) || arithmetic.LooseDivision:
		return nil
	case s.Operands[0] == kernel.F32:
		return onFloats[float32, uint32](s.Op)
	case s.Operands[0] == kernel.F64:
		return onFloats[float64, uint64](s.Op)
	}
	return nil
}

// as is a cast of bits. Unlike fp.Bits and fp.FromBits, it is inlined in generic code.
func as[To, From any](value From) To { return *(*To)(unsafe.Pointer(&value)) }

// encode gives every NaN the soft arithmetic's encoding, since a scheme can read a NaN's sign and CPUs differ on that.
func encode[Bits uint32 | uint64, T fp.Float](value T, nan uint64) uint64 {
	bits := uint64(as[Bits](value))
	if value != value {
		bits = nan
	}
	return bits
}

// onFloats has a loop for each operation, since a call for each lane would cost more than the operation.
func onFloats[T fp.Float, Bits uint32 | uint64](op kernel.Op) operation {
	signMask := uint64(^Bits(0) ^ ^Bits(0)>>1)
	nan := fp.FormatOf[T]().NaN()
	switch op {
	case kernel.Add:
		return func(lanes []uint8, dest, x, y, _ *register) {
			for _, i := range lanes {
				dest[i] = encode[Bits](as[T](Bits(x[i]))+as[T](Bits(y[i])), nan)
			}
		}
	case kernel.Sub:
		return func(lanes []uint8, dest, x, y, _ *register) {
			for _, i := range lanes {
				dest[i] = encode[Bits](as[T](Bits(x[i]))-as[T](Bits(y[i])), nan)
			}
		}
	case kernel.Mul:
		return func(lanes []uint8, dest, x, y, _ *register) {
			for _, i := range lanes {
				dest[i] = encode[Bits](as[T](Bits(x[i]))*as[T](Bits(y[i])), nan)
			}
		}
	case kernel.Div:
		return func(lanes []uint8, dest, x, y, _ *register) {
			for _, i := range lanes {
				dest[i] = encode[Bits](as[T](Bits(x[i]))/as[T](Bits(y[i])), nan)
			}
		}
	case kernel.Less:
		return func(lanes []uint8, dest, x, y, _ *register) {
			for _, i := range lanes {
				dest[i] = kernel.BoolBits(as[T](Bits(x[i])) < as[T](Bits(y[i])))
			}
		}
	case kernel.LessEqual:
		return func(lanes []uint8, dest, x, y, _ *register) {
			for _, i := range lanes {
				dest[i] = kernel.BoolBits(as[T](Bits(x[i])) <= as[T](Bits(y[i])))
			}
		}
	case kernel.IsNaN:
		return func(lanes []uint8, dest, x, _, _ *register) {
			for _, i := range lanes {
				value := as[T](Bits(x[i]))
				dest[i] = kernel.BoolBits(value != value)
			}
		}
	case kernel.Abs:
		return func(lanes []uint8, dest, x, _, _ *register) {
			for _, i := range lanes {
				dest[i] = x[i] &^ signMask
			}
		}
	case kernel.Negate:
		return func(lanes []uint8, dest, x, _, _ *register) {
			for _, i := range lanes {
				dest[i] = x[i] ^ signMask
			}
		}
	}
	return nil
}
