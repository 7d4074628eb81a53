// Package quick is the correctly rounded quotient and product on the CPU's own floats.
//
// Each part is computed twice, once a little too small and once a little too large. Rounding is monotonic, so where
// both round to the same value, the true part does too. The rare result that this leaves undecided, unless it is
// plainly a tie, goes to the integer code of package soft. Every path thus gives the same bits, whether or not the
// compiler fuses.
package quick
