//argand:intrinsics

// Package word holds the integer intrinsics of the kernel language: what math/bits offers, for code that is generic
// in its width and has no int.
package word

import (
	"math/bits"
	"unsafe"
)

// Word is the type parameter of integer code that comes in a 32-bit and a 64-bit width.
type Word interface{ uint32 | uint64 }

// Size returns the number of bits in W.
func Size[W Word]() int32 { return int32(unsafe.Sizeof(W(0))) * 8 }

// LeadingZeros returns the number of zeros above the highest set bit of x; Size for 0.
func LeadingZeros[W Word](x W) int32 {
	// Unlike bits.LeadingZeros64, Len64 is one instruction in whichever package instantiates this.
	return int32(unsafe.Sizeof(x))*8 - int32(bits.Len64(uint64(x)))
}

// MulWide returns both halves of the full product x·y.
func MulWide[W Word](x, y W) (high, low W) {
	if unsafe.Sizeof(x) == 4 {
		product := uint64(x) * uint64(y)
		return W(product >> 32), W(product)
	}
	high64, low64 := bits.Mul64(uint64(x), uint64(y))
	return W(high64), W(low64)
}

// MulHigh returns the upper half of the full product x·y.
func MulHigh[W Word](x, y W) W {
	high, _ := MulWide(x, y)
	return high
}

// Join returns the 64-bit integer with these halves.
func Join(low, high uint32) uint64 { return uint64(high)<<32 | uint64(low) }

// Select returns then if a condition holds, and otherwise its first operand. A shader does this without a branch.
func Select[V Word | int32 | int64 | bool](otherwise, then V, holds bool) V {
	if holds {
		return then
	}
	return otherwise
}

// Bit returns 1 if a condition holds, and otherwise 0.
func Bit(holds bool) uint32 { return Select[uint32](0, 1, holds) }
