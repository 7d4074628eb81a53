//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// Libgcc is the division of gcc 12 and later: the textbook formula in a wider format where there is one, and in f64
// Smith's method with scaling. Annex G's recovery follows both.
func Libgcc[T fp.Float](a, b, c, d T) (re, im T) {
	switch {
	case fp.IsF64[T]():
		if fp.Abs(c) < fp.Abs(d) {
			// Multiplying both operands by −i is exact, keeps the quotient, and puts the larger part in c.
			a, b, c, d = b, -a, d, -c
		}
		if factor := commonFactor(a, b, c); factor != 1 {
			a, b, c, d = T(a*factor), T(b*factor), T(c*factor), T(d*factor)
		}
		re, im = reorderedSmith(a, b, c, d)
	case squaresFitF32[T]():
		wideRe, wideIm := Naive(float32(a), float32(b), float32(c), float32(d))
		re, im = T(wideRe), T(wideIm)
	default:
		re, im = Widen(a, b, c, d)
	}
	return recoverSpecials(a, b, c, d, re, im)
}

// commonFactor returns the power of two by which to multiply all four parts, given the divisor's larger part c.
func commonFactor[T fp.Float](a, b, c T) T {
	huge := fp.Max[T]() / 2
	roomToGrow := max(fp.Abs(a), fp.Abs(b), fp.Abs(c)) < huge*fp.Eps[T]()
	tinyDividendPart := min(fp.Abs(a), fp.Abs(b)) < fp.MinNormal[T]()
	switch {
	case fp.Abs(c) >= huge:
		return 0.5
	case fp.Abs(c) < fp.Eps[T](), tinyDividendPart && roomToGrow:
		return 1 / fp.Eps[T]()
	}
	return 1
}

// reorderedSmith is Smith's formula for |d| ≤ |c|, with d·(b/c) in place of b·(d/c) where d/c has lost digits.
func reorderedSmith[T fp.Float](a, b, c, d T) (re, im T) {
	ratio := d / c
	denominator := c + T(d*ratio)
	// The imaginary part of a quotient is the real part of (b − ai) / (c + di), so one formula serves twice.
	var parts [2]T
	for i := range int32(2) {
		factor, overC := b, ratio
		if fp.Abs(ratio) <= fp.MinNormal[T]() {
			factor, overC = d, b/c
		}
		parts[i] = (a + T(factor*overC)) / denominator
		a, b = b, -a
	}
	return parts[0], parts[1]
}
