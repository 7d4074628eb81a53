//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Tanh returns the hyperbolic tangent of x, within 1 step.
//
//argand:widen
func Tanh[T fp.Float](x T) T { return tanh(x) }

// tanh returns t/(t + 2) for t = e^2|x| − 1, in two parts throughout, so the error is that of t: 0.25u. From 20 on the
// result rounds to 1.
func tanh[T fp.Float](x T) T {
	switch {
	case elementary.Below(x, elementary.Tiny[T]()):
		return x
	case fp.IsNaN(x):
		return fp.NaN[T]()
	case !elementary.Below(x, 20):
		return fp.CopySign(1, x)
	}
	t := elementary.Expm1(T(2 * fp.Abs(x)))
	first, second := T(2), t.Head
	if second >= 0x1p24 {
		first, second = second, first
	}
	divisor := pair.FastSum(first, second)
	divisor.Tail += t.Tail
	return fp.CopySign(t.Div(divisor).Value(), x)
}
