//argand:kernel

package reduce

import "github.com/argand/argand/core/fp"

// These are the folds that add a block of terms without rounding, as vector code. Each takes only the terms whose size is
// in a window, from low up to but not including high. blocks.go chooses the windows, and has the proof.

// Extent folds x into the largest size so far, and the value just before the least size that is not zero. It passes over
// NaNs, and what comes before a zero is one.
func Extent[T fp.Float](largest, beforeLeast, x T) (T, T) {
	size := fp.Abs(x)
	if size > largest {
		largest = size
	}
	if before := fp.FromBits[T](fp.Bits(size) - 1); before < beforeLeast {
		beforeLeast = before
	}
	return largest, beforeLeast
}

// A bin is a sum in two parts. The coarse one starts at an anchor, and stays in its binade, so that its last place is
// fixed. The fine one takes what is below that place.
type bin struct{ coarse, fine float64 }

func (b bin) plus(x float64) bin {
	coarse := b.coarse + x
	return bin{coarse, b.fine + (x - (coarse - b.coarse))}
}

// A tally is the state of a fold.
type tally struct {
	terms, losses bin // of the rounded products, and of what their rounding lost
	low, high     float64
}

// excludes is false of a NaN, which thus shows in the bins.
func (t tally) excludes(x float64) bool { return fp.Abs(x) < t.low || fp.Abs(x) >= t.high }

// FoldTerm adds x.
func FoldTerm[T fp.Float](t tally, x T) tally {
	if t.excludes(float64(x)) {
		x = 0
	}
	t.terms = t.terms.plus(float64(x))
	return t
}

// FoldProduct adds x·y.
func FoldProduct[T fp.Float](t tally, x, y T) tally {
	if t.excludes(float64(float64(x) * float64(y))) {
		x = 0
	}
	return FoldEveryProduct(t, x, y)
}

// FoldImaginaryPart adds that of (a + bi)·(c + di).
func FoldImaginaryPart[T fp.Float](t tally, a, b, c, d T) tally {
	return FoldProduct(FoldProduct(t, a, d), b, c)
}

// FoldImaginaryPartConj adds that of (a − bi)·(c + di).
func FoldImaginaryPartConj[T fp.Float](t tally, a, b, c, d T) tally {
	return FoldImaginaryPart(t, a, -b, c, d)
}

// The folds below take every product, for a block that fits one window. They are a quarter quicker.

// FoldEveryProduct adds x·y. A product of float32 values loses nothing.
func FoldEveryProduct[T fp.Float](t tally, x, y T) tally {
	product, lost := fp.TwoProduct(float64(x), float64(y))
	if fp.IsF64[T]() {
		t.losses = t.losses.plus(lost)
	}
	t.terms = t.terms.plus(product)
	return t
}

// FoldEveryImaginaryPart adds that of (a + bi)·(c + di).
func FoldEveryImaginaryPart[T fp.Float](t tally, a, b, c, d T) tally {
	return FoldEveryProduct(FoldEveryProduct(t, a, d), b, c)
}

// FoldEveryImaginaryPartConj adds that of (a − bi)·(c + di).
func FoldEveryImaginaryPartConj[T fp.Float](t tally, a, b, c, d T) tally {
	return FoldEveryImaginaryPart(t, a, -b, c, d)
}
