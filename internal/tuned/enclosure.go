//argand:kernel

package tuned

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/pair"
)

// Here u = 2^−24, and a bound leaves out factors of 1 + O(u), which the doubt's slack covers. Every factor is zero or
// has such a size that its products are multiples of 2^−126, so no product, error term or sum of them is subnormal.

// doubt is 256u², where divide's error is at most 176u².
const doubt = 0x1p-40

// fastSum returns x + y exactly, provided that x is a multiple of y's ulp, as it is if |x| ≥ |y|. It is pair.FastSum
// without the barriers on the operands, which have passed one already.
func fastSum(x, y float32) (sum, lost float32) {
	sum = fp.Keep(x + y)
	return sum, fp.Keep(y - fp.Keep(sum-x))
}

// sumOfProducts returns N = xy + vw, however much that cancels, as a head and three exact terms that total at most
// 3u·|head|, added up in the tail. So the head is zero only if N is.
//
// Let p be the larger rounded product, U its ulp, and q the other. Both tails are at most U/2, and p's is a multiple of
// g = 2^−24·U, since a product has 48 bits. Each fastSum is exact:
//
//   - p + q, as |p| ≥ |q|. Their sum s is a multiple of U/2: either |q| ≥ |p|/2 and both are, or |s| ≥ |p|/2.
//   - s + p's tail, as s is zero or at least U/2. Their sum t is a multiple of g.
//   - t + q's tail, whose ulp is at most g.
//
// If the first loses anything then |s| ≥ |p|/2, the tails hardly move it, and each of the three loses at most u·|head|.
// Otherwise, the second loses something only if |t| ≥ 2^24·g = U. Then |head| ≥ |t|/2, so that loss is at most 2u·|head|.
func sumOfProducts(x, y, v, w float32) pair.Pair[float32] {
	p, pTail := product(x, y)
	q, qTail := product(v, w)
	if encoding(p)<<1 < encoding(q)<<1 {
		p, pTail, q, qTail = q, qTail, p, pTail
	}
	s, first := fastSum(p, q)
	t, second := fastSum(s, fp.Keep(pTail))
	head, third := fastSum(t, fp.Keep(qTail))
	return pair.Pair[float32]{Head: head, Tail: first + second + third}
}

// A divisor is D = c² + d², as a head and three exact terms that total at most 2u·head, added up in the tail.
type divisor struct {
	head, tail float32
	reciprocal float32 // of the head, within 2.5 ulp, which is 5u: so within 7u of 1/D
}

func newDivisor(c, d float32) divisor {
	p, pTail := product(c, c)
	q, qTail := product(d, d)
	// Squares are ordered as their encodings are.
	head, lost := fastSum(value(max(encoding(p), encoding(q))), value(min(encoding(p), encoding(q))))
	return divisor{head, lost + fp.Keep(pTail) + fp.Keep(qTail), fp.Keep(1 / head)}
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
	residual := fp.MulAdd(head, 0-by.tail, remainder(numerator.Head, by.head, head)+numerator.Tail)
	correction := float32(residual * by.reciprocal)
	return enclosure{head, fp.Keep(fp.MulAdd(head, -doubt, correction)), fp.Keep(fp.MulAdd(head, doubt, correction))}
}

// rounded returns the enclosed number to 24 bits, if both ends agree on that: rounding is monotonic.
func (e enclosure) rounded() (x float32, agreed bool) {
	x = fp.Keep(e.head + e.inner)
	return x, x == fp.Keep(e.head+e.outer)
}

// product is fp.TwoProduct. It negates by 0 − x, which a GPU folds into the fma, where −x would be integer code.
func product(x, y float32) (head, tail float32) {
	if mulAddIsFused() {
		head = fp.Keep(x * y)
		return head, fp.MulAdd(x, y, 0-head)
	}
	return fp.TwoProduct(x, y)
}

// remainder returns n − q·d, rounded once, where q is within a few ulps of n/d.
func remainder(n, d, q float32) float32 {
	if mulAddIsFused() {
		return fp.Keep(fp.MulAdd(q, 0-d, n))
	}
	back, tail := fp.TwoProduct(q, d)
	return fp.Keep(fp.Keep(n-back) - tail)
}

// mulAddIsFused is a constant for each arithmetic: the last bit of this square survives only in a fused operation.
func mulAddIsFused() bool { return fp.MulAdd[float32](1+0x1p-12, 1+0x1p-12, -1-0x1p-11) != 0 }
