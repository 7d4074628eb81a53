//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/pair"
)

// sincosReduced returns sin r − r.Head, and cos r as a head and a correction. Neither correction has passed a barrier.
//
// The sine's rounded correction is at most a ninth of it, which leaves it within 0.5u. In the cosine r²/2 is exact, and
// the other terms are a fortieth of the result: 0.2u. Both are always computed, since the lanes of a GPU want both, and
// a processor cannot predict which.
func sincosReduced[T fp.Float](r pair.Pair[T]) (sinCorrection, cosHead, cosCorrection T) {
	square := pair.Product(r.Head, r.Head)
	sinTerms, cosTerms := sinSeries(square.Head), cosSeries(square.Head)
	cos := pair.FastSumOfKept(1, T(-0.5*square.Head))
	sinCorrection = fp.MulAdd(T(r.Head*square.Head), sinTerms, T(cos.Head*r.Tail))
	tails := fp.MulAdd(-r.Head, r.Tail, fp.MulAdd(-0.5, square.Tail, cos.Tail))
	cosCorrection = fp.MulAdd(T(square.Head*square.Head), cosTerms, tails)
	return sinCorrection, cos.Head, cosCorrection
}

// Sin returns the sine of the angle plus some quarter turns, rounded: one of them gives the cosine.
func (a Angle[T]) Sin(quarterTurns int32) T {
	quadrant := a.Quadrant + quarterTurns
	sinCorrection, cosHead, cosCorrection := sincosReduced(a.Rest)
	even := quadrant&1 == 0
	sum := Select(even, a.Rest.Head, cosHead) + fp.Keep(Select(even, sinCorrection, cosCorrection))
	// The quadrant's second bit flips the sign.
	if fp.IsF64[T]() {
		return fp.FromBits[T](fp.Bits(sum) ^ uint64(quadrant>>1)<<63)
	}
	return fp.FromBits[T](fp.Bits(sum) ^ uint64(uint32(quadrant>>1)<<31))
}

// Sincos returns the angle's sine and cosine, normalized, each within 0.65u. A zero may have either sign.
func (a Angle[T]) Sincos() (sin, cos pair.Pair[T]) {
	sinCorrection, cosHead, cosCorrection := sincosReduced(a.Rest)
	return a.turn(pair.FastSumOfKept(a.Rest.Head, fp.Keep(sinCorrection)), pair.FastSumOfKept(cosHead, fp.Keep(cosCorrection)))
}

// turn makes the angle's sine and cosine of those of its rest.
func (a Angle[T]) turn(s, c pair.Pair[T]) (sin, cos pair.Pair[T]) {
	isOdd, isPastHalf := a.Quadrant&1 != 0, a.Quadrant&2 != 0
	sin, cos = SelectPair(isOdd, c, s), SelectPair(isOdd, s, c)
	return sin.Times(Select[T](isPastHalf, -1, 1)), cos.Times(Select[T](isPastHalf != isOdd, -1, 1))
}

// Sincospi returns the sine and cosine of π·x, for any finite x.
func Sincospi[T fp.Float](x T) (sin, cos pair.Pair[T]) { return ReduceHalfTurns(x).Sincos() }
