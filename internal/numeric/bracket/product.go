//argand:kernel

package bracket

import "github.com/argand/argand/core/fp"

// Product is cmath.Mul in f32 and f64. It holds the first stage of both, since a second call would cost as much as that does.
// Its helpers take only float64, but are generic because Go compiles it in its callers' packages, which inline no others.
//
// In f32 the products are exact, so each part is the float64 nearest to the true one.
//
// In f64, with u = 2^−53, a part is a sum s less its excess t. If s is the exact sum of the rounded products, t errs by
// u|t|. If not, they did not cancel, and t errs by u|t| + 4u²|s|. So either the margin of 2^−40 outweighs that, or
// |t| < 2^−58·|s|, and the part and both its bounds round to s.
func Product[T fp.Float](zRe, zIm, wRe, wIm T) (re, im T) {
	a, b, c, d := float64(zRe), float64(zIm), float64(wRe), float64(wIm)
	ac, bd, ad, bc := float64(a*c), float64(b*d), float64(a*d), float64(b*c)
	if !fp.IsF64[T]() {
		x, y := ac-bd, ad+bc
		// The next test covers this one, but Go would put its longer half in the way.
		if !mayBeTie(x) && !mayBeTie(y) {
			return T(x), T(y)
		}
		if (!mayBeTie(x) || isExactSum(x, ac, -bd)) && (!mayBeTie(y) || isExactSum(y, ad, bc)) {
			return T(x), T(y)
		}
		return tiedProductRare(T(a), T(b), T(c), T(d))
	}
	xExcess, yExcess := productExcess(ac, a, c)-productExcess(bd, b, d), productExcess(ad, a, d)+productExcess(bc, b, c)
	x, y := ac-bd, ad+bc
	xExcess, yExcess = xExcess+sumExcess(x, ac, -bd), yExcess+sumExcess(y, ad, bc)
	u, v := x-float64(xExcess*(1-margin128)), y-float64(yExcess*(1-margin128))
	if u == x-float64(xExcess*(1+margin128)) && v == y-float64(yExcess*(1+margin128)) && inRange(u) && inRange(v) {
		return T(u), T(v)
	}
	return tiedProductRare(T(a), T(b), T(c), T(d))
}

// UntiedProduct64 gives the same as Product, but leaves every part that is short enough to be a tie. Its vector code is
// then as quick as memory.
func UntiedProduct64(zRe, zIm, wRe, wIm float32) (re, im float32) {
	a, b, c, d := float64(zRe), float64(zIm), float64(wRe), float64(wIm)
	x, y := lessProduct(float64(a*c), b, d), plusProduct(float64(a*d), b, c)
	if mayBeTie(x) || mayBeTie(y) {
		return tiedProductRare(zRe, zIm, wRe, wIm)
	}
	return float32(x), float32(y)
}

// mayBeTie takes the float64 nearest to a true value. Rounding it again gives the nearest float32, unless it is a tie, which
// has at most 25 bits. An infinity or a NaN that came from float32 has no more.
func mayBeTie[T fp.Float](x T) bool { return fp.Bits(x)&(1<<28-1) == 0 }

// inRange reports whether x is finite, and so large that an excess which underflows, and errs by a few 2^−1074, is
// either inside a margin or far from any boundary between roundings. An excess that overflows leaves nothing finite.
func inRange[T fp.Float](x T) bool {
	const lowest, infinite = (1023 - 900) << 53, 0x7ff << 53
	return fp.Bits(x)<<1-lowest < infinite-lowest
}

func tiedProductRare[T fp.Float](a, b, c, d T) (re, im T) { return TiedProduct(a, b, c, d) }

// TiedProduct also decides zeros, exact ties and most parts that only look like ties. It adds −0, which changes no value.
func TiedProduct[T fp.Float](a, b, c, d T) (re, im T) {
	minusZero := fp.CopySign(T(0), -1)
	return ProductPlus(a, b, c, d, minusZero, minusZero)
}

// ProductPlus is cmath.MulAdd in f32 and f64.
func ProductPlus[T fp.Float](zRe, zIm, wRe, wIm, vRe, vIm T) (re, im T) {
	a, b, c, d, e, f := float64(zRe), float64(zIm), float64(wRe), float64(wIm), float64(vRe), float64(vIm)
	if fp.IsF64[T]() {
		x, xIsDecided := roundedSum128(a, c, -b, d, e)
		y, yIsDecided := roundedSum128(a, d, b, c, f)
		if xIsDecided && yIsDecided {
			return T(x), T(y)
		}
	} else {
		x, xIsDecided := roundedSum64(float64(a*c), float64(-b*d), e)
		y, yIsDecided := roundedSum64(float64(a*d), float64(b*c), f)
		if xIsDecided && yIsDecided {
			return T(x), T(y)
		}
	}
	return integerProductPlusRare(zRe, zIm, wRe, wIm, vRe, vIm)
}

// roundedSum64 returns p + q + e as a float32, if it can decide that. The second sum is exact or does not cancel, so
// taking out the first one's excess leaves a relative error below 3u. A tie is decided where both sums are exact.
func roundedSum64(p, q, e float64) (rounded float32, isDecided bool) {
	partial := p + q
	sum, excess := partial+e, sumExcess(partial, p, q)
	near := sum - excess
	return float32(near), float32(near*(1-margin64)) == float32(near*(1+margin64)) || excess == 0 && isExactSum(sum, partial, e)
}

// roundedSum128 returns ac + bd + e, if it can decide that. The true value is sum less four exact excesses, and the
// margin outweighs the roundings in adding those up. A tie, a zero or a tiny result is decided where there are none.
func roundedSum128(a, c, b, d, e float64) (rounded float64, isDecided bool) {
	p, q := float64(a*c), float64(b*d)
	partial := p + q
	sum := partial + e
	pExcess, qExcess := productExcess(p, a, c), productExcess(q, b, d)
	firstExcess, secondExcess := sumExcess(partial, p, q), sumExcess(sum, partial, e)
	ofProducts, ofSums := pExcess+qExcess, firstExcess+secondExcess
	excess, margin := ofProducts+ofSums, float64(margin64*(fp.Abs(ofProducts)+fp.Abs(ofSums)))
	rounded = sum - excess
	return rounded, sum-(excess-margin) == sum-(excess+margin) && inRange(rounded) ||
		(inRange(p) || a == 0 || c == 0) && (inRange(q) || b == 0 || d == 0) &&
			isExactSum(ofProducts, pExcess, qExcess) && isExactSum(ofSums, firstExcess, secondExcess) && isExactSum(excess, ofProducts, ofSums)
}
