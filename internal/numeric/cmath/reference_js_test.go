package cmath

import (
	"math/cmplx"
	"testing"

	"github.com/argand/argand/core/fp"
)

// WebAssembly cannot load MPC. There the f64 functions, which the native tests hold to MPC, are the reference.

func reference(_ testing.TB, fn function, f fp.Format, z complex128) complex128 {
	return roundTo(f, fn.at(fp.F64, z))
}

func powReference(_ testing.TB, f fp.Format, z, w complex128) (complex128, func(complex128) float64) {
	want := powAt(fp.F64, z, w)
	return roundTo(f, want), func(got complex128) float64 { return cmplx.Abs(got - want) }
}
