//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Sqrt returns √x, correctly rounded, on a GPU too. It is −0 for −0, and NaN for a negative x.
func Sqrt[T fp.Float](x T) T {
	if fp.IsF64[T]() || fp.RoundingOf[T]() != fp.Nearest || fp.Precision[T]() > 11 && fp.FormatOf[T]() != fp.F32 {
		return fp.Sqrt(x)
	}
	// A root rounded to 24 bits and again to 11 or fewer is still correctly rounded.
	return T(sqrt32(float32(x)))
}

// Rsqrt returns 1/√x, within 1 step. It is ±∞ for ±0, and NaN for a negative x.
//
//argand:widen
func Rsqrt[T fp.Float](x T) T { return rsqrt(x) }

// sqrt32 moves an adapter's root to the nearest one, by the exact residual in integers.
func sqrt32(x float32) float32 {
	switch {
	case fp.IsZero(x):
		return x
	case !isPositiveFinite(x):
		return logRare(x)
	}
	m, halfExponent := reduceSqrt(x)
	root := int32(fp.Sqrt(m) * 0x1p23)
	// The residual is small, so its low 32 bits are all of it. The nearest root leaves −root < residual ≤ root.
	residual := int32(m*0x1p23)<<23 - root*root
	for range 8 {
		if residual > root {
			residual, root = residual-(2*root+1), root+1
		} else if residual <= -root {
			residual, root = residual+(2*root-1), root-1
		} else {
			break
		}
	}
	return elementary.ShiftExponent(float32(root), halfExponent-23)
}

// rsqrt refines an estimate r by one step of Newton's method, r + r·(1 − m·r²)/2, with the residual from exact
// products. That leaves an error below 300u².
func rsqrt[T fp.Float](x T) T {
	switch {
	case fp.IsZero(x):
		return fp.CopySign(fp.Inf[T](), x)
	case fp.IsNaN(x) || fp.SignBit(x):
		return fp.NaN[T]()
	case fp.IsInf(x):
		return 0
	}
	m, halfExponent := reduceSqrt(x)
	r := fp.Keep(1 / fp.Sqrt(m))
	one := pair.Product(r, r).MulFloat(m)
	residual := fp.Keep(1-one.Head) - one.Tail
	return elementary.ShiftExponent(r+fp.Keep(T(T(0.5*r)*residual)), -halfExponent)
}

// reduceSqrt returns a positive finite x as m·4^halfExponent, with m in [1, 4).
func reduceSqrt[T fp.Float](x T) (m T, halfExponent int32) {
	significand, exponent := elementary.Unpack(x)
	return elementary.ShiftExponent(significand, exponent&1), exponent >> 1
}
