//argand:kernel

package study

import (
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// A normwise error travels as a grade: the square of the error in roundoffs, as an unsigned float with GradeBias added
// to its exponent and GradeFractionBits below that. Grades sort as integers, and the grade 0 stands for no error.
const (
	GradeFractionBits        = 20
	GradeBias                = 128
	FourRoundoffs     uint32 = (GradeBias + 4) << GradeFractionBits
	// Unbounded is the grade of a NaN or a false infinity, and of errors from 2^1020 roundoffs up.
	Unbounded uint32 = (GradeBias + 2040) << GradeFractionBits
)

// Normwise grades |ẑ − z| / max(|z|, the smallest normal value), where ẑ is the result and z the true quotient, not
// the rounded one: that is what published bounds speak of. It is right to about six digits, or 2^−30 roundoffs. The
// floor keeps a quotient that underflows from counting against every scheme; likewise a result that overflows just
// where the exact one does has no error. The operands must not be special.
func Normwise(f soft.Format, operands [4]uint64, exact, result [2]uint64) uint32 {
	if isWide(f) {
		return normwise[uint64](f, operands, exact, result)
	}
	return normwise[uint32](f, operands, exact, result)
}

func normwise[W word.Word](f soft.Format, operands [4]uint64, exact, result [2]uint64) uint32 {
	larger := max(soft.Abs(f, W(result[0])), soft.Abs(f, W(result[1])))
	// Where every encoding is a number, an overflow gives the largest.
	if !f.HasNaN() && larger == soft.Inf[W](f) && soft.Equal(f, exact[0], result[0]) && soft.Equal(f, exact[1], result[1]) {
		return 0
	}
	if larger >= soft.Limit[W](f) {
		if isFalse(f, W(exact[0]), W(result[0])) || isFalse(f, W(exact[1]), W(result[1])) {
			return Unbounded
		}
		return 0
	}
	a, b := scaledOf(f, W(operands[0])), scaledOf(f, W(operands[1]))
	c, d := scaledOf(f, W(operands[2])), scaledOf(f, W(operands[3]))
	re, im := scaledOf(f, W(result[0])), scaledOf(f, W(result[1]))

	// With x the dividend and y the divisor, |ẑ − z| / |z| = |ẑy − x| / |x|, which needs no division of long numbers.
	miss := squaredNorm(residual(re, c, negated(im), d, a), residual(re, d, im, c, b))
	scale := squaredNorm(roughOf(a), roughOf(b))
	floor := squaredNorm(roughOf(c), roughOf(d))
	floor.exponent += 2 * (1 - f.Bias())
	if floor.exponent > scale.exponent || floor.exponent == scale.exponent && floor.digits > scale.digits {
		scale = floor
	}
	miss.exponent += 2 * (f.FractionBits() + 1)
	return gradeOfRatio(miss, scale)
}

// NormwiseClass is Class with the line between close and wrong drawn at four roundoffs, normwise.
func NormwiseClass(f soft.Format, operands [4]uint64, exact, result [2]uint64) uint32 {
	class := Class(f, operands, exact, result)
	switch {
	case class == Exact || class >= Overflow:
		return class
	case Normwise(f, operands, exact, result) > FourRoundoffs:
		return max(class, Wrong)
	}
	return Close
}

// isFalse reports whether a part is an infinity or a NaN that does not belong.
func isFalse[W word.Word](f soft.Format, exact, result W) bool {
	return !soft.IsFinite(f, result) && result != exact && !(soft.IsNaN(f, result) && soft.IsNaN(f, exact))
}

// zeroExponent is so low that a zero, and every product with one, sorts below all else.
const zeroExponent = -1 << 14

// A scaled is ±digits·2^exponent. Its digits start two bits below the top, which leaves room to add three products.
type scaled[W word.Word] struct {
	digits   W
	exponent int32
	negative bool
}

func scaledOf[W word.Word](f soft.Format, x W) scaled[W] {
	magnitude := x &^ soft.SignMask[W](f)
	binade := max(int32(magnitude>>(f&63))-1, 0)
	digits := magnitude - W(uint32(binade))<<(f&63)
	shift := word.LeadingZeros(digits) - 2
	exponent := binade + 1 - f.Bias() - f.FractionBits() - shift
	if magnitude == 0 {
		exponent = zeroExponent
	}
	return scaled[W]{digits << uint32(shift&(word.Size[W]()-1)), exponent, soft.SignBit(f, x)}
}

func negated[W word.Word](x scaled[W]) scaled[W] { return scaled[W]{x.digits, x.exponent, !x.negative} }

// residual returns |pq + rs − t|. Each term is cut off some 58 bits (122 in f64) below the largest.
func residual[W word.Word](p, q, r, s, t scaled[W]) rough {
	size := word.Size[W]()
	first, second, third := p.exponent+q.exponent, r.exponent+s.exponent, t.exponent+2-size
	top := max(first, second, third)
	sum := longSum(
		withSign(shiftedDown(longProduct(p.digits, q.digits), top-first), p.negative != q.negative),
		withSign(shiftedDown(longProduct(r.digits, s.digits), top-second), r.negative != s.negative))
	sum = longSum(sum, withSign(shiftedDown(long[W]{t.digits >> 2, 0}, top-third), !t.negative))
	sum = withSign(sum, isNegative(sum))

	zeros := word.LeadingZeros(sum.high)
	if sum.high == 0 {
		zeros += word.LeadingZeros(sum.low)
	}
	excess := max(2*size-zeros-32, 0)
	return normalised(uint32(shiftedDown(sum, excess).low), top+excess)
}

// A rough is digits·2^exponent, where the top bit of digits is set unless it is zero.
type rough struct {
	digits   uint32
	exponent int32
}

func normalised(digits uint32, exponent int32) rough {
	zeros := word.LeadingZeros(digits)
	exponent -= zeros
	if digits == 0 {
		exponent = zeroExponent
	}
	return rough{digits << uint32(zeros&31), exponent}
}

func roughOf[W word.Word](x scaled[W]) rough {
	excess := word.Size[W]() - 32
	return rough{uint32(x.digits << 2 >> uint32(excess&63)), x.exponent - 2 + excess}
}

// squaredNorm returns x² + y².
func squaredNorm(x, y rough) rough {
	if x.exponent < y.exponent {
		x, y = y, x
	}
	big, _ := word.MulWide(x.digits, x.digits)
	small, _ := word.MulWide(y.digits, y.digits)
	gap := uint32(min(2*(x.exponent-y.exponent), 31))
	return normalised(big>>1+small>>1>>(gap&31), 2*x.exponent+33)
}

// gradeOfRatio returns the grade of x/y, by long division in bytes. The y must not be zero.
func gradeOfRatio(x, y rough) uint32 {
	remainder, divisor := x.digits>>9, max(y.digits>>9, 1)
	var quotient uint32
	for range 3 {
		remainder <<= 8
		quotient = quotient<<8 + remainder/divisor
		remainder %= divisor
	}
	ratio := normalised(quotient, x.exponent-y.exponent-24)
	field := ratio.exponent + 31 + GradeBias
	if field <= 0 {
		return 0
	}
	return min(uint32(min(field, 4095))<<GradeFractionBits|ratio.digits<<1>>(32-GradeFractionBits), Unbounded)
}
