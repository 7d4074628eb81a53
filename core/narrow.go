package core

import "github.com/argand/argand/core/fp"

// The encodings of the formats that Go has no type for. Each holds a bit pattern, so F16(0x3c00) is 1.
type (
	// F16 is the encoding of an IEEE 754 binary16 value.
	F16 uint16
	// BF16 is the encoding of a bfloat16 value.
	BF16 uint16
	// E4M3 is the encoding of an OCP fp8 value with 4 exponent bits. It has no infinity, and overflow gives NaN.
	E4M3 uint8
	// E5M2 is the encoding of an OCP fp8 value with 5 exponent bits.
	E5M2 uint8
)

// Encoding is the type parameter of [Narrow].
type Encoding interface{ F16 | BF16 | E4M3 | E5M2 }

// Narrow is a complex number stored in two 16-bit or two 8-bit floats, the real part first. The zero value is 0.
//
// Each part of each arithmetic result is the true value rounded once. A real operand is a float64, and is rounded to
// the format first, as a constant would be. For a function that has no method, such as a power, go through
// [Narrow.Widen] and [ToNarrow].
//
// Go's == compares the encodings; [Narrow.Equal] compares the numbers.
type Narrow[E Encoding] struct{ re, im E }

// NewNarrow returns re + im·i, each part rounded once.
func NewNarrow[E Encoding](re, im float64) Narrow[E] { return rounded[Narrow[E]](re, im) }

// ToNarrow returns z, which is a [Complex] or another Narrow, with each part rounded once.
func ToNarrow[E Encoding, Z Number[Z]](z Z) Narrow[E] {
	exact := z.Complex128()
	return NewNarrow[E](real(exact), imag(exact))
}

// NarrowFromBits returns the number whose parts have these encodings.
func NarrowFromBits[E Encoding](re, im E) Narrow[E] { return Narrow[E]{re, im} }

// Bits returns the encodings of the parts.
func (z Narrow[E]) Bits() (re, im E) { return z.re, z.im }

// Real returns the real part, exactly.
func (z Narrow[E]) Real() float64 { return z.format().Float64(uint64(z.re)) }

// Imag returns the imaginary part, exactly.
func (z Narrow[E]) Imag() float64 { return z.format().Float64(uint64(z.im)) }

// SetReal sets the real part to x, rounded once.
func (z *Narrow[E]) SetReal(x float64) { z.re = E(z.format().FromFloat64(x)) }

// SetImag sets the imaginary part to x, rounded once.
func (z *Narrow[E]) SetImag(x float64) { z.im = E(z.format().FromFloat64(x)) }

// Widen returns z with float32 parts, exactly.
func (z Narrow[E]) Widen() Complex[float32] { return Convert[float32](z) }

// Complex128 returns z as Go's own type, exactly.
func (z Narrow[E]) Complex128() complex128 { return complex(z.Real(), z.Imag()) }

// Equal reports whether z and w are the same number: −0 equals +0, and a NaN equals nothing.
func (z Narrow[E]) Equal(w Narrow[E]) bool { return EqualMixed(z, w) }

// EqualReal reports whether z is the real number x, once x is rounded to the format.
func (z Narrow[E]) EqualReal(x float64) bool { return z.Equal(NewNarrow[E](x, 0)) }

// IsInf reports whether either part is infinite.
func (z Narrow[E]) IsInf() bool { return z.Widen().IsInf() }

// IsNaN reports whether either part is a NaN and neither is infinite.
func (z Narrow[E]) IsNaN() bool { return z.Widen().IsNaN() }

// IsFinite reports whether neither part is infinite or a NaN.
func (z Narrow[E]) IsFinite() bool { return z.Widen().IsFinite() }

func (z Narrow[E]) format() fp.Format {
	switch any(z.re).(type) {
	case F16:
		return fp.F16
	case BF16:
		return fp.BF16
	case E4M3:
		return fp.E4M3
	}
	return fp.E5M2
}

func (z Narrow[E]) encodings() (re, im uint64) { return uint64(z.re), uint64(z.im) }

func (Narrow[E]) withEncodings(re, im uint64) Narrow[E] { return Narrow[E]{E(re), E(im)} }
