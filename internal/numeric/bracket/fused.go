//argand:kernel

//go:build amd64 || arm64 || loong64 || ppc64 || ppc64le || riscv64 || s390x

package bracket

import "github.com/argand/argand/core/fp"

// productExcess takes the rounded product of x and y.
func productExcess[T fp.Float](product, x, y T) T { return fp.FMA(-x, y, product) }

// remainder returns q·divisor − dividend, rounded once, where q is their quotient to within a few steps.
func remainder(q, divisor, dividend float64) float64 { return fp.FMA(q, divisor, -dividend) }
