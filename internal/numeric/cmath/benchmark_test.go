package cmath

import (
	"math/cmplx"
	"testing"

	"github.com/argand/argand/core/fp"
)

// BenchmarkFunctions times each f64 function beside math/cmplx, on parts within 2^±4.
func BenchmarkFunctions(b *testing.B) {
	s := newSampler(fp.F64)
	var args [256]complex128
	for i := range args {
		args[i] = complex(s.Between(-4, 4), s.Between(-4, 4))
	}
	const w = 1.5 - 0.75i
	pow := function{
		name: "Pow",
		f64:  func(re, im float64) (float64, float64) { return Pow(re, im, real(w), imag(w)) },
		peer: func(z complex128) complex128 { return cmplx.Pow(z, w) },
	}
	for _, fn := range append(functions, pow) {
		b.Run(fn.name+"/argand", func(b *testing.B) {
			for i := uint8(0); b.Loop(); i++ {
				fn.f64(real(args[i]), imag(args[i]))
			}
		})
		b.Run(fn.name+"/cmplx", func(b *testing.B) {
			for i := uint8(0); b.Loop(); i++ {
				fn.peer(args[i])
			}
		})
	}
}
