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
