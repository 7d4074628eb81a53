//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Log1p returns ln(1 + x), within 1 step even where x is near zero. It is −∞ for −1, and NaN below that.
//
//argand:widen
func Log1p[T fp.Float](x T) T { return log1p(x) }

// log1p takes the logarithm of 1 + x as it is rounded, and adds what the rounding lost, times the derivative. Near
// zero, x is already the reduced argument in f32, and in f64 two terms of the series do. The error is the logarithm's.
func log1p[T fp.Float](x T) T {
	if elementary.Below(x, 0x1p-54) {
		return x
	}
	if !elementary.Below(x, 0x1p60) || fp.Bits(x) >= fp.Bits(T(-1)) {
		return log1pRare(x)
	}
	first, second := T(1), fp.Keep(x)
	if second >= 0x1p24 {
		first, second = second, first
	}
	sum := pair.FastSumOfKept(first, second)
	if fp.IsF64[T]() {
		if elementary.Below(x, 0x1p-30) {
			return fp.MulAdd(T(-0.5*x), x, x)
		}
		return logOfPair(sum, 0)
	}
	k := elementary.NearestExponent(sum.Head)
	isReduced := k == 0
	f := elementary.Select(isReduced, x, elementary.ShiftExponent(sum.Head, -k)-1)
	return T(elementary.LogOfReduced(k, float32(fp.Keep(f)), float32(elementary.Select(isReduced, 0, sum.Tail)/sum.Head)))
}

// log1pRare returns ln(1 + x) outside (−1, 2^60). Above that, the 1 no longer counts.
func log1pRare[T fp.Float](x T) T {
	if fp.Bits(x) == fp.Bits(T(-1)) {
		return -fp.Inf[T]()
	}
	return log(x)
}
