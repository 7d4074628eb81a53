//argand:kernel

package cmath

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/quick"
	"github.com/argand/argand/internal/numeric/soft"
)

// The functions here round each part once. They are integer code, so neither flushing nor contraction changes them.

// Mul returns (a + bi)·(c + di). [soft.Product] says what zeros, infinities and NaNs give.
func Mul[T fp.Float](a, b, c, d T) (re, im T) {
	if quick.Compiled[T]() {
		return quick.Product(a, b, c, d)
	}
	f := soft.Format(fp.FormatOf[T]())
	if fp.IsF64[T]() {
		x, y := soft.Product(f, fp.Bits(a), fp.Bits(b), fp.Bits(c), fp.Bits(d))
		return fp.FromBits[T](x), fp.FromBits[T](y)
	}
	x, y := soft.Product(f, shortBits(a), shortBits(b), shortBits(c), shortBits(d))
	return fp.FromBits[T](uint64(x)), fp.FromBits[T](uint64(y))
}

// MulAdd returns (a + bi)·(c + di) + (e + fi).
func MulAdd[T fp.Float](a, b, c, d, e, f T) (re, im T) {
	if quick.Compiled[T]() {
		return quick.ProductPlus(a, b, c, d, e, f)
	}
	format := soft.Format(fp.FormatOf[T]())
	if fp.IsF64[T]() {
		x, y := soft.ProductPlus(format, fp.Bits(a), fp.Bits(b), fp.Bits(c), fp.Bits(d), fp.Bits(e), fp.Bits(f))
		return fp.FromBits[T](x), fp.FromBits[T](y)
	}
	x, y := soft.ProductPlus(format, shortBits(a), shortBits(b), shortBits(c), shortBits(d), shortBits(e), shortBits(f))
	return fp.FromBits[T](uint64(x)), fp.FromBits[T](uint64(y))
}

// Norm returns |z|². It is +∞ if either part is infinite, even if the other is a NaN.
func Norm[T fp.Float](re, im T) T {
	if quick.Compiled[T]() {
		return quick.Norm(re, im)
	}
	f := soft.Format(fp.FormatOf[T]())
	switch {
	case eitherIsInf(re, im):
		return fp.Inf[T]()
	case eitherIsNaN(re, im):
		return fp.NaN[T]()
	case fp.IsF64[T]():
		return fp.FromBits[T](soft.SumOfProducts(f, fp.Bits(re), fp.Bits(re), fp.Bits(im), fp.Bits(im)))
	}
	return fp.FromBits[T](uint64(soft.SumOfProducts(f, shortBits(re), shortBits(re), shortBits(im), shortBits(im))))
}

// shortBits returns the encoding of x in a format up to f32.
func shortBits[T fp.Float](x T) uint32 { return uint32(fp.Bits(x)) }
