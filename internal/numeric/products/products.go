// Package products holds the correctly rounded products and quotients as kernels on slices. Their routines are printed from
// the stages of package bracket.
package products

import (
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/cmath"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/quick"
	"github.com/argand/argand/internal/numeric/vectors"
)

// Find returns the function with this name in the kernel library, from here or from package vectors, or nil.
func Find(kernel string) *vectors.Function {
	switch kernel {
	case "divide.Exact":
		return &Div
	case "cmath.RealDiv":
		return &RealDiv
	case "cmath.Recip":
		return &Recip
	case "cmath.Mul":
		return &Mul
	case "cmath.MulAdd":
		return &MulAdd
	case "cmath.Norm":
		return &Norm
	}
	return vectors.Find(kernel)
}

type stages = []*lanes.Routine

// The functions.
var (
	Div     = vectors.Function{F32: quick.Quotients64, F64: quick.Quotients128}
	RealDiv = vectors.Function{
		F32: lanes.Kernel{Sizes: [4]int{8, 4, 8}, Routines: stages{&realQuotientF32}, Scalar: realDiv[float32]},
		F64: lanes.Kernel{Sizes: [4]int{16, 8, 16}, Routines: stages{&realQuotientF64, &scaledRealQuotient}, Scalar: realDiv[float64]},
	}
	Recip = vectors.Function{
		F32: lanes.Kernel{Sizes: [4]int{8, 8}, Routines: stages{&reciprocalF32}, Scalar: recip[float32]},
		F64: lanes.Kernel{Sizes: [4]int{16, 16}, Routines: stages{&reciprocalF64, &scaledReciprocal}, Scalar: recip[float64]},
	}
	Mul = vectors.Function{
		F32: lanes.Kernel{Sizes: [4]int{8, 8, 8}, Routines: stages{&untiedProduct64, &productF32, &tiedProductF32}, Scalar: mul[float32]},
		F64: lanes.Kernel{Sizes: [4]int{16, 16, 16}, Routines: stages{&productF64, &tiedProductF64}, Scalar: mul[float64]},
	}
	MulAdd = vectors.Function{
		F32: lanes.Kernel{Sizes: [4]int{8, 8, 8, 8}, Routines: stages{&productPlusF32}, Scalar: mulAdd[float32]},
		F64: lanes.Kernel{Sizes: [4]int{16, 16, 16, 16}, Routines: stages{&productPlusF64}, Scalar: mulAdd[float64]},
	}
	Norm = vectors.Function{
		F32: lanes.Kernel{Sizes: [4]int{4, 8}, Routines: stages{&normF32}, Scalar: norm[float32]},
		F64: lanes.Kernel{Sizes: [4]int{8, 16}, Routines: stages{&normF64}, Scalar: norm[float64]},
	}
)

func view[E any](start unsafe.Pointer, n int) []E { return unsafe.Slice((*E)(start), n) }

func realDiv[T fp.Float](at lanes.Slices, n int) {
	dst, x, y := view[[2]T](at[0], n), view[T](at[1], n), view[[2]T](at[2], n)
	for i := range n {
		dst[i][0], dst[i][1] = cmath.RealDiv(x[i], y[i][0], y[i][1])
	}
}

func recip[T fp.Float](at lanes.Slices, n int) {
	dst, x := view[[2]T](at[0], n), view[[2]T](at[1], n)
	for i := range n {
		dst[i][0], dst[i][1] = cmath.Recip(x[i][0], x[i][1])
	}
}

func mul[T fp.Float](at lanes.Slices, n int) {
	dst, x, y := view[[2]T](at[0], n), view[[2]T](at[1], n), view[[2]T](at[2], n)
	for i := range n {
		dst[i][0], dst[i][1] = quick.Product(x[i][0], x[i][1], y[i][0], y[i][1])
	}
}

func mulAdd[T fp.Float](at lanes.Slices, n int) {
	dst, x, y, z := view[[2]T](at[0], n), view[[2]T](at[1], n), view[[2]T](at[2], n), view[[2]T](at[3], n)
	for i := range n {
		dst[i][0], dst[i][1] = quick.ProductPlus(x[i][0], x[i][1], y[i][0], y[i][1], z[i][0], z[i][1])
	}
}

func norm[T fp.Float](at lanes.Slices, n int) {
	dst, x := view[T](at[0], n), view[[2]T](at[1], n)
	for i := range n {
		dst[i] = quick.Norm(x[i][0], x[i][1])
	}
}
