//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Julia follows Julia 1.12: an infinite divisor is handled apart; then f64 goes by Baudin and Smith's robust method,
// and a narrower format by the textbook formula, widened and with a reciprocal.
func Julia[T fp.Float](a, b, c, d T) (re, im T) {
	if fp.IsInf(c) || fp.IsInf(d) {
		if fp.IsFinite(a) && fp.IsFinite(b) {
			return zeroSignedLikeProduct(a, c), -zeroSignedLikeProduct(b, d)
		}
		return fp.NaN[T](), fp.NaN[T]()
	}
	switch {
	case fp.IsF64[T]():
		// LAPACK has the roundoff, eps/2, where these have eps.
		tiny := 2 * fp.MinNormal[T]() / fp.Eps[T]()
		boost := 2 / fp.Eps[T]() / fp.Eps[T]()
		return scaledBaudinSmith(a, b, c, d, tiny, boost)
	case squaresFitF32[T]():
		wideRe, wideIm := naiveByReciprocal(float32(a), float32(b), float32(c), float32(d))
		return T(wideRe), T(wideIm)
	}
	wideRe, wideIm := naiveByReciprocal(float64(a), float64(b), float64(c), float64(d))
	return T(wideRe), T(wideIm)
}

func naiveByReciprocal[T fp.Float](a, b, c, d T) (re, im T) {
	reciprocal := 1 / (T(c*c) + T(d*d))
	// The imaginary part of a quotient is the real part of (b − ai) / (c + di), so one formula serves twice.
	var parts [2]T
	for i := range int32(2) {
		numerator := T(a*c) + T(b*d)
		parts[i] = T(numerator * reciprocal)
		a, b = b, -a
	}
	return parts[0], parts[1]
}

// zeroSignedLikeProduct returns 0·sign(x)·sign(y), for a finite x.
func zeroSignedLikeProduct[T fp.Float](x, y T) T {
	if fp.IsNaN(y) {
		return y
	}
	if fp.SignBit(x) {
		return fp.CopySign(0, -y)
	}
	return fp.CopySign(0, y)
}
