//argand:kernel

package support

import "github.com/argand/argand/internal/numeric/word"

// These stand for operations on 64-bit integers, where a language has none. See pass.Split, which rewrites them too: so
// one may use another's operator, but not its own.

func low(x uint64) uint32  { return uint32(x) }
func high(x uint64) uint32 { return uint32(x >> 32) }

// U64Add is x + y, each held as (low word, high word).
func U64Add(x, y uint64) uint64 {
	sum := low(x) + low(y)
	return word.Join(sum, high(x)+high(y)+word.Bit(sum < low(x)))
}

// U64Sub is x − y, each held as (low word, high word).
func U64Sub(x, y uint64) uint64 {
	return word.Join(low(x)-low(y), high(x)-high(y)-word.Bit(low(x) < low(y)))
}

// U32MulWide is the 64-bit product, from 16-bit halves. No partial sum overflows.
func U32MulWide(x, y uint32) uint64 {
	low := (x & 0xffff) * (y & 0xffff)
	middle := (x>>16)*(y&0xffff) + low>>16
	other := (x&0xffff)*(y>>16) + middle&0xffff
	return word.Join(x*y, (x>>16)*(y>>16)+middle>>16+other>>16)
}

// U64Mul is the lower 64 bits of x·y.
func U64Mul(x, y uint64) uint64 {
	lows := U32MulWide(low(x), low(y))
	return word.Join(low(lows), high(lows)+low(x)*high(y)+high(x)*low(y))
}

// U64MulHigh is the upper 64 bits of x·y. No part overflows.
func U64MulHigh(x, y uint64) uint64 {
	middle := U32MulWide(high(x), low(y)) + uint64(word.MulHigh(low(x), low(y)))
	other := U32MulWide(low(x), high(y)) + uint64(low(middle))
	return U32MulWide(high(x), high(y)) + uint64(high(middle)) + uint64(high(other))
}

// U64Less is x < y, unsigned.
func U64Less(x, y uint64) bool {
	return word.Select(high(x) < high(y), low(x) < low(y), high(x) == high(y))
}

// I64Less is x < y, signed.
func I64Less(x, y uint64) bool {
	return word.Select(int32(high(x)) < int32(high(y)), low(x) < low(y), high(x) == high(y))
}

// U64Min is the smaller, unsigned.
func U64Min(x, y uint64) uint64 { return word.Select(x, y, y < x) }

// U64Max is the larger, unsigned.
func U64Max(x, y uint64) uint64 { return word.Select(x, y, x < y) }

// I64Min is the smaller, signed.
func I64Min(x, y int64) int64 { return word.Select(x, y, y < x) }

// I64Max is the larger, signed.
func I64Max(x, y int64) int64 { return word.Select(x, y, x < y) }

// I64FromI32 is x with its sign extended.
func I64FromI32(x int32) uint64 { return word.Join(uint32(x), uint32(x>>31)) }

// U64LeadingZeros counts the zeros above the highest set bit.
func U64LeadingZeros(x uint64) int32 {
	return word.LeadingZeros(word.Select(high(x), low(x), high(x) == 0)) + word.Select[int32](0, 32, high(x) == 0)
}

// U64Shl is x << n for any n. Bits change words in two steps, as no shift may be by 32.
func U64Shl(x uint64, n uint32) uint64 {
	moved := low(x) << (n & 31)
	far := word.Join(0, word.Select(0, moved, n < 64))
	return word.Select(far, word.Join(moved, high(x)<<(n&31)|low(x)>>1>>(^n&31)), n < 32)
}

// U64Shr is x >> n for any n. Bits change words in two steps, as no shift may be by 32.
func U64Shr(x uint64, n uint32) uint64 {
	moved := high(x) >> (n & 31)
	far := word.Join(word.Select(0, moved, n < 64), 0)
	return word.Select(far, word.Join(low(x)>>(n&31)|high(x)<<1<<(^n&31), moved), n < 32)
}

// I64Shr is x >> n, shifting in the sign, for any n.
func I64Shr(x uint64, n uint32) uint64 {
	sign := uint32(int32(high(x)) >> 31)
	signs := word.Join(sign, sign)
	return (x^signs)>>n ^ signs
}
