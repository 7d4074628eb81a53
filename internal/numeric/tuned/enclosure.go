//argand:kernel

package tuned

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// Here u = 2^−24, and a bound leaves out factors of 1 + O(u), which the doubt's slack covers. Every factor is zero or
// has such a size that its products are multiples of 2^−126, so no product, error term or sum of them is subnormal.

// doubt is 256u², where divide's error is at most 176u².
const doubt = 0x1p-40

// sumOfProducts returns N = xy + vw, however much that cancels, as a head and three exact terms that total at most
// 3u·|head|, added up in the tail. So the head is zero only if N is.
//
// Let p be the larger rounded product, U its ulp, and q the other. Both tails are at most U/2, and p's is a multiple of
// g = 2^−24·U, since a product has 48 bits. A fast sum of x and y is exact if x is a multiple of y's ulp, as
// it is if |x| ≥ |y|. So each of these is:
//
//   - p + q, as |p| ≥ |q|. Their sum s is a multiple of U/2: either |q| ≥ |p|/2 and both are, or |s| ≥ |p|/2.
//   - s + p's tail, as s is zero or at least U/2. Their sum t is a multiple of g.
//   - t + q's tail, whose ulp is at most g.
//
// If the first loses anything then |s| ≥ |p|/2, the tails hardly move it, and each of the three loses at most u·|head|.
// Otherwise, the second loses something only if |t| ≥ 2^24·g = U. Then |head| ≥ |t|/2, so that loss is at most 2u·|head|.
func sumOfProducts(x, y, v, w float32) pair.Pair[float32] {
	p, pTail := fp.TwoProduct(x, y)
	q, qTail := fp.TwoProduct(v, w)
	if fp.Abs(p) < fp.Abs(q) {
		p, pTail, q, qTail = q, qTail, p, pTail
	}
	s := pair.FastSumOfKept(p, q)
	t := pair.FastSumOfKept(s.Head, fp.Keep(pTail))
	sum := pair.FastSumOfKept(t.Head, fp.Keep(qTail))
	return pair.Pair[float32]{Head: sum.Head, Tail: s.Tail + t.Tail + sum.Tail}
}

// A divisor is D = c² + d², as a head and three exact terms that total at most 2u·head, added up in the tail.
type divisor struct {
	head, tail float32
	reciprocal float32 // of the head, within 2.5 ulp, which is 5u: so within 7u of 1/D
}

func newDivisor(c, d float32) divisor {
	p, q := pair.Product(c, c), pair.Product(d, d)
	// Squares are ordered as their encodings are.
	sum := pair.FastSumOfKept(value(max(encoding(p.Head), encoding(q.Head))), value(min(encoding(p.Head), encoding(q.Head))))
	return divisor{sum.Head, sum.Tail + p.Tail + q.Tail, fp.Keep(1 / sum.Head)}
}

// An enclosure holds a number strictly between head + inner and head + outer, of which the first is nearer to zero.
type enclosure struct{ head, inner, outer float32 }

// divide encloses q = N/D, if the heads of N and of the result are at least 2^−75.
//
// The head is within 6u of the ratio of the heads. The residual N − head·D is then a sum of seven terms: the heads'
// remainder, at most 6u·|N|; the three in N's tail, 3u·|N|; and head times the three in D's, 2u·|N|. So it is at most
// 11u·|N|, and the correction at most 11u·|q|. In units of u²·|q|, the errors of an end of the enclosure are:
//
//	7 × 11   the residual, where each term is rounded once and they are added in any order
//	8 × 11   the reciprocal, and the product with it
//	1 × 11   adding the doubt
//
// That is 176 of the doubt's 256. The heads' product is a multiple of 2^−124, so the remainder does not underflow. A
// dozen other operations can, each by less than 2^−126, which is 1/8 of a unit.
func (by divisor) divide(numerator pair.Pair[float32]) enclosure {
	head := fp.Keep(numerator.Head * by.reciprocal)
	residual := fp.MulAdd(-head, by.tail, pair.Remainder(numerator.Head, head, by.head)+numerator.Tail)
	correction := float32(residual * by.reciprocal)
	return enclosure{head, fp.Keep(fp.MulAdd(head, -doubt, correction)), fp.Keep(fp.MulAdd(head, doubt, correction))}
}

// rounded returns the enclosed number to 24 bits, if both ends agree on that: rounding is monotonic.
func (e enclosure) rounded() (x float32, agreed bool) {
	x = fp.Keep(e.head + e.inner)
	return x, x == fp.Keep(e.head+e.outer)
}
