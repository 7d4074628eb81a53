//argand:kernel

package soft

import "github.com/argand/argand/internal/numeric/word"

// Product returns (a + bi)·(c + di) with each part correctly rounded. A part that underflows keeps its true sign, and
// one that is exactly zero is −0 only if both its terms are.
//
// Infinities and NaNs give what the example in C's Annex G does, if nothing overflows in it: the textbook formula,
// unless that makes both parts NaN. Then an infinite operand is replaced by its direction and any other NaN by zero,
// and each part is ∞ times what the formula gives.
func Product[W word.Word](f Format, a, b, c, d W) (re, im W) {
	reInfinities, imInfinities := InfinitiesOfProduct(f, a, b, c, d)
	re, im = SumOfProducts(f, a, c, Neg(f, b), d), SumOfProducts(f, a, d, b, c)
	return overridden(f, re, reInfinities), overridden(f, im, imInfinities)
}

// ProductPlus returns (a + bi)·(c + di) + (x + yi) with each part correctly rounded. Zeros, infinities and NaNs give
// what Product and then Add would, if the product were not rounded.
func ProductPlus[W word.Word](f Format, a, b, c, d, x, y W) (re, im W) {
	reInfinities, imInfinities := InfinitiesOfProduct(f, a, b, c, d)
	re, im = sumOfProductsPlus(f, a, c, Neg(f, b), d, x), sumOfProductsPlus(f, a, d, b, c, y)
	return overridden(f, re, reInfinities|infinitiesOf(f, x)), overridden(f, im, imInfinities|infinitiesOf(f, y))
}

// sumOfProductsPlus returns a·b + c·d + e with one rounding, for finite operands.
func sumOfProductsPlus[W word.Word](f Format, a, b, c, d, e W) W {
	first, second := product(f, factorOf(f, a), factorOf(f, b)), product(f, factorOf(f, c), factorOf(f, d))
	return sumOfThree(f, first, second, factorOf(f, e).term()).rounded(f)
}

// The infinities of a value are a set: none if it is finite, and both if it is a NaN. Those of a sum are then the
// union of those of its terms.
const (
	plusInfinity uint32 = 1 << iota
	minusInfinity
	bothInfinities = plusInfinity | minusInfinity
)

func infinitiesOf[W word.Word](f Format, x W) uint32 { return infinitiesOfTerm(f, x, One[W](f)) }

// infinitiesOfTerm returns those of x·y, were it not rounded.
func infinitiesOfTerm[W word.Word](f Format, x, y W) uint32 {
	larger, smaller := max(Abs(f, x), Abs(f, y)), min(Abs(f, x), Abs(f, y))
	infinities := infinityTimes(f, x, y)
	if smaller == 0 || IsNaN(f, larger) {
		infinities = bothInfinities
	}
	if IsFinite(f, larger) {
		infinities = 0
	}
	return infinities
}

// infinityTimes returns the infinity that has the sign of x·y, or none if a factor is zero.
func infinityTimes[W word.Word](f Format, x, y W) uint32 {
	infinities := plusInfinity
	if SignBit(f, x^y) {
		infinities = minusInfinity
	}
	if IsZero(f, x) || IsZero(f, y) {
		infinities = 0
	}
	return infinities
}

// InfinitiesOfProduct returns those of each part of Product: bit 0 for +∞, bit 1 for −∞, and both for a NaN.
//
// Only a zero or a NaN among the operands' parts can make both parts NaN. So in the recovery each part has at most one
// term that is not zero, and signs alone decide it.
func InfinitiesOfProduct[W word.Word](f Format, a, b, c, d W) (re, im uint32) {
	if IsFinite(f, max(Abs(f, a), Abs(f, b), Abs(f, c), Abs(f, d))) {
		return 0, 0
	}
	re = infinitiesOfTerm(f, a, c) | infinitiesOfTerm(f, Neg(f, b), d)
	im = infinitiesOfTerm(f, a, d) | infinitiesOfTerm(f, b, c)
	firstIsInf, secondIsInf := IsInf(f, a) || IsInf(f, b), IsInf(f, c) || IsInf(f, d)
	if re&im == bothInfinities && (firstIsInf || secondIsInf) {
		a, b, c, d = standIn(f, a, firstIsInf), standIn(f, b, firstIsInf), standIn(f, c, secondIsInf), standIn(f, d, secondIsInf)
		re = orNaN(infinityTimes(f, a, c) | infinityTimes(f, Neg(f, b), d))
		im = orNaN(infinityTimes(f, a, d) | infinityTimes(f, b, c))
	}
	return re, im
}

// standIn makes a zero of a NaN, and of a finite part beside an infinity.
func standIn[W word.Word](f Format, part W, operandIsInf bool) W {
	if IsNaN(f, part) || operandIsInf && IsFinite(f, part) {
		part = 0
	}
	return part
}

// orNaN stands for ∞·0.
func orNaN(infinities uint32) uint32 {
	if infinities == 0 {
		infinities = bothInfinities
	}
	return infinities
}

// overridden returns the value that has these infinities, or the finite result if there are none.
func overridden[W word.Word](f Format, result W, infinities uint32) W {
	if infinities != 0 {
		result = pack(f, signIf[W](f, infinities == minusInfinity), Limit[W](f))
	}
	if infinities == bothInfinities {
		result = NaN[W](f)
	}
	return result
}
