//argand:kernel

package soft

import "github.com/argand/argand/internal/numeric/word"

// A factor is ±significand·2^exponent, where the significand is zero or starts at leadingBit.
type factor[W word.Word] struct {
	significand W
	exponent    int32
	negative    bool
}

// A term is ±(high, low)·2^exponent, with a two-word significand that is zero or starts at the top word's third or
// fourth bit. It holds a product exactly, and its last 14 bits or more are then zero.
type term[W word.Word] struct {
	high, low W
	exponent  int32
	negative  bool
}

func factorOf[W word.Word](f Format, x W) factor[W] {
	signMask := SignMask[W](f)
	significand, exponent := Unpack(f, x&^signMask)
	return factor[W]{significand, exponent, x&signMask != 0}
}

func (x factor[W]) rounded(f Format) W {
	sign := signIf[W](f, x.negative)
	return pack(f, sign, round(f, sign, x.significand, x.exponent))
}

func signIf[W word.Word](f Format, negative bool) W {
	return word.Select(0, SignMask[W](f), negative)
}

func (x factor[W]) term() term[W] {
	return term[W]{x.significand >> 1, 0, x.exponent + 1 - word.Size[W](), x.negative}
}

func product[W word.Word](f Format, x, y factor[W]) term[W] {
	high, low := mulSignificands(f, x.significand, y.significand)
	return term[W]{high, low, x.exponent + y.exponent, x.negative != y.negative}
}

func byExponent[W word.Word](x, y term[W]) (big, small term[W]) {
	if x.exponent < y.exponent {
		x, y = y, x
	}
	return x, y
}

// carryOf returns the carry out of the addition that made sum from x.
func carryOf[W word.Word](sum, x W) W {
	var carry W
	if sum < x {
		carry = 1
	}
	return carry
}

// negateWide returns the two's complement of a two-word integer.
func negateWide[W word.Word](high, low W) (W, W) { return -high - min(low, 1), -low }

// spillRight returns the bits that x >> n drops, at the top of a word, for n below the size of W.
func spillRight[W word.Word](x W, n int32) W { return shiftLeft(x<<1, ^n) }

// spillLeft returns the bits that x << n drops, at the bottom of a word, for n below the size of W.
func spillLeft[W word.Word](x W, n int32) W { return shiftRight(x>>1, ^n) }

// sumOf returns big + small cut to one word, with the last bit set if that is inexact. The exponent of big is not the
// lower of the two. A zero sum has the sign that IEEE 754 gives it.
func sumOf[W word.Word](f Format, big, small term[W]) factor[W] {
	sum, rest := longSumOf(f, big, small)
	sum.significand |= min(rest, 1)
	return sum
}

// longSumOf is sumOf before the cut: it also returns the word that follows the significand.
//
// Aligning small loses bits only if it is shifted by more than 14. Then at most one leading bit cancels, and the
// sticky bit stays near the end of that second word.
func longSumOf[W word.Word](f Format, big, small term[W]) (sum factor[W], rest W) {
	size := word.Size[W]()
	gap := min(big.exponent-small.exponent, 2*size-1)
	high, low := small.high, small.low
	var lost W
	if gap >= size {
		high, low, lost = 0, high, low
	}
	lost |= spillRight(low, gap)
	high, low = shiftRight(high, gap), spillRight(high, gap)|shiftRight(low, gap)|min(lost, 1)

	if big.negative != small.negative {
		high, low = negateWide(high, low)
	}
	low += big.low
	high += big.high + carryOf(low, big.low)
	negative := big.negative
	if high >= leadingBit[W]()<<1 {
		high, low = negateWide(high, low)
		negative = small.negative
	}

	// The top word's first bit is clear, and the word moved up in its place must have it clear too.
	exponent := big.exponent + size
	if high == 0 {
		high, low, exponent = low>>1, spillRight(low, 1), exponent-size+1
	}
	shift := word.LeadingZeros(high) - 1
	significand := shiftLeft(high, shift) | spillLeft(low, shift)
	if significand == 0 {
		negative = big.negative && small.negative || f.cancelsToNegative() && big.negative != small.negative
	}
	return factor[W]{significand, exponent - shift, negative}, shiftLeft(low, shift)
}

// sumOfThree is sumOf for three terms in any order. It adds first the two that can cancel.
//
// If the highest two exponents are at most 3 apart, the sum of those terms is exact, and its last 10 bits are zero,
// which serves the next sum as well as 14. If not, the lower two terms add up to less than half of the highest, so
// their sticky bit is still a sticky bit of the whole.
func sumOfThree[W word.Word](f Format, x, y, z term[W]) factor[W] {
	x, y = byExponent(x, y)
	y, z = byExponent(y, z)
	x, y = byExponent(x, y)
	if x.exponent-y.exponent > 3 {
		x, y, z = y, z, x
	}
	sum, rest := longSumOf(f, x, y)
	partial := sum.term()
	partial.low = spillRight(sum.significand, 1) | rest>>1 | rest&1
	if sum.significand == 0 {
		partial.exponent = zeroExponent
	}
	big, small := byExponent(partial, z)
	return sumOf(f, big, small)
}
