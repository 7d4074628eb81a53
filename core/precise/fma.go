//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
)

// Fma returns x·y + z with one rounding, also on a GPU whose own fma has two, or flushes subnormals.
func Fma[T fp.Float](x, y, z T) T {
	if fp.IsF64[T]() || fp.FormatOf[T]() == fp.F32 && isModerate(x) && isModerate(y) && isModerate(z) {
		return fp.FMA(x, y, z)
	}
	f := soft.Format(fp.FormatOf[T]())
	return fp.FromBits[T](uint64(soft.FMA(f, uint32(fp.Bits(x)), uint32(fp.Bits(y)), uint32(fp.Bits(z)))))
}

// Fdim returns x − y, correctly rounded, if that is positive, and otherwise +0. It is NaN if either argument is.
func Fdim[T fp.Float](x, y T) T {
	switch {
	case fp.IsNaN(x) || fp.IsNaN(y):
		return fp.NaN[T]()
	case !precedes(y, x):
		return 0
	case fp.IsF64[T]():
		return x - y
	}
	return fp.FromBits[T](uint64(soft.Sub(soft.Format(fp.FormatOf[T]()), uint32(fp.Bits(x)), uint32(fp.Bits(y)))))
}
