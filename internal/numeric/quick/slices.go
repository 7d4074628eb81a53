// Package quick leads compiled Go past the integer code of the correctly rounded quotient and product, to package bracket.
// It also has the quotient on slices, which package divide needs; package products has the rest.
package quick

import (
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
)

// Quotients64 and Quotients128 are divide.Exact on slices.
var (
	Quotients64  = lanes.Kernel{Sizes: [4]int{8, 8, 8}, Routines: []*lanes.Routine{&quotient64, &tiedQuotient64}, Scalar: quotients[float32]}
	Quotients128 = lanes.Kernel{Sizes: [4]int{16, 16, 16}, Routines: []*lanes.Routine{&untiedQuotient128, &quotient128, &scaledQuotient128}, Scalar: quotients[float64]}
)

func quotients[T fp.Float](at lanes.Slices, n int) {
	dst, x, y := unsafe.Slice((*[2]T)(at[0]), n), unsafe.Slice((*[2]T)(at[1]), n), unsafe.Slice((*[2]T)(at[2]), n)
	for i := range n {
		dst[i][0], dst[i][1] = Quotient(x[i][0], x[i][1], y[i][0], y[i][1])
	}
}
