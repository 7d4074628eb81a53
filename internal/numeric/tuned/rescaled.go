//argand:kernel

package tuned

import "github.com/argand/argand/core/fp"

// A factor is significand·2^exponent, where the significand is within ±[1, 2), or zero.
type factor struct {
	significand float32
	exponent    int32
	bits        uint32
}

// widestGap is the most by which a term is scaled down. One that belongs further down is left at 2^−58 of the other
// term or less, which changes their sum by a thousandth of u².
const widestGap = 60

// rescaled is the second stage, for any finite operands. It keeps the exponents in integers, so each numerator is zero or
// within [2^−48, 8), D is within [1, 8), and divide's conditions hold.
func rescaled(a, b, c, d uint32) (re, im uint32, decided bool) {
	x, y, v, w := factorOf(a), factorOf(b), factorOf(c), factorOf(d)
	scale := max(v.exponent, w.exponent)
	by := newDivisor(
		scaledDown(v.significand, min(scale-v.exponent, widestGap/2)),
		scaledDown(w.significand, min(scale-w.exponent, widestGap/2)))
	re, reDecided := rescaledPart(x, v, y, w, by, 2*scale)
	im, imDecided := rescaledPart(y, v, x.negated(), w, by, 2*scale)
	areOrdinary := max(a<<1, b<<1, c<<1, d<<1) < infinity<<1 && (c|d)<<1 != 0
	return re, im, areOrdinary && reDecided && imDecided
}

// rescaledPart returns (xy + vw) / (D·2^divisorScale).
func rescaledPart(x, y, v, w factor, by divisor, divisorScale int32) (part uint32, decided bool) {
	left, right := x.exponent+y.exponent, v.exponent+w.exponent
	scale := max(left, right)
	numerator := sumOfProducts(
		scaledDown(x.significand, min(scale-left, widestGap)), y.significand,
		scaledDown(v.significand, min(scale-right, widestGap)), w.significand)
	part, decided = by.divide(numerator).roundedAt(scale - divisorScale)
	if numerator.Head == 0 {
		part, decided = zeroOf(x.bits, y.bits, v.bits, w.bits), true
	}
	return part, decided
}

// roundedAt returns the encoding of the enclosed number times 2^scale, correctly rounded if that is decided.
//
// It rounds to 24 bits first. The midpoints of subnormals have no more bits than that, so the first rounding crosses
// none of them. It can land on one, and then the side that it came from settles the second.
func (e enclosure) roundedAt(scale int32) (part uint32, decided bool) {
	rounded, agreed := e.rounded()
	bits := encoding(rounded)
	exponent := int32(bits<<1>>(fractionBits+1)) + scale
	dropped := uint32(min(max(1-exponent, 0), fractionBits+2))
	half := uint32(1) << (dropped & 31)
	raised := (bits&(minNormal-1)|minNormal)<<1 + half // in halves of the last of the 24 bits

	moved := fp.Keep(rounded - e.head) // exact, as the two are a few ulps apart
	isNegative := bits >= signMask
	wentInward, wentOutward := (moved < e.inner) != isNegative, (moved > e.outer) != isNegative
	isMidpoint := raised&(2*half-1) == 0
	if wentOutward {
		raised--
	}
	magnitude := raised>>((dropped+1)&31) + uint32(min(max(exponent, 1), 0xff)-1)<<fractionBits
	return bits&signMask | min(magnitude, infinity), agreed && (!isMidpoint || wentInward || wentOutward)
}

func factorOf(x uint32) factor {
	const (
		one          = bias << fractionBits
		zeroExponent = -1000 // so low that a zero product is never the larger one
	)
	magnitude, offset := x&^signMask, int32(bias)
	if magnitude < minNormal {
		// A subnormal's encoding is an integer multiple of 2^−149, and converting that integer normalises it.
		magnitude, offset = encoding(float32(int32(magnitude))), bias+149
	}
	significand, exponent := x&signMask|one|magnitude&(minNormal-1), int32(magnitude>>fractionBits)-offset
	if x<<1 == 0 {
		significand, exponent = 0, zeroExponent
	}
	return factor{value(significand), exponent, x}
}

func (x factor) negated() factor { return factor{-x.significand, x.exponent, x.bits ^ signMask} }

// scaledDown returns x·2^−n, exactly.
func scaledDown(x float32, n int32) float32 { return fp.Keep(x * value(uint32(bias-n)<<fractionBits)) }
