//argand:kernel

package bracket

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
)

// The last stage of each operation.

const f32, f64 = soft.Format(fp.F32), soft.Format(fp.F64)

func bits32[T fp.Float](x T) uint32 { return uint32(fp.Bits(x)) }
func fromBits32(x uint32) float32   { return fp.FromBits[float32](uint64(x)) }

// isPlainNaN reports whether a quotient has a NaN and nothing that Annex G recovers from. Missing data often does.
func isPlainNaN[T fp.Float](a, b, c, d T) bool {
	return (fp.IsNaN(a) || fp.IsNaN(b) || fp.IsNaN(c) || fp.IsNaN(d)) &&
		!fp.IsInf(a) && !fp.IsInf(b) && !fp.IsInf(c) && !fp.IsInf(d) && (c != 0 || d != 0)
}

func integerQuotient64Rare(a, b, c, d float32) (re, im float32) {
	if isPlainNaN(a, b, c, d) {
		return fp.NaN[float32](), fp.NaN[float32]()
	}
	x, y := soft.Quotient(f32, bits32(a), bits32(b), bits32(c), bits32(d))
	return fromBits32(x), fromBits32(y)
}

func integerQuotient128Rare(a, b, c, d float64) (re, im float64) {
	if isPlainNaN(a, b, c, d) {
		return fp.NaN[float64](), fp.NaN[float64]()
	}
	x, y := soft.Quotient(f64, fp.Bits(a), fp.Bits(b), fp.Bits(c), fp.Bits(d))
	return fp.FromBits[float64](x), fp.FromBits[float64](y)
}

func integerProductPlusRare[T fp.Float](a, b, c, d, e, f T) (re, im T) {
	if fp.IsF64[T]() {
		x, y := soft.ProductPlus(f64, fp.Bits(a), fp.Bits(b), fp.Bits(c), fp.Bits(d), fp.Bits(e), fp.Bits(f))
		return fp.FromBits[T](x), fp.FromBits[T](y)
	}
	x, y := soft.ProductPlus(f32, bits32(a), bits32(b), bits32(c), bits32(d), bits32(e), bits32(f))
	return fp.FromBits[T](uint64(x)), fp.FromBits[T](uint64(y))
}
