//argand:intrinsics

package quick

import (
	"unsafe"

	"github.com/argand/argand/core/fp"
)

// Compiled is true in compiled Go. The lowering folds it to false, so a branch on it reaches no shader or trace.
func Compiled[T fp.Float]() bool { return true }

// Quotient is divide.Exact. Kernel code may call it only under [Compiled].
func Quotient[T fp.Float](a, b, c, d T) (re, im T) {
	if unsafe.Sizeof(a) == 8 {
		x, y := Quotient128(float64(a), float64(b), float64(c), float64(d))
		return T(x), T(y)
	}
	x, y := Quotient64(float32(a), float32(b), float32(c), float32(d))
	return T(x), T(y)
}

// Product is [soft.Product] on floats. Kernel code may call it only under [Compiled].
func Product[T fp.Float](a, b, c, d T) (re, im T) { return product(a, b, c, d) }

// ProductPlus is [soft.ProductPlus] on floats. Kernel code may call it only under [Compiled].
func ProductPlus[T fp.Float](a, b, c, d, x, y T) (re, im T) {
	if unsafe.Sizeof(a) == 8 {
		u, v := productPlus128(float64(a), float64(b), float64(c), float64(d), float64(x), float64(y))
		return T(u), T(v)
	}
	u, v := productPlus64(float32(a), float32(b), float32(c), float32(d), float32(x), float32(y))
	return T(u), T(v)
}
