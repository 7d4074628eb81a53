//argand:kernel

package precise

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/elementary"
	"github.com/argand/argand/internal/numeric/word"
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

// digitBits is the size of a digit of the quotient. One 32-bit division of the leading bits finds it, or one less.
const digitBits = 14

// longDivision divides the significands as integers. It counts in halves of the last place of y, so that an x between
// y/2 and y needs no case of its own.
func longDivision[T fp.Float, W word.Word](x, y T, nearest bool) (rest T, quotient int32) {
	switch {
	case !fp.IsFinite(x) || fp.IsNaN(y) || fp.IsZero(y):
		return fp.NaN[T](), 0
	case fp.IsZero(x) || fp.IsInf(y):
		return x, 0
	}
	significandX, exponentX := elementary.Unpack(x)
	significandY, exponentY := elementary.Unpack(y)
	left, half := asInteger[T, W](significandX), asInteger[T, W](significandY)
	divisor, places := 2*half, exponentX-exponentY+1
	if places < 0 {
		return x, 0
	}
	var n uint32
	leadingDivisor := leadingBits[T](divisor)>>digitBits + 1
	for range (2*fp.MaxExponent[T]()+fp.Precision[T]())/digitBits + 1 {
		step := min(places, digitBits) & 31
		digit := (leadingBits[T](left) >> ((digitBits - step) & 31)) / leadingDivisor
		// Both terms overflow, but their difference is below twice the divisor.
		left = left<<step - W(digit)*divisor
		if left >= divisor {
			left, digit = left-divisor, digit+1
		}
		n = n<<step + digit
		if places -= step; places == 0 {
			break
		}
	}
	sign := fp.Bits(fp.CopySign(0, x))
	if past := left+W(n&1) > half; nearest && past {
		left, n, sign = divisor-left, n+1, sign^fp.Bits(fp.CopySign(0, T(-1)))
	}
	quotient = int32(n &^ (1 << 31))
	if fp.SignBit(x) != fp.SignBit(y) {
		quotient = -quotient
	}
	return fp.FromBits[T](fp.Bits(fromInteger[T](left, exponentY-fp.Precision[T]())) | sign), quotient
}

// asInteger returns a significand with its point moved to the end. Taking away the encoding of ½ leaves the hidden bit.
func asInteger[T fp.Float, W word.Word](significand T) W {
	return W(fp.Bits(significand) - fp.Bits(T(0.5)))
}

// leadingBits returns the first 31 bits of a number that has one bit more than a significand.
func leadingBits[T fp.Float, W word.Word](n W) uint32 {
	if fp.IsF64[T]() {
		return uint32(n >> 23)
	}
	return uint32(n << 6)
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
