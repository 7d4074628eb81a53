//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// What Tgamma and Lgamma share: the recurrence Γ(x + 1) = x·Γ(x) around 1/Γ(1 + r), and Stirling's formula.

// poleLimit is a size below which Γ(x) is 1/x.
const poleLimit = 0x1p-60

// longestRecurrence is the most factors that the recurrence takes.
const longestRecurrence = 21

// recurrenceLimit returns the size of x up to which the recurrence is used. Past it no negative float comes so near a
// pole that |Γ| is anywhere near 1.
func recurrenceLimit[T fp.Float]() T { return elementary.ByWidth[T](12, longestRecurrence-1) }

// gammaQuotient returns Γ(x) as above/below, for an x within the recurrence's limit that is not a pole.
//
// With r the distance of x from the nearest integer, Γ(x) is Γ(1 + r) times or over a product of factors r + j. Each
// is exact, being no larger than x and a multiple of its last place, so the error is that of reciprocalGamma.
func gammaQuotient[T fp.Float](x T, pairedTerms int32) (above, below pair.Pair[T]) {
	n := fp.RoundToEven(x)
	r := fp.Keep(x - n)
	above, below = pair.Of(T(1)), reciprocalGamma(r, pairedTerms)
	product, factor, count := above, r+1, int32(n)-1
	if n < 1 {
		product, factor, count = below, x, -count
	}
	for i := range int32(longestRecurrence) {
		if i == count {
			break
		}
		factor = fp.Keep(factor)
		product = product.MulFloat(factor)
		factor++
	}
	if n < 1 {
		return above, product
	}
	return product, below
}

// reciprocalGamma returns 1/Γ(1 + r), for |r| ≤ ½, by Horner's rule, of which the last steps are taken in two parts.
// With 3 of them the error is below 0.15u, and with all 8 it is 2^−16·u, and falls as r⁸ to a few u².
func reciprocalGamma[T fp.Float](r T, pairedTerms int32) pair.Pair[T] {
	sum := pair.Of(reciprocalGammaSeries(r))
	for i := int32(len(reciprocalGammaTerms64)) - 1; i >= 0; i-- {
		term := reciprocalGammaTerm[T](i)
		if i >= pairedTerms {
			sum.Head = fp.MulAdd(sum.Head, r, term.Head)
			continue
		}
		product := sum.MulFloat(r)
		sum = pair.Sum(term.Head, product.Head)
		sum.Tail += term.Tail + product.Tail
	}
	return sum.Normalized()
}

func reciprocalGammaTerm[T fp.Float](i int32) pair.Pair[T] {
	if fp.IsF64[T]() {
		return pair.Pair[T]{Head: T(reciprocalGammaTerms64[i][0]), Tail: T(reciprocalGammaTerms64[i][1])}
	}
	return pair.Pair[T]{Head: T(reciprocalGammaTerms32[i][0]), Tail: T(reciprocalGammaTerms32[i][1])}
}

// stirling returns ln Γ(x) = (x − ½)·(ln x − 1) + (ln 2π − 1)/2 + P(1/x²)/x, for x ≥ 3 and its logarithm. The tail
// holds the last term, which alone is rounded, by an absolute 0.7u/x with a loose division. The logarithm's error
// counts x times.
func stirling[T fp.Float](x T, log pair.Pair[T]) pair.Pair[T] {
	product := pair.FastSum(x, -0.5).Mul(pair.Pair[T]{Head: fp.Keep(fp.Keep(log.Head) - 1), Tail: log.Tail})
	constant, t := stirlingConstant[T](), 1/x
	sum := pair.Sum(product.Head, constant.Head)
	sum.Tail = fp.MulAdd(t, stirlingSeries(T(t*t)), sum.Tail+(product.Tail+constant.Tail))
	return sum
}
