//argand:kernel

package bracket

import "github.com/argand/argand/core/fp"

// Norm is cmath.Norm in f32 and f64, by the argument of Product.
func Norm[T fp.Float](re, im T) T {
	a, b := float64(re), float64(im)
	aa, bb := float64(a*a), float64(b*b)
	sum := aa + bb
	if !fp.IsF64[T]() {
		if !mayBeTie(sum) || isExactSum(sum, aa, bb) {
			return T(sum)
		}
		return normRare(re, im)
	}
	excess := (productExcess(aa, a, a) + productExcess(bb, b, b)) + sumExcess(sum, aa, bb)
	norm := sum - float64(excess*(1-margin128))
	if norm == sum-float64(excess*(1+margin128)) && inRange(norm) || a == 0 && b == 0 {
		return T(norm)
	}
	return normRare(re, im)
}

func normRare[T fp.Float](re, im T) T {
	switch {
	case fp.IsInf(re) || fp.IsInf(im):
		return fp.Inf[T]()
	case fp.IsNaN(re) || fp.IsNaN(im):
		return fp.NaN[T]()
	}
	norm, _ := TiedProduct(re, im, re, -im)
	return norm
}
