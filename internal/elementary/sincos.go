//argand:kernel

package elementary

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/pair"
)

// sinReduced returns sin r as a head and a rounded correction, which is at most a ninth of it: within 0.5u.
func sinReduced[T fp.Float](r pair.Pair[T]) (head, correction T) {
	square := T(r.Head * r.Head)
	fromTail := fp.MulAdd(T(-0.5*square), r.Tail, r.Tail)
	return r.Head, fp.Keep(fp.MulAdd(T(r.Head*square), sinSeries(square), fromTail))
}

// cosReduced returns cos r likewise. The term r²/2 is exact and the others are a fortieth of the result: within 0.2u.
func cosReduced[T fp.Float](r pair.Pair[T]) (head, correction T) {
	square := pair.Product(r.Head, r.Head)
	sum := pair.FastSum(1, T(-0.5*square.Head))
	tails := fp.MulAdd(-r.Head, r.Tail, fp.MulAdd(-0.5, square.Tail, sum.Tail))
	return sum.Head, fp.Keep(fp.MulAdd(T(square.Head*square.Head), cosSeries(square.Head), tails))
}

// Sin returns the sine of the angle plus some quarter turns, rounded: one of them gives the cosine.
func (a Angle[T]) Sin(quarterTurns int32) T {
	quadrant := a.Quadrant + quarterTurns
	var head, correction T
	if quadrant&1 == 0 {
		head, correction = sinReduced(a.Rest)
	} else {
		head, correction = cosReduced(a.Rest)
	}
	return T((head + correction) * T(1-quadrant&2))
}

// Sincos returns the angle's sine and cosine, normalized, each within 0.65u. A zero may have either sign.
func (a Angle[T]) Sincos() (sin, cos pair.Pair[T]) {
	sinHead, sinCorrection := sinReduced(a.Rest)
	cosHead, cosCorrection := cosReduced(a.Rest)
	sin, cos = pair.FastSum(sinHead, sinCorrection), pair.FastSum(cosHead, cosCorrection)
	if a.Quadrant&1 == 1 {
		sin, cos = cos, sin.Neg()
	}
	sign := T(1 - a.Quadrant&2)
	return sin.Times(sign), cos.Times(sign)
}

// Sincos returns the sine and cosine of any finite x. A tail of 2^−8 or more is ignored: its head is so large that
// no computed pair would place it within a turn.
func Sincos[T fp.Float](x pair.Pair[T]) (sin, cos pair.Pair[T]) {
	angle := Reduce(x.Head)
	if Below(x.Tail, 0x1p-8) {
		angle.Rest = angle.Rest.AddFloat(x.Tail)
	}
	return angle.Sincos()
}

// Sincospi returns the sine and cosine of π·x, for any finite x.
func Sincospi[T fp.Float](x T) (sin, cos pair.Pair[T]) { return ReduceHalfTurns(x).Sincos() }
