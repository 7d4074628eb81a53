// Package bracket is the correctly rounded quotient and product on the CPU's own floats. It is in the kernel language so
// that it can be printed as C, and as the vector code of packages quick and products. No shader runs it.
//
// Each part is computed twice, once a little too small and once a little too large. Rounding is monotonic, so where
// both round to the same value, the true part does too. What that leaves undecided goes to a later stage, which costs
// more and decides more, and at last to the integer code of package soft. Every stage thus gives the same bits.
//
//	                       first stage           second                       third
//	complex64 quotient     finite operands       exact ties
//	complex128 quotient    parts within 2^±200   ties over short divisors     finite operands of any size
//	complex64 product      parts of many bits    exact parts, such as zeros   the rest, but for near ties
//	complex128 product     parts above 2^−900    zeros and exact ties
//
// A stage hands over to the next through a function whose name ends in Rare, which is where vector code stops. Scalar
// code branches for less, so it takes the first two stages of some operations as one.
package bracket
