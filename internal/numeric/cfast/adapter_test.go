package cfast_test

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/gputest"
)

// WGSL allows sin and cos an absolute error of 2^−11, and promises nothing of them beyond π. That error, over a
// distance of 0.1 from a pole, sets the tolerance.
func TestOnTheAdapter(t *testing.T) {
	device := gputest.Open(t)
	args := slices.DeleteFunc(points(), func(z complex64) bool { return cmplx.Abs(complex128(z)) > math.Pi })
	in, out := make([][]uint64, 2), [][]uint64{make([]uint64, len(args)), make([]uint64, len(args))}
	for _, z := range args {
		in[0], in[1] = append(in[0], fp.Bits(real(z))), append(in[1], fp.Bits(imag(z)))
	}
	target := kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true}}
	for _, fn := range functions {
		if err := gputest.Run(t.Context(), device, library.Builtin(), "cfast."+fn.name, target, in, out); err != nil {
			t.Fatal(err)
		}
		for i, z := range args {
			got, want := complex(fp.FromBits[float32](out[0][i]), fp.FromBits[float32](out[1][i])), fn.reference(offTheCut(z))
			if !(errorOf(got, want) < 1e-2) {
				t.Fatalf("%s%v = %v, want %v", fn.name, z, got, want)
			}
		}
	}
}
