//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
	"github.com/argand/argand/internal/numeric/word"
)

// CosMinusExp returns cos y − e^−x as m·2^scale, for normal operands with 0 < x < 64 and cos y > 0, where that is below ½
// in size. Beside a relative u/100, it errs by 2^24 units of a fraction at most, and by 2^3 where x is below 2^−10 and y
// within that of a whole turn.
func CosMinusExp[T fp.Float](y, x T) (m pair.Pair[T], scale int32) {
	if fp.IsF64[T]() {
		return signedPair[T](cosMinusExp[T, uint64](y, x))
	}
	return signedPair[T](cosMinusExp[T, uint32](y, x))
}

// signedPair returns x less the nearest integer, as m·2^scale. A zero counts as half a unit.
func signedPair[T fp.Float, W word.Word](x fraction[W]) (m pair.Pair[T], scale int32) {
	distance, isBelow := x.fromNearestInteger()
	zeros := distance.leadingZeros()
	m = fixedToPair[T](distance.wordFrom(zeros) | 1<<(word.Size[W]()-1))
	if isBelow {
		m = m.Neg()
	}
	return m, -zeros
}

func cosMinusExp[T fp.Float, W word.Word](y, x T) fraction[W] {
	// Each argument is halved until it is below 2^−8.
	significand, lastPlace := integerAndPlace[T, W](x)
	halvings := max(lastPlace+fp.Precision[T]()+8, 0)
	var small fraction[W]
	small.words[0] = significand
	decay := fallFromOne(small.scaled(lastPlace+word.Size[W]()-halvings), 1, halvings)

	turns, _ := turnsOf[T, W](y).fromNearestInteger()
	halvings = max(11-turns.leadingZeros(), 0)
	angle := turns.scaled(3 - halvings).times(quarterPi[W]())
	return decay.minus(fallFromOne(angle.times(angle), 2, halvings))
}

// fallFromOne returns 1 − e^−a for the order 1, and 1 − cos a for the order 2, where a = s·2^doublings, s < 2^−8, and
// power is s^order. Taylor's series errs by a few units, and each doubling multiplies that by 2^order at most.
func fallFromOne[W word.Word](power fraction[W], order, doublings int32) (fall fraction[W]) {
	for degree := word.Size[W]() * 3 / 8; degree > 0; degree-- { // from degree 12 or 24 down
		if degree%order == 0 {
			fall = power.minus(power.times(fall)).over(uint32(degree * word.Select(1, degree-1, order == 2)))
		}
	}
	for i := int32(0); i < 14; i++ {
		if i == doublings {
			break
		}
		// With f for the fall, that of 2a is 2f − f², and for the cosine twice as much.
		fall = fall.minus(fall.times(fall).minus(fall))
		if order == 2 {
			fall = fall.minus(fraction[W]{}.minus(fall))
		}
	}
	return fall
}

// turnsOf returns |y|/2π modulo 1, within 2 units. As in reduceRare, the bits of 2/π that add whole turns are skipped.
func turnsOf[T fp.Float, W word.Word](y T) (turns fraction[W]) {
	size := word.Size[W]()
	significand, lastPlace := integerAndPlace[T, W](y)
	var carry W
	for i := int32(fractionWords); i >= 0; i-- {
		high, low := word.MulWide(significand, twoOverPiFrom[W](max(lastPlace-2+i*size, -size)))
		low += carry
		carry = high + W(word.Bit(low < carry))
		if i < fractionWords {
			turns.words[i] = low
		}
	}
	return turns
}

func quarterPi[W word.Word]() (x fraction[W]) {
	size := word.Size[W]()
	for i := range int32(fractionWords) {
		x.words[i] = W(longQuarterPi[i*size>>6] << (i * size & 63) >> (64 - size))
	}
	return x
}
