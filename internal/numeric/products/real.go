//argand:kernel

package products

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/bracket"
	"github.com/argand/argand/internal/numeric/cmath"
)

// RealQuotient is cmath.RealDiv by the first stage of the quotient.
func RealQuotient[T fp.Float](x, c, d T) (re, im T) {
	if fp.IsF64[T]() {
		u, v := bracket.UntiedQuotient128(float64(x), 0, float64(c), float64(d))
		return cmath.Unpromoted(x, c, d, T(u), T(v))
	}
	u, v := bracket.Quotient64(float32(x), 0, float32(c), float32(d))
	return cmath.Unpromoted(x, c, d, T(u), T(v))
}

// ScaledRealQuotient is the same by the stage that takes float64 parts of any size.
func ScaledRealQuotient(x, c, d float64) (re, im float64) {
	re, im = bracket.ScaledQuotient128(x, 0, c, d)
	return cmath.Unpromoted(x, c, d, re, im)
}

// Reciprocal is RealQuotient of 1.
func Reciprocal[T fp.Float](c, d T) (re, im T) { return RealQuotient(1, c, d) }

// ScaledReciprocal is ScaledRealQuotient of 1.
func ScaledReciprocal(c, d float64) (re, im float64) { return ScaledRealQuotient(1, c, d) }
