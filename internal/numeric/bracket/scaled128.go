//argand:kernel

package bracket

import "github.com/argand/argand/core/fp"

func scaledQuotient128Rare(a, b, c, d float64) (re, im float64) { return ScaledQuotient128(a, b, c, d) }

// ScaledQuotient128 takes parts of any size. Each of the three sums, ac + bd, bc − ad and c² + d², is given a scale of its
// own, on which its larger term is from 1 to 4 and its operands are moderate.
//
// A term that is more than 2^150 below the other is raised to that. This moves the sum by less than 2^−148 of itself, which
// the bound on the residual in bracket128 has room for, and such a term cannot be in a tie that is settled here.
func ScaledQuotient128(zRe, zIm, wRe, wIm float64) (re, im float64) {
	a, b, c, d := scaledOf(zRe), scaledOf(zIm), scaledOf(wRe), scaledOf(wIm)
	aShare, bShare, _ := onOneScale(a, b)
	cShare, dShare, divisorScale := onOneScale(c, d)
	by := divisorOf(cShare, dShare)
	settlesTies := onlyTiesAreClose(aShare, bShare, cShare, dShare)
	x, xExcess, xScale := scaledSumOfProducts(a, c, b, d)
	y, yExcess, yScale := scaledSumOfProducts(b, c, scaled{-a.fraction, a.exponent}, d)
	re, reOther, im, imOther := bracket128(x, xExcess, y, yExcess, by)
	isDecided := re == reOther && im == imOther || settlesTies
	re, reIsDecided := rescaled(even(re, reOther), xScale-divisorScale-divisorScale)
	im, imIsDecided := rescaled(even(im, imOther), yScale-divisorScale-divisorScale)
	if isDecided && reIsDecided && imIsDecided && fp.IsFinite(zRe) && fp.IsFinite(zIm) && fp.IsFinite(wRe) && fp.IsFinite(wIm) {
		return re, im
	}
	return integerQuotient128Rare(zRe, zIm, wRe, wIm)
}

// A scaled is fraction·2^exponent, where the fraction is zero or from 1 to 2 in size.
type scaled struct {
	fraction float64
	exponent int64
}

const (
	// zeroExponent puts a product that is zero below every other.
	zeroExponent = -1 << 13
	widestGap    = 150
)

func scaledOf(x float64) scaled {
	offset := int64(bias)
	if fp.Abs(x) < 0x1p-1022 {
		x, offset = float64(x*0x1p64), bias+64
	}
	if x == 0 {
		return scaled{x, zeroExponent}
	}
	encoding := fp.Bits(x)
	return scaled{fp.FromBits[float64](encoding&^exponentField | bias<<52), int64(encoding&exponentField>>52) - offset}
}

// powerOfTwo takes the exponent of a normal value.
func powerOfTwo(n int64) float64 { return fp.FromBits[float64](uint64(n+bias) << 52) }

// onOneScale returns x and y over 2^scale, the larger of their powers.
func onOneScale(x, y scaled) (xShare, yShare float64, scale int64) {
	scale = max(x.exponent, y.exponent)
	return float64(x.fraction * powerOfTwo(max(x.exponent-scale, -widestGap))), float64(y.fraction * powerOfTwo(max(y.exponent-scale, -widestGap))), scale
}

// scaledSumOfProducts returns ac + bd as (head − excess)·2^scale.
func scaledSumOfProducts(a, c, b, d scaled) (head, excess float64, scale int64) {
	aShare, bShare, scale := onOneScale(scaled{a.fraction, a.exponent + c.exponent}, scaled{b.fraction, b.exponent + d.exponent})
	head, excess = sumOfProducts(aShare, c.fraction, bShare, d.fraction)
	return head, excess, scale
}

// rescaled returns x·2^n, in two steps of which the first is exact. Where the second rounds, the result stands only if the
// neighbours of x give it too, since the true part is between them.
func rescaled(x float64, n int64) (part float64, isDecided bool) {
	// An x that is not zero is from 2^−260 to 8 in size, so a longer shift would change nothing.
	const longest = 1400
	n = min(max(n, -longest), longest)
	half := int64(uint64(n+longest)>>1) - longest/2
	midway, rest := float64(x*powerOfTwo(half)), powerOfTwo(n-half)
	part = float64(midway * rest)
	return part, fp.Abs(part) > 0x1p-1022 || float64(midway*(1-0x1p-52))*rest == float64(midway*(1+0x1p-52))*rest
}
