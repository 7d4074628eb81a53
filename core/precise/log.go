//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Log returns the natural logarithm of x, within 1 step. It is −∞ for ±0, and NaN for a negative x.
//
//argand:widen
func Log[T fp.Float](x T) T { return log(x) }

// Log2 returns the binary logarithm of x, within 1 step, and exactly for a power of two.
//
//argand:widen
func Log2[T fp.Float](x T) T { return log2(x) }

// Log10 returns the decimal logarithm of x, within 1 step, and exactly for a power of ten.
//
//argand:widen
func Log10[T fp.Float](x T) T { return log10(x) }

// The bounds in this file are those of f32. In f64 the error is 0.04u, that of the table, and twice that in other bases.

// log writes x as 2^k·(1 + f), exactly, with 1 + f between √½ and √2.
func log[T fp.Float](x T) T {
	var scale int32
	if !isPositiveNormal(x) {
		if !isPositiveFinite(x) {
			return logRare(x)
		}
		x, scale = elementary.UnpackRare(x)
	}
	if fp.IsF64[T]() {
		head, tail := elementary.LogByTable(float64(x), scale, 0)
		return T(head + tail)
	}
	k, f := reduceLog(float32(x))
	return T(elementary.LogOfReduced(k+scale, f, 0))
}

func reduceLog(x float32) (k int32, f float32) {
	k = elementary.NearestExponent(x)
	return k, fp.Keep(elementary.ShiftExponent(x, -k) - 1)
}

func log2[T fp.Float](x T) T { return logInBase(x, 1, 0, elementary.Log2E[T]()) }

func log10[T fp.Float](x T) T {
	short, rest := splitLog10Of2[T]()
	return logInBase(x, short, rest, elementary.Log10E[T]())
}

// logInBase returns the logarithm in the base where that of 2 is short + rest and that of e is ofE. The change of
// base is carried in two parts, so the error is that of LogDeficit.
func logInBase[T fp.Float](x, short, rest T, ofE pair.Pair[T]) T {
	var scale int32
	if !isPositiveNormal(x) {
		if !isPositiveFinite(x) {
			return logRare(x)
		}
		x, scale = elementary.UnpackRare(x)
	}
	if fp.IsF64[T]() {
		head, tail := elementary.LogByTable(float64(x), scale, 0)
		return pair.Pair[T]{Head: T(head), Tail: T(tail)}.Mul(ofE).Value()
	}
	k, f := reduceLog(float32(x))
	exponent, fraction := T(k+scale), pair.As[T](pair.FastSum(f, -elementary.LogDeficit(f, 0))).Mul(ofE)
	sum := pair.FastSum(T(exponent*short), fraction.Head)
	return sum.Head + fp.Keep(fp.MulAdd(exponent, rest, sum.Tail+fraction.Tail))
}

// logOfPair returns ln(x·2^scale), for a normal x whose tail is far smaller than its distance from 1.
func logOfPair[T fp.Float](x pair.Pair[T], scale int32) T {
	if fp.IsF64[T]() {
		head, tail := elementary.LogByTable(float64(x.Head), scale, float64(x.Tail/x.Head))
		return T(head + tail)
	}
	k, f := reduceLog(float32(x.Head))
	return T(elementary.LogOfReduced(k+scale, f, float32(x.Tail/x.Head)))
}

// logInTwoParts returns ln(x·2^scale), normalized and not yet rounded, for an x as in logOfPair. Its error is that of
// LogDeficit: 0.8u, and never more than an absolute 0.28u.
func logInTwoParts[T fp.Float](x pair.Pair[T], scale int32) pair.Pair[T] {
	if fp.IsF64[T]() {
		head, tail := elementary.LogByTable(float64(x.Head), scale, float64(x.Tail/x.Head))
		return pair.FastSum(T(head), T(tail))
	}
	k, f := reduceLog(float32(x.Head))
	return pair.As[T](elementary.LogOfReducedInTwoParts(k+scale, f, float32(x.Tail/x.Head)))
}

func isPositiveFinite[T fp.Float](x T) bool {
	if fp.IsF64[T]() {
		return fp.Bits(x)-1 < fp.Bits(fp.Max[T]())
	}
	return uint32(fp.Bits(x))-1 < uint32(fp.Bits(fp.Max[T]()))
}

func isPositiveNormal[T fp.Float](x T) bool {
	// The sign and the exponent's field, less one, wrap round for a zero or a subnormal.
	if fp.IsF64[T]() {
		return fp.Bits(x)>>52-1 < 0x7fe
	}
	return uint32(fp.Bits(x))>>23-1 < 0xfe
}

// logRare returns the logarithm of what is not positive and finite.
func logRare[T fp.Float](x T) T {
	switch {
	case fp.IsZero(x):
		return -fp.Inf[T]()
	case fp.IsInf(x) && !fp.SignBit(x):
		return x
	}
	return fp.NaN[T]()
}
