//argand:intrinsics

package quick

import (
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/bracket"
)

// Compiled is true in compiled Go. The lowering folds it to false, so a branch on it reaches no shader or trace.
func Compiled[T fp.Float]() bool { return true }

// Quotient is divide.Exact. Kernel code may call it only under [Compiled].
func Quotient[T fp.Float](a, b, c, d T) (re, im T) {
	if unsafe.Sizeof(a) == 8 {
		x, y := bracket.Quotient128(float64(a), float64(b), float64(c), float64(d))
		return T(x), T(y)
	}
	x, y := bracket.Quotient64(float32(a), float32(b), float32(c), float32(d))
	return T(x), T(y)
}

// Product is cmath.Mul. Kernel code may call it only under [Compiled].
func Product[T fp.Float](a, b, c, d T) (re, im T) { return bracket.Product(a, b, c, d) }

// ProductPlus is cmath.MulAdd. Kernel code may call it only under [Compiled].
func ProductPlus[T fp.Float](a, b, c, d, e, f T) (re, im T) {
	return bracket.ProductPlus(a, b, c, d, e, f)
}

// Norm is cmath.Norm. Kernel code may call it only under [Compiled].
func Norm[T fp.Float](re, im T) T { return bracket.Norm(re, im) }
