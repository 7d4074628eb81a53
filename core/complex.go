package core

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/single"
)

// Complex is the number Re + Im·i. The zero value is 0, and == and != are IEEE equality of both parts.
//
// Its layout is that of complex64 or complex128, std::complex, cuFloatComplex or cuDoubleComplex, and, for float32,
// WGSL's vec2f.
type Complex[T fp.Float] struct{ Re, Im T }

// Number is the constraint that every [Complex] and [Narrow] type Z satisfies, and no other type does.
type Number[Z any] interface {
	// Complex128 returns the number exactly.
	Complex128() complex128

	format() fp.Format
	encodings() (re, im uint64)
	withEncodings(re, im uint64) Z
}

// New returns re + im·i.
func New[T fp.Float](re, im T) Complex[T] { return Complex[T]{re, im} }

// FromReal returns x + 0i.
func FromReal[T fp.Float](x T) Complex[T] { return Complex[T]{Re: x} }

// Polar returns r·(cos θ + i·sin θ), each part within 2 steps for any θ. A negative r is allowed.
func Polar[T fp.Float](r, theta T) Complex[T] { return New(single.Polar(r, theta)) }

// FromComplex64 returns z as a Complex.
func FromComplex64(z complex64) Complex[float32] { return New(real(z), imag(z)) }

// FromComplex128 returns z as a Complex.
func FromComplex128(z complex128) Complex[float64] { return New(real(z), imag(z)) }

// Convert returns z with parts of type T, each rounded once if T is the narrower.
func Convert[T fp.Float, Z Number[Z]](z Z) Complex[T] {
	exact := z.Complex128()
	return New(T(real(exact)), T(imag(exact)))
}

// Parts returns the real and the imaginary part.
func (z Complex[T]) Parts() (re, im T) { return z.Re, z.Im }

// Complex64 returns z as Go's own type, each part rounded once if T is float64.
func (z Complex[T]) Complex64() complex64 { return complex(float32(z.Re), float32(z.Im)) }

// Complex128 returns z as Go's own type, exactly.
func (z Complex[T]) Complex128() complex128 { return complex(float64(z.Re), float64(z.Im)) }

// Equal reports whether z == w: −0 equals +0, and a NaN equals nothing.
func (z Complex[T]) Equal(w Complex[T]) bool { return z == w }

// EqualReal reports whether z is the real number x.
func (z Complex[T]) EqualReal(x T) bool { return z.Re == x && z.Im == 0 }

// IsInf reports whether either part is infinite. As in C, such a number is an infinity even if its other part is a NaN.
func (z Complex[T]) IsInf() bool { return fp.IsInf(z.Re) || fp.IsInf(z.Im) }

// IsNaN reports whether either part is a NaN and neither is infinite.
func (z Complex[T]) IsNaN() bool { return !z.IsFinite() && !z.IsInf() }

// IsFinite reports whether neither part is infinite or a NaN.
func (z Complex[T]) IsFinite() bool { return fp.IsFinite(z.Re) && fp.IsFinite(z.Im) }

func (Complex[T]) format() fp.Format { return fp.FormatOf[T]() }

func (z Complex[T]) encodings() (re, im uint64) { return fp.Bits(z.Re), fp.Bits(z.Im) }

func (Complex[T]) withEncodings(re, im uint64) Complex[T] {
	return New(fp.FromBits[T](re), fp.FromBits[T](im))
}

// rounded returns re + im·i as a Z, each part rounded once.
func rounded[Z Number[Z]](re, im float64) Z {
	var z Z
	return z.withEncodings(z.format().FromFloat64(re), z.format().FromFloat64(im))
}
