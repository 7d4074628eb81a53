//argand:kernel

package fast

import "github.com/argand/argand/core/fp"

// Isnan reports whether x is a NaN. It reads bits, because a GPU may take x != x to be always false.
func Isnan(x float32) bool { return fp.IsNaN(x) }

// Isinf reports whether x is ±∞.
func Isinf(x float32) bool { return fp.IsInf(x) }

// Isfinite reports whether x is neither infinite nor a NaN.
func Isfinite(x float32) bool { return fp.IsFinite(x) }

// Signbit reports whether the sign bit of x is set, as it is in −0.
func Signbit(x float32) bool { return fp.SignBit(x) }

// Fabs returns x with its sign bit cleared.
func Fabs(x float32) float32 { return fp.Abs(x) }

// Fmax returns the greater of x and y. If just one is a NaN, it returns the other.
func Fmax(x, y float32) float32 {
	if fp.IsNaN(x) || !fp.IsNaN(y) && x < y {
		return y
	}
	return x
}

// Fmin returns the lesser of x and y. If just one is a NaN, it returns the other.
func Fmin(x, y float32) float32 {
	if fp.IsNaN(x) || !fp.IsNaN(y) && y < x {
		return y
	}
	return x
}
