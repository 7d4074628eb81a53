// Package vectors holds the operators and the elementary functions as kernels on slices. All but this file is generated
// from their source. The correctly rounded products and quotients are in package products.
package vectors

import "github.com/argand/argand/internal/numeric/lanes"

// A Function is one of the catalogue's, in both formats. Each is a variable of its own, so that a program links only
// those that it uses.
type Function struct{ F32, F64 lanes.Kernel }
