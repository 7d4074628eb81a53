// Package precise holds the real functions of C's math library, and a few more, each with an error bound.
//
// Where IEEE 754 defines one result (Sqrt, Fma, Fmod, Remainder, the roundings, scaling), that is the result. Every
// elementary function is within 1 step of the correctly rounded value, over its whole domain: huge arguments of Sin,
// and subnormal arguments and results, included. The error and gamma functions, from Erf to Tgamma, are within 2 steps.
// Special values and signs of zero follow C's Annex F.
//
// Argand's shaders, its C and the vector code of package vec are printed from this source. In float64 it gives the same
// bits on every processor and GPU. In float32 it runs on a GPU's own floats, and keeps its bounds where those flush
// subnormals, fuse or reassociate operations, or divide with an error of 2.5 ulp. In formats narrower than float32, a
// function that is not correctly rounded is computed in float32 and rounded again.
//
// Error budgets are given in units of u, the unit roundoff (2^−24 or 2^−53), as the relative error before the last
// rounding. Anything below u leaves the result within 1 step, and anything below 2u within 2.
package precise

//go:generate go run ../../internal/numeric/fit elementary.sollya erf.sollya erfinv.sollya gamma.sollya
