package divide

import (
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/quick"
	"github.com/argand/argand/internal/numeric/soft"
)

// ExactBits is [Exact] on the encodings of any format. A part that overflows is ±[fp.Format.Inf].
func ExactBits(f fp.Format, a, b, c, d uint64) (re, im uint64) {
	switch f {
	case fp.F64:
		x, y := quick.Quotient(fp.FromBits[float64](a), fp.FromBits[float64](b), fp.FromBits[float64](c), fp.FromBits[float64](d))
		return fp.Bits(x), fp.Bits(y)
	case fp.F32:
		x, y := quick.Quotient(fp.FromBits[float32](a), fp.FromBits[float32](b), fp.FromBits[float32](c), fp.FromBits[float32](d))
		return fp.Bits(x), fp.Bits(y)
	}
	if re, im, decided := exactByWidening(f, f.Float64(a), f.Float64(b), f.Float64(c), f.Float64(d)); decided {
		return re, im
	}
	x, y := soft.Quotient(soft.Format(f), uint32(a), uint32(b), uint32(c), uint32(d))
	return uint64(x), uint64(y)
}

// exactByWidening takes operands of a narrow format. Their products are exact in float64, and nothing
// over- or underflows there. So each part has three roundings, which leave it less than 4 float64 steps from the truth.
func exactByWidening(f fp.Format, a, b, c, d float64) (re, im uint64, decided bool) {
	norm := c*c + d*d
	x, y := (a*c+b*d)/norm, (b*c-a*d)/norm
	// Every special operand, and a zero divisor, gives a part that is not finite.
	if !fp.IsFinite(x+y) || mayRoundEitherWay(f, x) || mayRoundEitherWay(f, y) {
		return 0, 0, false
	}
	return f.FromFloat64(x), f.FromFloat64(y), true
}

// mayRoundEitherWay reports whether a midpoint of f is within 4 float64 steps of x.
func mayRoundEitherWay(f fp.Format, x float64) bool {
	const doubt = 4
	encoding := math.Float64bits(x)
	// A midpoint has at most one bit more than the format keeps, so nearly every x is cleared by its other bits.
	otherBits := uint64(1)<<(52-f.Precision()) - 1
	if (encoding+doubt)&otherBits > 2*doubt || x == 0 {
		return false
	}
	return f.Convert(fp.F64, encoding-doubt) != f.Convert(fp.F64, encoding+doubt)
}
