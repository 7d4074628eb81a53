//argand:kernel

//go:build ignore

package bracket

import "github.com/argand/argand/core/fp"

// These are the functions of either.go as the printers see them. The Go compiler does not.

func plusProduct(z, x, y float64) float64 { return fp.FMA(x, y, z) }

func lessProduct(z, x, y float64) float64 { return fp.FMA(-x, y, z) }
