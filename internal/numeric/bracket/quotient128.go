//argand:kernel

package bracket

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/word"
)

// Quotient128 is divide.Exact for the parts of complex128 values.
func Quotient128(a, b, c, d float64) (re, im float64) { return quotient128(a, b, c, d, true) }

// UntiedQuotient128 gives the same, but leaves every tie to integer code. Its vector code is shorter.
func UntiedQuotient128(a, b, c, d float64) (re, im float64) { return quotient128(a, b, c, d, false) }

func quotient128(a, b, c, d float64, settlesTies bool) (re, im float64) {
	by := divisorOf(c, d)
	if !(plusProduct(plusProduct(by.norm, a, a), b, b) < pastModerate*pastModerate) || isTiny(a) || isTiny(b) || isTiny(c) || isTiny(d) {
		return scaledQuotient128Rare(a, b, c, d)
	}
	x, xExcess := sumOfProducts(a, c, b, d)
	y, yExcess := sumOfProducts(b, c, -a, d)
	re, reOther, im, imOther := bracket128(x, xExcess, y, yExcess, by)
	if re == reOther && im == imOther {
		return re, im
	}
	if settlesTies && onlyTiesAreClose(a, b, c, d) {
		return even(re, reOther), even(im, imOther)
	}
	return integerQuotient128Rare(a, b, c, d)
}

// A moderate value is zero, or at least 2^−reach and below 2^reach in size.
const reach, pastModerate = 200, 0x1p200

// isTiny reports whether x is too small to be moderate. Adding 2^63 − 1 makes zero the greatest int64, and keeps the order
// of the other sizes.
func isTiny(x float64) bool {
	const sizeBits = 1<<63 - 1
	return int64(fp.Bits(x)&sizeBits+sizeBits) < (bias-reach)<<52-1-1<<63
}

// bracket128 takes the two numerators of moderate operands from sumOfProducts, and returns the bounds of each part N/D. It
// corrects an estimate q by the residual: N/D = q − R/D, where R = qD − N. With u = 2^−53, and h the head of N:
//
// Range. A product is a multiple of 2^−504 and below 2^400, so every excess is exact, and q is zero or within 2^±906.
// Only q times the norm's excess, and a correction of the second case below, can underflow, and neither loses anything
// that matters. A zero divisor makes both parts NaN, which equals nothing.
//
// The residual. q·head(D) − h is about 2u|h| at most, as is q times the norm's excess, and the numerator's excess is
// below 5u|h|. So each of the four roundings in r is below 10u²|h|. The excesses themselves err by 4u²|h| and 10u²|h|.
// In all, |r − R| < 64u²|h| = 2^−100·|h|.
//
// The test. But for the margin, each correction is r/D to within 6u.
//   - If |r| ≥ 2^−58·|h|, then r is R to within 2^−42, and the margin of 2^−40 puts R/D between the two corrections.
//   - If not, R/D and both corrections are below 2^−57·|q|, too little to move q to a neighbour: all three round to q.
//
// Zeros. If N is zero, then h and q are the zero that Exact wants, and r is +0, whose subtraction keeps either sign.
func bracket128(x, xExcess, y, yExcess float64, by divisor) (re, reOther, im, imOther float64) {
	norm, normExcess, reciprocal := by.norm, by.excess, by.reciprocal
	less, more := reciprocal*(1-margin128), reciprocal*(1+margin128)
	re, im = float64(x*reciprocal), float64(y*reciprocal)
	reResidual := remainder(re, norm, x) + lessProduct(xExcess, re, normExcess)
	imResidual := remainder(im, norm, y) + lessProduct(yExcess, im, normExcess)
	return lessProduct(re, reResidual, less), lessProduct(re, reResidual, more), lessProduct(im, imResidual, less), lessProduct(im, imResidual, more)
}

// A divisor is D, as norm − excess. It is formed first, so that the division is over when it is needed.
type divisor struct{ norm, excess, reciprocal float64 }

func divisorOf(c, d float64) divisor {
	cc, dd := float64(c*c), float64(d*d)
	norm := cc + dd
	reciprocal := 1 / norm
	return divisor{norm, sumExcess(norm, cc, dd) + (productExcess(cc, c, c) + productExcess(dd, d, d)), reciprocal}
}

const margin128 = 0x1p-40

const bias, exponentField = 1023, 0x7ff << 52

// onlyTiesAreClose reports whether a part whose bounds differ must be an exact tie. That is so if the divisor's parts fit
// 13 bits on one scale, and the dividend's are zero or within 2^19 of each other.
//
// Bounds that differ are neighbours. Let m be their midpoint, and h half the step between them. Before they were rounded
// they held both m and the part, and were about 2^−39 of a correction apart, which is below 20h. So N − mD is below
// 2^−34·hD. Let 2^e be the leading bit of the dividend's larger part, and 2^E that of the divisor's: then D < 2^(2E+3), and
// |N − mD| < h·2^(2E−31). But c and d are multiples of 2^(E−12), so mD is a multiple of h·2^(2E−24). And N is a multiple of
// 2^(e−19−52)·2^(E−12), which is at least h·2^(2E−31), since the part is below 2^(e−E+2). So N − mD is zero.
func onlyTiesAreClose(a, b, c, d float64) bool {
	a, b, c, d = fp.Abs(a), fp.Abs(b), fp.Abs(c), fp.Abs(d)
	leading := larger(c, d)
	// The last place of this is 2^(E−12).
	anchor := float64(fp.FromBits[float64](fp.Bits(leading)&exponentField) * 0x1.8p40)
	return leading > 0 && (c+anchor)-anchor == c && (d+anchor)-anchor == d &&
		(larger(a, b) <= smaller(a, b)*0x1p19 || smaller(a, b) == 0)
}

func larger(x, y float64) float64 {
	if x > y {
		return x
	}
	return y
}

func smaller(x, y float64) float64 {
	if x < y {
		return x
	}
	return y
}

// even returns the even one of two neighbours, or the value of two that are equal.
func even(one, other float64) float64 {
	x := fp.Bits(one)
	isOdd := fp.SignBit(fp.FromBits[float64](x << 63)) // the form that is one vector instruction
	return fp.FromBits[float64](word.Select(x, fp.Bits(other), isOdd))
}
