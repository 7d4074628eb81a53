//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/pair"
)

// NearestExponent returns the k that brings x·2^−k between √½ and √2, for a positive normal x.
func NearestExponent[T fp.Float](x T) int32 {
	// Taking away the encoding of √½ borrows from the exponent's field just when the significand is below √2.
	if fp.IsF64[T]() {
		return (int32(fp.Bits(x)>>32) - 0x3fe6a09e) >> 20
	}
	return (int32(fp.Bits(x)) - 0x3f3504f3) >> 23
}

// Log returns ln(x·2^scale), normalized, for an x whose head is positive and normal. The relative error is below
// 2^−32 in f32 and 2^−63 in f64: enough for a power, which multiplies it by up to 104 or 745.
func Log[T fp.Float](x pair.Pair[T], scale int32) pair.Pair[T] {
	k := NearestExponent(x.Head)
	// The first term is a multiple of the head's last place, which is all that FastSum needs.
	return LogReduced(k+scale, pair.FastSum(fp.Keep(ShiftExponent(x.Head, -k))-1, Scale(x.Tail, -k)))
}

// LogReduced returns k·ln 2 + ln(1 + f) as Log does, for 1 + f between √½ and √2.
func LogReduced[T fp.Float](k int32, f pair.Pair[T]) pair.Pair[T] {
	// ln(1 + f) = 2·atanh s = 2s + s³·(2/3 + s²·P(s²)), where s = f/(2 + f). Only the term in P is a single float,
	// and it is at most 2^−12.5 of the result.
	divisor := pair.FastSum(2, f.Head)
	s := f.Div(pair.Pair[T]{Head: divisor.Head, Tail: divisor.Tail + f.Tail})
	square := pair.Product(s.Head, s.Head)
	square.Tail = fp.MulAdd(s.Head+s.Head, s.Tail, square.Tail)
	rounded := square.Value()
	factor := pair.FastSum(twoThirds[T]().Head, fp.MulAdd(rounded, atanhSeries(rounded), twoThirds[T]().Tail))
	cubic := square.Mul(s).Mul(factor)

	short, rest := SplitLn2[T]()
	linear := pair.FastSum(T(T(k)*short), s.Head+s.Head)
	sum := pair.FastSum(linear.Head, cubic.Head)
	return pair.FastSum(sum.Head, fp.MulAdd(T(k), rest, fp.MulAdd(2, s.Tail, cubic.Tail)+(linear.Tail+sum.Tail)))
}
