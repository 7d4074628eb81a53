package divide

import (
	"fmt"
	"unsafe"

	"github.com/argand/argand/internal/numeric/quick"
)

// Exact64 sets dst[i] to x[i]/y[i], with the bits of [Exact]. It allocates nothing, uses AVX2 and FMA where the
// processor has them, and shares a long slice among GOMAXPROCS cores.
//
// dst may be x or y. It is an error, and nothing is written, if the lengths differ or if dst overlaps an operand in any
// other way.
func Exact64(dst, x, y []complex64) error {
	if err := checkSlices(dst, x, y); err != nil {
		return err
	}
	quick.Slice64(dst, x, y)
	return nil
}

// Exact128 is [Exact64] for complex128.
func Exact128(dst, x, y []complex128) error {
	if err := checkSlices(dst, x, y); err != nil {
		return err
	}
	quick.Slice128(dst, x, y)
	return nil
}

func checkSlices[Z complex64 | complex128](dst, x, y []Z) error {
	switch {
	case len(x) != len(dst) || len(y) != len(dst):
		return fmt.Errorf("a division needs slices of one length, and dst, x and y have %d, %d and %d elements", len(dst), len(x), len(y))
	case overlapShifted(dst, x):
		return errOverlap("x")
	case overlapShifted(dst, y):
		return errOverlap("y")
	}
	return nil
}

func errOverlap(operand string) error {
	return fmt.Errorf("dst overlaps %s at an offset, so quotients would overwrite operands; pass the same slice or a separate one", operand)
}

// overlapShifted reports whether two slices of one length share memory but start apart.
func overlapShifted[Z complex64 | complex128](s, t []Z) bool {
	p, q := uintptr(unsafe.Pointer(unsafe.SliceData(s))), uintptr(unsafe.Pointer(unsafe.SliceData(t)))
	return p != q && max(p, q)-min(p, q) < uintptr(len(s))*unsafe.Sizeof(s[0])
}
