//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
)

// Sinh returns the hyperbolic sine of x, within 1 step, and overflows only if that value does.
//
//argand:widen
func Sinh[T fp.Float](x T) T { return sinh(x) }

// Cosh returns the hyperbolic cosine of x, within 1 step, and overflows only if that value does.
//
//argand:widen
func Cosh[T fp.Float](x T) T { return cosh(x) }

func sinh[T fp.Float](x T) T {
	if elementary.Below(x, elementary.Tiny[T]()) {
		return x
	}
	return fp.CopySign(meanOfExponentials(fp.Abs(x), -1), x)
}

func cosh[T fp.Float](x T) T { return meanOfExponentials(fp.Abs(x), 1) }

// meanOfExponentials returns (e^x + sign·e^−x)/2 for x ≥ 0, from one reduction modulo ln 2, within 0.4u. The power of
// two is applied last.
func meanOfExponentials[T fp.Float](x, sign T) T {
	if !elementary.Below(x, expLimit[T]()) {
		return expRare(x)
	}
	m, scale := elementary.MeanOfExponentials(x, sign)
	return elementary.Scale(m.Head, scale)
}
