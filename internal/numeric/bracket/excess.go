//argand:kernel

package bracket

import "github.com/argand/argand/core/fp"

// An excess is what a rounded result has over the true one. It is kept with that sign because an exact result then has
// the excess +0, and x − (+0) is x even for a negative zero.

// sumOfProducts returns ac + bd as head − excess, for moderate operands. However much the products cancel, with
// u = 2^−53, the excess is below 5u·|head|, and its two roundings, the only errors, are below 10u²·|head|.
//
// The last two sums use Dekker's short form of the excess, which is exact if the first term is the larger or the sum is
// exact. For the first of them, a sum of p and q that is below p's excess is a multiple of half a step of p, so zero.
// For the second, let s be the step of q, and g = 2^−53·s.
//   - If |partial| ≥ ¾s, it is at least 1½ times q's excess, so |head| is about a third of it or more. The first sum
//     rounds only where nothing cancels. That bounds the three excesses.
//   - If not, p + q is exact, and |ac| and |bd| are above (2^53 − 1)²·g/2, which makes both multiples of g. So partial,
//     being below 2^53·g, is exact, and if it is smaller than q's excess, head is exact too.
func sumOfProducts(a, c, b, d float64) (head, excess float64) {
	p, q := float64(a*c), float64(b*d)
	pExcess, qExcess := productExcess(p, a, c), productExcess(q, b, d)
	sum := p + q
	partial := sum - pExcess
	head = partial - qExcess
	return head, sumExcess(sum, p, q) + ((partial - sum) + pExcess) + ((head - partial) + qExcess)
}

// sumExcess takes the rounded sum of x and y. It is Knuth's two-sum.
func sumExcess[T fp.Float](sum, x, y T) T {
	yShare := sum - x
	return ((sum - yShare) - x) + (yShare - y)
}

// isExactSum takes the rounded sum of x and y. Taking the larger term from it is exact, so that gives the other only if
// the sum was not rounded. It is false of a sum that is not finite.
func isExactSum[T fp.Float](sum, x, y T) bool { return sum-x == y && sum-y == x }
