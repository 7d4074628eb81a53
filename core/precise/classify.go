//argand:kernel

package precise

import "github.com/argand/argand/core/fp"

// A Class is a kind of floating-point value. It is an int32 in WGSL.
type Class int32

// The classes, numbered as glibc numbers FP_NAN and the others.
const (
	ClassNaN Class = iota
	ClassInfinite
	ClassZero
	ClassSubnormal
	ClassNormal
)

// Fpclassify returns the class of x. Like the other classifiers it reads bits, so it is right on every GPU.
func Fpclassify[T fp.Float](x T) Class {
	switch {
	case fp.IsNaN(x):
		return ClassNaN
	case fp.IsInf(x):
		return ClassInfinite
	case fp.IsZero(x):
		return ClassZero
	case fp.IsNormal(x):
		return ClassNormal
	}
	return ClassSubnormal
}

// Isnan reports whether x is a NaN.
func Isnan[T fp.Float](x T) bool { return fp.IsNaN(x) }

// Isinf reports whether x is ±∞.
func Isinf[T fp.Float](x T) bool { return fp.IsInf(x) }

// Isfinite reports whether x is neither infinite nor a NaN.
func Isfinite[T fp.Float](x T) bool { return fp.IsFinite(x) }

// Isnormal reports whether x is finite, and neither zero nor subnormal.
func Isnormal[T fp.Float](x T) bool { return fp.IsNormal(x) }

// Signbit reports whether the sign bit of x is set, as it is in −0.
func Signbit[T fp.Float](x T) bool { return fp.SignBit(x) }

// Fabs returns x with its sign bit cleared.
func Fabs[T fp.Float](x T) T { return fp.Abs(x) }

// Copysign returns x with the sign bit of sign.
func Copysign[T fp.Float](x, sign T) T { return fp.CopySign(x, sign) }

// Nan returns a quiet NaN.
func Nan[T fp.Float]() T { return fp.NaN[T]() }
