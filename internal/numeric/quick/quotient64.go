package quick

import (
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
)

// Quotient64 is divide.Exact for the parts of complex64 values.
func Quotient64(a, b, c, d float32) (re, im float32) {
	q := bracket64(float64(a), float64(b), float64(c), float64(d))
	if q.agree() {
		return q.re, q.im
	}
	if re, im, decided := q.settleTies(float64(a), float64(b), float64(c), float64(d)); decided {
		return re, im
	}
	x, y := soft.Quotient(soft.Format(fp.F32), math.Float32bits(a), math.Float32bits(b), math.Float32bits(c), math.Float32bits(d))
	return math.Float32frombits(x), math.Float32frombits(y)
}

// bracket64 takes float32 values. Their products are exact in float64, and no step leaves 2^±560.
//
// So each bound on a part has five roundings of at most u = 2^−53: the numerator, the norm, its reciprocal, and two
// products. The margin of 8u outweighs them, which puts the true part between its bounds, with their sign, even where
// it overflows or underflows float32. A numerator that is exactly zero gives a zero, signed as Exact wants it.
//
// A NaN, a zero divisor (0·∞) or an infinite divisor (∞·0) makes a part NaN, which equals nothing. An infinite dividend
// does too, unless each numerator's infinite terms agree in sign; its infinities are then the ones of Annex G.
func bracket64(a, b, c, d float64) bounds[float32] {
	const margin = 0x1p-50
	reciprocal := 1 / (c*c + d*d)
	x, y := (a*c+b*d)*reciprocal, (b*c-a*d)*reciprocal
	return bounds[float32]{float32(x * (1 - margin)), float32(y * (1 - margin)), float32(x * (1 + margin)), float32(y * (1 + margin))}
}
