// Package quick is the correctly rounded quotient and product on the CPU's own floats.
//
// Each part is computed twice, once a little too small and once a little too large. Rounding is monotonic, so where
// both round to the same value, the true part does too. The rare result that this leaves undecided, unless it is
// plainly a tie, goes to the integer code of package soft. Every path thus gives the same bits, whether or not the
// compiler fuses.
//
// # complex64
//
// The numerators and the norm are formed in float64, where the products are exact, and the two bounds are the quotient
// times 1 ± 2^−50; bracket64 has the proof. The vector code takes any finite operands but a zero divisor. It settles an
// exact tie where the numerator and the norm are exact in float64.
//
// # complex128
//
// Each numerator and the norm are a head and a correction, good to 2^−102 however much the products cancel. The two
// bounds are an estimate, less its residual over the norm times 1 ± 2^−40; bracket128 has the proof. The vector code
// takes parts that are zero or within 2^±200. It settles an exact tie where the divisor's parts fit 13 bits on one scale,
// and the dividend's are zero or within 2^19 of each other. The scalar code also takes operands of any size whose parts
// are within 2^200 of each other, unless the quotient is subnormal.
//
// In both types, the scalar code settles other exact ties over a divisor with few bits; settleTie has the proof.
package quick
