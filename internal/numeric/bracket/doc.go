// Package bracket is the correctly rounded quotient and product on the CPU's own floats. It is in the kernel language so
// that package quick can have it printed as vector code. No shader runs it.
//
// Each part is computed twice, once a little too small and once a little too large. Rounding is monotonic, so where
// both round to the same value, the true part does too. What that leaves undecided goes to a later stage, which costs
// more and decides more, and at last to the integer code of package soft. Every stage thus gives the same bits.
//
//	                  first stage             second                      third
//	Quotient64        any finite operands     exact ties
//	Quotient128       parts within 2^±200     ties over short divisors    any finite operands
//	Product64         nearly all finite ones  sums that look like ties
//	Product128        parts above 2^−500      zeros and exact ties
//
// A stage hands over to the next through a function whose name ends in Rare, which is where vector code stops.
package bracket
