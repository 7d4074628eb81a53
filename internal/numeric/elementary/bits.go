//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// ByWidth returns whichever of two constants belongs to T.
func ByWidth[T fp.Float](f32 float32, f64 float64) T {
	if fp.IsF64[T]() {
		return T(f64)
	}
	return T(f32)
}

// Below reports whether |x| < limit, and is false for a NaN. It compares encodings, so unlike a GPU's own comparison
// it is right for NaNs, infinities and subnormals.
func Below[T fp.Float](x, limit T) bool {
	return min(fp.Bits(x), fp.Bits(-x)) < fp.Bits(limit) // with fp.Abs, it would be too large for Go to inline
}

// Select returns yes if the condition holds, and no if not. On encodings the Go compiler does that without a branch,
// which matters where the condition is as good as random.
func Select[T fp.Float](condition bool, yes, no T) T {
	chosen, other := fp.Bits(no), fp.Bits(yes)
	if condition {
		chosen = other
	}
	return fp.FromBits[T](chosen)
}

// SelectPair is Select for pairs.
func SelectPair[T fp.Float](condition bool, yes, no pair.Pair[T]) pair.Pair[T] {
	return pair.Pair[T]{Head: Select(condition, yes.Head, no.Head), Tail: Select(condition, yes.Tail, no.Tail)}
}

// Tiny returns the size below which x + c·x³, for |c| ≤ 1/3, is x to within u/2.
func Tiny[T fp.Float]() T {
	if fp.IsF64[T]() {
		return 0x1p-27
	}
	return 0x1p-12
}

// Integer returns a whole number n as an int32. In f32 it must be below 2^22 in size. It is read from the bits of a sum,
// which on a GPU or in a vector is less work than a conversion.
func Integer[T fp.Float](n T) int32 {
	if fp.IsF64[T]() {
		return int32(fp.Bits(n + 0x1.8p52))
	}
	return int32(fp.Bits(n+0x1.8p23)) - 0x4b400000
}

// Pow2 returns 2^n, which must be normal.
func Pow2[T fp.Float](n int32) T {
	if fp.IsF64[T]() {
		return fp.FromBits[T](uint64(n+1023) << 52)
	}
	return fp.FromBits[T](uint64(uint32(n+127) << 23))
}

// ShiftExponent returns x·2^n, where both it and x are normal.
func ShiftExponent[T fp.Float](x T, n int32) T {
	return fp.FromBits[T](fp.Bits(x) + uint64(n)<<(fp.Precision[T]()-1))
}

// Scale returns x·2^n for any n, as fp.Scale does but faster. It makes subnormals under every arithmetic if |x| is at
// least 2^−8.
func Scale[T fp.Float](x T, n int32) T {
	if FarFromTheEnds[T](n) {
		return T(x * Pow2[T](n))
	}
	return fp.Scale(x, n)
}

// FarFromTheEnds reports whether 2^n is at least 2^9 away from underflow and overflow.
func FarFromTheEnds[T fp.Float](n int32) bool {
	limit := fp.MaxExponent[T]() - 10
	return uint32(n+limit) <= uint32(2*limit)
}

// Unpack returns |x| as significand·2^exponent, with the significand in [1, 2), for a finite x that is not zero.
func Unpack[T fp.Float](x T) (significand T, exponent int32) {
	x = fp.Abs(x)
	field := int32(fp.Bits(x) >> (fp.Precision[T]() - 1))
	if field == 0 {
		return UnpackRare(x)
	}
	exponent = field - fp.MaxExponent[T]()
	return ShiftExponent(x, -exponent), exponent
}

// UnpackRare is Unpack for a positive x on a rare path.
func UnpackRare[T fp.Float](x T) (significand T, exponent int32) {
	exponent = fp.Exponent(x)
	return fp.Scale(x, -exponent), exponent
}
