//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Asinh returns the inverse hyperbolic sine of x, within 1 step.
//
//argand:widen
func Asinh[T fp.Float](x T) T { return asinh(x) }

// Acosh returns the inverse hyperbolic cosine of x, within 1 step. It is NaN for x < 1.
//
//argand:widen
func Acosh[T fp.Float](x T) T { return acosh(x) }

// Atanh returns the inverse hyperbolic tangent of x, within 1 step. It is ±∞ for ±1, and NaN beyond.
//
//argand:widen
func Atanh[T fp.Float](x T) T { return atanh(x) }

// Each is a logarithm whose argument is formed in two parts, within 200u². Past the tiny arguments that is at least
// 2^−12 or 2^−27 away from 1, so the error is the logarithm's own.

func asinh[T fp.Float](x T) T {
	if elementary.Below(x, elementary.Tiny[T]()) || !fp.IsFinite(x) {
		return x
	}
	return fp.CopySign(logOfRootSum(fp.Abs(x), 1), x)
}

func acosh[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, 1):
		return fp.NaN[T]()
	case !isPositiveFinite(x):
		return logRare(x)
	}
	return logOfRootSum(x, -1)
}

func atanh[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, elementary.Tiny[T]()):
		return x
	case exceedsOne(x):
		return fp.NaN[T]()
	case !elementary.Below(x, 1):
		return fp.CopySign(fp.Inf[T](), x)
	}
	a := fp.Abs(x)
	return fp.CopySign(T(0.5*logOfPair(pair.FastSum(1, a).Div(pair.FastSum(1, -a)), 0)), x)
}

// logOfRootSum returns ln(x + √(x² + offset)), for an offset of ±1.
func logOfRootSum[T fp.Float](x, offset T) T {
	var sum pair.Pair[T]
	var scale int32
	if x < 0x1p28 {
		square := pair.Product(x, x)
		first, second := offset, square.Head
		if second >= 0x1p24 {
			first, second = second, first
		}
		radicand := pair.FastSum(first, second)
		root := pair.FastSum(radicand.Head, radicand.Tail+square.Tail).Sqrt()
		big, small := root.Head, x
		if offset < 0 {
			big, small = small, big
		}
		sum = pair.FastSum(big, small)
		sum.Tail += root.Tail
	} else {
		// The root is x. The sum, 2x, is written 2^8·(x/128), which neither overflows nor is too large a divisor.
		sum, scale = pair.Of(T(x*0x1p-7)), 8
	}
	return logOfPair(sum, scale)
}
