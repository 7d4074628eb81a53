//argand:kernel

package support

import "github.com/argand/argand/internal/numeric/word"

// These stand for the operations that a driver or a C compiler may leave undefined for some operands. See pass.Define.

// I32Divisor is y, or 1 where x / y would divide by zero or overflow.
func I32Divisor(x, y int32) int32 { return word.Select(y, 1, y == 0 || y == -1 && uint32(x) == 1<<31) }

// I32Quotient is x / y, rounded towards zero, or x if y is zero.
func I32Quotient(x, y int32) int32 { return x / I32Divisor(x, y) }

// I32Remainder is x % y, or 0 if y is zero. Drivers differ on the % of a negative number.
func I32Remainder(x, y int32) int32 { return x - I32Quotient(x, y)*I32Divisor(x, y) }

// U32Shl shifts by any n.
func U32Shl(x, n uint32) uint32 { return word.Select(0, x<<(n&31), n < 32) }

// U32Shr shifts by any n.
func U32Shr(x, n uint32) uint32 { return word.Select(0, x>>(n&31), n < 32) }

// WideShl shifts by any n, in a language that has 64-bit integers.
func WideShl(x uint64, n uint32) uint64 { return word.Select(0, x<<(n&63), n < 64) }

// WideShr shifts by any n, in a language that has 64-bit integers.
func WideShr(x uint64, n uint32) uint64 { return word.Select(0, x>>(n&63), n < 64) }
