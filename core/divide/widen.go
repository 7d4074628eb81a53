//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Widen is the textbook formula in f64, for operands of a narrower format. Their products are exact there, and
// nothing overflows or underflows before the last rounding, which only a near-tie can send the wrong way. Given
// float64 operands it has nothing wider, and is [Naive].
func Widen[T fp.Float](a, b, c, d T) (re, im T) {
	wideA, wideB, wideC, wideD := float64(a), float64(b), float64(c), float64(d)
	denominator := float64(wideC*wideC) + float64(wideD*wideD)
	// The imaginary part of a quotient is the real part of (b − ai) / (c + di), so one formula serves twice.
	var parts [2]T
	for i := range int32(2) {
		numerator := float64(wideA*wideC) + float64(wideB*wideD)
		parts[i] = T(numerator / denominator)
		wideA, wideB = wideB, -wideA
	}
	return parts[0], parts[1]
}

// squaresFitF32 reports whether f32 holds the product of any two values of T exactly: true of f16 and fp8, but not of
// bf16. Libraries that widen take f16 to f32, and f32 to f64.
func squaresFitF32[T fp.Float]() bool { return fp.MaxExponent[T]() < 32 && fp.Precision[T]() <= 12 }
