// Package elementary holds the cores that the real and the complex functions share: argument reductions, and
// kernels that return a head and a tail, so that the caller's last rounding is the only one that matters.
//
// It is kernel code for f32 and f64 alone, and for the finite arguments that each function names; special values are
// the caller's. Bounds are in units of u, the unit roundoff (2^−24 or 2^−53). A result whose relative error is below
// u before its last rounding is within 1 step of the correctly rounded value after it. The bounds hold on a GPU's own
// floats too: with subnormals flushed, products fused or not, sums reassociated, and ÷ and √ off by 2.5 ulp.
//
// The exponential and the logarithm are series in f32, since a GPU's lanes would each read another row of a table. In
// f64, where a series is twice as long and the CPU or soft arithmetic pays for each term, they go by table for the real functions.
package elementary

//go:generate go run ../fit constants.sollya series.sollya tables.sollya
