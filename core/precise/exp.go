//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/pair"
)

// Exp returns e^x, within 1 step.
//
//argand:widen
func Exp[T fp.Float](x T) T { return exp(x) }

// Exp2 returns 2^x, within 1 step, and exactly for an integer.
//
//argand:widen
func Exp2[T fp.Float](x T) T { return exp2(x) }

// Exp10 returns 10^x, within 1 step, and exactly where that is representable.
//
//argand:widen
func Exp10[T fp.Float](x T) T { return exp10(x) }

// exp reduces x to k·ln 2 + r, so that e^x = 2^k·e^r. In f64, k counts sixty-fourths.
func exp[T fp.Float](x T) T {
	if !elementary.Below(x, expLimit[T]()) {
		return expRare(x)
	}
	if fp.IsF64[T]() {
		steps, head, rest := elementary.ReduceToSteps(float64(x))
		return T(expOfSteps(steps, head+rest))
	}
	k, head, rest := elementary.ReduceByLn2(float32(x))
	return T(expReduced(k, head, rest))
}

// exp2 splits off the nearest k, exactly, and multiplies what is left by ln 2: in f32, in two parts.
func exp2[T fp.Float](x T) T {
	if !elementary.Below(x, elementary.ByWidth[T](160, 1100)) {
		return expRare(x)
	}
	if fp.IsF64[T]() {
		scaled := float64(float64(x) * 64)
		steps, rounded := elementary.NearestStep(scaled)
		return T(expOfSteps(steps, float64((scaled-rounded)*elementary.StepLn2)))
	}
	k := fp.RoundToEven(x)
	fraction, ln2 := float32(fp.Keep(x-k)), elementary.Ln2[float32]()
	r := pair.Product(fraction, ln2.Head)
	return T(expReduced(elementary.Integer(k), r.Head, fp.MulAdd(fraction, ln2.Tail, r.Tail)))
}

// exp10 takes x·ln 10 in two parts to the extended exponential, whose error of 0.1u leaves exact powers exact.
func exp10[T fp.Float](x T) T {
	if !elementary.Below(x, elementary.ByWidth[T](50, 330)) {
		return expRare(x)
	}
	m, scale := elementary.Exp(ln10[T]().MulFloat(x))
	return elementary.Scale(m.Value(), scale)
}

// expOfSteps returns 2^(steps/64)·e^r, with the error of its core, 0.03u. A subnormal result is rounded twice, as below.
func expOfSteps(steps int32, r float64) float64 {
	head, tail, scale := elementary.ExpOfSteps(steps, r)
	if !elementary.FarFromTheEnds[float64](scale) {
		return fp.Scale(head+tail, scale)
	}
	return float64((head + tail) * elementary.Pow2[float64](scale))
}

// expReduced returns 2^k·e^(head + rest), for |head + rest| < 0.347.
//
// The error is below 0.75u: the sum that is added to 1 is rounded (0.35u), and so are r (0.1u) and the series (0.2u),
// and the fit adds 0.07u. A subnormal result is rounded twice, the first time at least a place further down.
func expReduced(k int32, head, rest float32) float32 {
	r := head + rest
	excess := fp.Keep(head + fp.Keep(fp.MulAdd(float32(r*r), expSeries(r), rest)))
	if !elementary.FarFromTheEnds[float32](k) {
		return fp.Scale(1+excess, k)
	}
	return elementary.ShiftExponent(1+excess, k)
}

// expLimit returns a size from which e^x is sure to round to zero or to overflow.
func expLimit[T fp.Float]() T { return elementary.ByWidth[T](110, 760) }

// expRare returns an exponential that is out of range: +∞, or 0 for a negative x.
func expRare[T fp.Float](x T) T {
	switch {
	case fp.IsNaN(x):
		return fp.NaN[T]()
	case fp.SignBit(x):
		return 0
	}
	return fp.Inf[T]()
}
