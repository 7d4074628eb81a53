package quick

import (
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
)

// A moderate value is zero, or at least 2^−reach and below 2^reach in size.
const reach = 200

// Quotient128 is divide.Exact for the parts of complex128 values.
func Quotient128(a, b, c, d float64) (re, im float64) {
	var decided bool
	if moderate(a) && moderate(b) && moderate(c) && moderate(d) {
		re, im, decided = bracket128(a, b, c, d)
	} else {
		re, im, decided = bracketRescaled(a, b, c, d)
	}
	if decided {
		return re, im
	}
	x, y := soft.Quotient(soft.Format(fp.F64), math.Float64bits(a), math.Float64bits(b), math.Float64bits(c), math.Float64bits(d))
	return math.Float64frombits(x), math.Float64frombits(y)
}

func moderate(x float64) bool {
	size := math.Float64bits(x) << 1
	return size-(1023-reach)<<53 < 2*reach<<53 || size == 0
}

// bracket128 takes moderate operands. For each part N/D it corrects an estimate q by the residual: N/D = q − R/D, where
// R = qD − N. With u = 2^−53, and h the head of N:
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
func bracket128(a, b, c, d float64) (re, im float64, decided bool) {
	const margin = 0x1p-40
	cc, dd := float64(c*c), float64(d*d)
	norm := cc + dd
	normExcess := sumExcess(norm, cc, dd) + (productExcess(cc, c, c) + productExcess(dd, d, d))
	reciprocal := 1 / norm
	less, more := reciprocal*(1-margin), reciprocal*(1+margin)

	x, xExcess := sumOfProducts(a, c, b, d)
	y, yExcess := sumOfProducts(b, c, -a, d)
	re, im = float64(x*reciprocal), float64(y*reciprocal)
	reResidual := remainder(re, norm, x) + xExcess - re*normExcess
	imResidual := remainder(im, norm, y) + yExcess - im*normExcess
	q := bounds[float64]{re - reResidual*less, im - imResidual*less, re - reResidual*more, im - imResidual*more}
	if q.agree() {
		return q.re, q.im, true
	}
	return q.settleTies(a, b, c, d)
}

// bracketRescaled brings each operand's larger part near 1. That serves if the smaller is then moderate, and no part of
// the quotient is subnormal, which would be rounded twice.
func bracketRescaled(a, b, c, d float64) (re, im float64, decided bool) {
	dividendExponent, dividendFits := commonExponent(a, b)
	divisorExponent, divisorFits := commonExponent(c, d)
	if !dividendFits || !divisorFits {
		return 0, 0, false
	}
	re, im, decided = bracket128(fp.Scale(a, -dividendExponent), fp.Scale(b, -dividendExponent),
		fp.Scale(c, -divisorExponent), fp.Scale(d, -divisorExponent))
	shift := dividendExponent - divisorExponent
	staysNormal := func(x float64) bool { return x == 0 || fp.Exponent(x)+shift >= -1022 }
	return fp.Scale(re, shift), fp.Scale(im, shift), decided && staysNormal(re) && staysNormal(im)
}

// commonExponent returns the larger part's exponent, and whether taking it out leaves both parts moderate.
func commonExponent(re, im float64) (exponent int32, fits bool) {
	x, y := fp.Exponent(re), fp.Exponent(im)
	exponent = max(x, y, -1074)
	return exponent, exponent <= 1023 && (re == 0 || im == 0 || min(x, y) >= exponent-reach)
}
