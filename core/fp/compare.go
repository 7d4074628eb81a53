package fp

import (
	"math"

	"github.com/argand/argand/internal/numeric/soft"
)

// Less reports whether x < y. It is false if either is a NaN.
func (f Format) Less(x, y uint64) bool { return soft.Less(f.soft(), x, y) }

// LessEqual reports whether x ≤ y. It is false if either is a NaN.
func (f Format) LessEqual(x, y uint64) bool { return soft.LessEqual(f.soft(), x, y) }

// Equal is IEEE 754's equality: +0 equals −0, and a NaN equals nothing, not even itself.
func (f Format) Equal(x, y uint64) bool { return soft.Equal(f.soft(), x, y) }

// Same reports whether x and y are the same result: the same bits, or both NaN. It tells +0 from −0.
func (f Format) Same(x, y uint64) bool { return x == y || f.IsNaN(x) && f.IsNaN(y) }

// EqualAbsolute is imate's is_equal. In f32 and f64 it reports whether |x − y| ≤ 2·Eps, with the difference rounded to
// the format, so an infinity does not equal itself. In the narrower formats it is [Format.Equal].
//
// A fixed tolerance suits only values near 1: it calls 1e-20 and -1e-30 equal, and above 4 it allows no error at
// all. Prefer [Format.Within].
func (f Format) EqualAbsolute(x, y uint64) bool {
	if f != F32 && f != F64 {
		return f.Equal(x, y)
	}
	return f.LessEqual(f.Abs(f.Sub(x, y)), f.Scale(f.Eps(), 1))
}

// Within reports whether x and y are at most this many [Format.Steps] apart. It is false if either is a NaN, so with
// 0 steps it is [Format.Equal].
func (f Format) Within(x, y, steps uint64) bool {
	return !f.IsNaN(x) && !f.IsNaN(y) && f.Steps(x, y) <= steps
}

// Steps returns how far apart x and y are: neighbouring values are 1 apart, +0 and −0 are 0 apart, and an infinity is
// one step past the largest finite value. Two NaNs are 0 apart, and a NaN is [math.MaxUint64] from everything else.
func (f Format) Steps(x, y uint64) uint64 {
	switch xIsNaN, yIsNaN := f.IsNaN(x), f.IsNaN(y); {
	case xIsNaN && yIsNaN:
		return 0
	case xIsNaN || yIsNaN:
		return math.MaxUint64
	}
	return soft.Steps(f.soft(), x, y)
}

// Next returns the value n steps above x, or below it for a negative n. It stops at ±[Format.Inf].
// A zero that is reached keeps the sign of x, and a NaN stays as it is.
func (f Format) Next(x uint64, n int64) uint64 {
	if f.IsNaN(x) {
		return x
	}
	magnitude, distance := f.Abs(x), uint64(n)
	if n < 0 {
		distance = -distance
	}
	switch {
	case (n < 0) == f.SignBit(x):
		return f.CopySign(min(magnitude+distance, f.Inf()), x)
	case distance <= magnitude:
		return f.CopySign(magnitude-distance, x)
	}
	return f.Neg(f.CopySign(min(distance-magnitude, f.Inf()), x))
}
