//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/elementary"
	"github.com/argand/argand/internal/word"
)

// Fmod returns x − n·y, exactly, where n is x/y rounded toward zero. It has the sign of x, and is NaN if x is infinite
// or y is zero.
func Fmod[T fp.Float](x, y T) T {
	rest, _ := divideOut(x, y, false)
	return rest
}

// Remainder returns x − n·y, exactly, where n is the integer nearest to x/y, the even one at a tie. A zero has the sign
// of x. It is NaN if x is infinite or y is zero.
func Remainder[T fp.Float](x, y T) T {
	rest, _ := divideOut(x, y, true)
	return rest
}

// Remquo returns Remainder(x, y), and the low 31 bits of its n with the sign of x/y.
func Remquo[T fp.Float](x, y T) (remainder T, quotient int32) { return divideOut(x, y, true) }

func divideOut[T fp.Float](x, y T, nearest bool) (rest T, quotient int32) {
	if fp.IsF64[T]() {
		wide, n := longDivision[float64, uint64](float64(x), float64(y), nearest)
		return T(wide), n
	}
	narrow, n := longDivision[float32, uint32](float32(x), float32(y), nearest)
	return T(narrow), n
}

// longDivision divides the significands as integers, a bit at a time. It counts in halves of the last place of y, so
// that an x between y/2 and y needs no case of its own.
func longDivision[T fp.Float, W word.Word](x, y T, nearest bool) (rest T, quotient int32) {
	switch {
	case !fp.IsFinite(x) || fp.IsNaN(y) || fp.IsZero(y):
		return fp.NaN[T](), 0
	case fp.IsZero(x) || fp.IsInf(y):
		return x, 0
	}
	left, exponentX := integerSignificand[T, W](x)
	half, exponentY := integerSignificand[T, W](y)
	divisor, places := 2*half, exponentX-exponentY+1
	if places < 0 {
		return x, 0
	}
	var n uint32
	for place := int32(0); place < 2*fp.MaxExponent[T]()+fp.Precision[T](); place++ {
		if place == places {
			break
		}
		// Where the subtraction wraps round, it leaves the larger number.
		doubled := 2 * left
		left = min(doubled, doubled-divisor)
		n = 2*n + uint32(1-(doubled-divisor)>>(word.Size[W]()-1))
	}
	sign := fp.CopySign(1, x)
	if nearest && left+W(n&1) > half {
		left, n, sign = divisor-left, n+1, -sign
	}
	quotient = int32(n &^ (1 << 31))
	if fp.SignBit(x) != fp.SignBit(y) {
		quotient = -quotient
	}
	return fp.CopySign(fromInteger[T](left, exponentY-fp.Precision[T]()), sign), quotient
}

// integerSignificand returns the significand of x with its point moved to the end, and the exponent of x.
func integerSignificand[T fp.Float, W word.Word](x T) (significand W, exponent int32) {
	m, exponent := elementary.Unpack(x)
	return W(fp.Bits(m)-fp.Bits(T(1))) | W(1)<<(fp.Precision[T]()-1), exponent
}

// fromInteger returns n·2^scale, which must be representable.
func fromInteger[T fp.Float, W word.Word](n W, scale int32) T {
	if n == 0 {
		return 0
	}
	zeros := word.LeadingZeros(n)
	// The leading bit lands in the exponent's field, and makes the half a one.
	m := fp.FromBits[T](fp.Bits(T(0.5)) + uint64(n<<zeros>>(word.Size[W]()-fp.Precision[T]())))
	return elementary.Scale(m, scale+word.Size[W]()-1-zeros)
}
