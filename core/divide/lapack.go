//argand:kernel

package divide

import "github.com/argand/argand/core/fp"

// LAPACK is Baudin and Smith's robust method: an operand at either end of the range is first moved inwards by a
// power of two.
func LAPACK[T fp.Float](a, b, c, d T) (re, im T) {
	roundoff := T(fp.Eps[T]() / 2)
	tiny := 2 * fp.MinNormal[T]() / roundoff
	boost := 2 / roundoff / roundoff
	if !(boost < fp.Max[T]()) { //nolint:staticcheck // an overflow may be a NaN, or the largest value
		// That does not fit in f16 or e4m3. This is the least factor that makes every subnormal normal.
		boost = 1 / fp.Eps[T]()
	}
	return scaledBaudinSmith(a, b, c, d, tiny, boost)
}

// scaledBaudinSmith halves a huge operand and multiplies a tiny one by boost, divides, and undoes the scaling.
func scaledBaudinSmith[T fp.Float](a, b, c, d, tiny, boost T) (re, im T) {
	dividendFactor := inwardFactor(a, b, tiny, boost)
	divisorFactor := inwardFactor(c, d, tiny, boost)
	scaled := dividendFactor != 1 || divisorFactor != 1
	if scaled {
		a, b = T(a*dividendFactor), T(b*dividendFactor)
		c, d = T(c*divisorFactor), T(d*divisorFactor)
	}
	re, im = BaudinSmith(a, b, c, d)
	if scaled {
		undo := divisorFactor / dividendFactor
		re, im = T(re*undo), T(im*undo)
	}
	return re, im
}

// inwardFactor returns the power of two that moves x + yi away from the end of the range that it is near, or 1.
func inwardFactor[T fp.Float](x, y, tiny, boost T) T {
	larger := max(fp.Abs(x), fp.Abs(y))
	switch {
	case larger >= fp.Max[T]()/2:
		return 0.5
	case larger <= tiny:
		return boost
	}
	return 1
}
