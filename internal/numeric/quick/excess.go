package quick

import (
	"math"
	"runtime"
)

// An excess is what a rounded result has over the true one. It is kept with that sign because an exact result then has
// the excess +0, and x − (+0) is x even for a negative zero.

// Elsewhere, above all in WebAssembly, math.FMA is integer code and far slower than splitting.
const hasFMA = runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64" || runtime.GOARCH == "loong64" ||
	runtime.GOARCH == "ppc64" || runtime.GOARCH == "ppc64le" || runtime.GOARCH == "riscv64" || runtime.GOARCH == "s390x"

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
func sumExcess(sum, x, y float64) float64 {
	yShare := sum - x
	return ((sum - yShare) - x) + (yShare - y)
}

// productExcess takes the rounded product of x and y.
func productExcess(product, x, y float64) float64 {
	if hasFMA {
		return math.FMA(-x, y, product)
	}
	return productExcessBySplitting(product, x, y)
}

// remainder returns q·divisor − dividend, rounded once, where q is their quotient to within a few steps.
func remainder(q, divisor, dividend float64) float64 {
	if hasFMA {
		return math.FMA(q, divisor, -dividend)
	}
	product := float64(q * divisor)
	return (product - dividend) - productExcessBySplitting(product, q, divisor)
}

// productExcessBySplitting is Dekker's product. Each step is exact, so fusing changes nothing.
func productExcessBySplitting(product, x, y float64) float64 {
	xHigh, xLow := split(x)
	yHigh, yLow := split(y)
	return product - xHigh*yHigh - xHigh*yLow - xLow*yHigh - xLow*yLow
}

// split cuts x into two halves of 26 bits, by Veltkamp's method.
func split(x float64) (high, low float64) {
	spread := float64(x * (1<<27 + 1))
	high = spread - (spread - x)
	return high, x - high
}
