//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
	"github.com/argand/argand/internal/numeric/word"
)

// An Angle is Quadrant·π/2 + Rest, where |Rest| ≤ 0.8 and its head has passed a barrier. Only the quadrant's low two bits
// count.
type Angle[T fp.Float] struct {
	Rest     pair.Pair[T]
	Quadrant int32
}

// Reduce returns any finite x as an Angle, whose rest has a relative error below u/8.
func Reduce[T fp.Float](x T) Angle[T] {
	if Below(x, AngleLimit[T]()) {
		return ReduceModerate(x)
	}
	if fp.IsF64[T]() {
		return reduceRare[T, uint64](x)
	}
	return reduceRare[T, uint32](x)
}

// AngleLimit returns the size below which ReduceModerate serves.
func AngleLimit[T fp.Float]() T { return ByWidth[T](0x1p16, 0x1p30) }

// ReduceModerate is Reduce below AngleLimit.
//
// No float is closer to a multiple of π/2 than 2^−29.3 in f32, or 2^−60.9 in f64. Three floats of π/2 leave an absolute
// error of 2^−56.5 or 2^−129 at the limit, and less in proportion below it, where no f32 is closer than 2^−27.9.
func ReduceModerate[T fp.Float](x T) Angle[T] {
	first, second, third := splitHalfPi[T]()
	n := fp.RoundToEven(T(x * (1 / first)))
	// x − n·first is exact, and so is x less the rounded product: both are multiples of u, and less than 1.
	coarse := pair.Remainder(fp.Keep(x), n, first)
	fine := pair.Product(n, -second)
	rest := pair.FastSumOfKept(coarse, fine.Head)
	rest.Tail += fp.MulAdd(n, -third, fine.Tail)
	return Angle[T]{rest, Integer(n)}
}

// reduceRare is Payne and Hanek's reduction, in integers as wide as T. The bits of 2/π that would add only whole
// turns are skipped, and the next three words give x·2/π modulo 4 to 70 bits after the point, or 137.
func reduceRare[T fp.Float, W word.Word](x T) Angle[T] {
	size := word.Size[W]()
	significand, lastPlace := integerAndPlace[T, W](x)

	var carry, high, middle, low W
	for i := int32(2); i >= 0; i-- {
		upper, lower := word.MulWide(significand, twoOverPiFrom[W](lastPlace-2+i*size))
		lower += carry
		if lower < carry {
			upper++
		}
		carry, high, middle, low = upper, lower, high, middle
	}
	// What carried out is whole turns. The top two bits left are the quadrant, and the others a signed fraction of one.
	quadrant := int32((high + W(1)<<(size-3)) >> (size - 2))
	negative := high>>(size-3)&1 == 1
	high, low = high<<2|middle>>(size-2), middle<<2|low>>(size-2)
	if negative {
		high, low = ^high, ^low
	}
	zeros := word.LeadingZeros(high)
	radians, _ := word.MulWide(high<<zeros|low>>(size-zeros), W(quarterPiBits[0]>>(64-size)))

	rest := fixedToPair[T](radians).Times(Pow2[T](1 - zeros))
	if negative != fp.SignBit(x) {
		rest = rest.Neg()
	}
	if fp.SignBit(x) {
		quadrant = -quadrant
	}
	return Angle[T]{rest, quadrant}
}

// integerAndPlace returns a normal |x| as significand·2^lastPlace.
func integerAndPlace[T fp.Float, W word.Word](x T) (significand W, lastPlace int32) {
	precision := fp.Precision[T]()
	bits, hidden := W(fp.Bits(fp.Abs(x))), W(1)<<(precision-1)
	return bits&(hidden-1) | hidden, int32(bits>>(precision-1)) - fp.MaxExponent[T]() - (precision - 1)
}

// twoOverPiFrom returns a word of 2/π, leaving out this many bits after the point (or, if negative, starting before it).
func twoOverPiFrom[W word.Word](skipped int32) W {
	if word.Size[W]() == 32 {
		// A quarter of the other table, which counts where an adapter compares an index with every place.
		index, shift := skipped>>5+1, skipped&31
		return W(twoOverPiWords[index]<<shift | twoOverPiWords[index+1]>>(32-shift))
	}
	index, shift := skipped>>6+1, skipped&63
	return W(twoOverPiBits[index]<<shift | twoOverPiBits[index+1]>>(64-shift))
}

// fixedToPair returns the fraction whose bits fill a word, of which one of the top two is set.
func fixedToPair[T fp.Float, W word.Word](fraction W) pair.Pair[T] {
	zeros, spare := word.LeadingZeros(fraction), word.Size[W]()-fp.Precision[T]()
	fraction <<= zeros
	// The leading bit lands in the exponent's field, and doubles the power of two.
	head := fp.FromBits[T](fp.Bits(Pow2[T](-2-zeros)) + uint64(fraction>>spare))
	tail := T(int32(fraction & (W(1)<<spare - 1)))
	return pair.FastSum(head, T(tail*Pow2[T](-word.Size[W]()-zeros)))
}

// ReduceHalfTurns returns π·x as an Angle, for any finite x. The rest is within a few u², and zero if 2x is an integer.
func ReduceHalfTurns[T fp.Float](x T) Angle[T] {
	// Whole turns go first, so that the quadrant fits an integer. Both differences are exact.
	x = fp.Keep(fp.MulAdd(-2, fp.RoundToEven(T(0.5*x)), fp.Keep(x)))
	n := fp.RoundToEven(x + x)
	return Angle[T]{Pi[T]().MulFloat(fp.Keep(fp.MulAdd(-0.5, n, x))), Integer(n)}
}
