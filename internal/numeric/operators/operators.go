//argand:kernel

// Package operators gives Go's operators and conversions names, so that they reach WGSL, arrays and the command line as
// functions do.
package operators

import "github.com/argand/argand/core/fp"

// Add returns x + y.
func Add[T fp.Float](x, y T) T { return x + y }

// Sub returns x − y.
func Sub[T fp.Float](x, y T) T { return x - y }

// Mul returns x·y.
func Mul[T fp.Float](x, y T) T { return T(x * y) }

// Div returns x / y.
func Div[T fp.Float](x, y T) T { return x / y }

// Neg returns −x.
func Neg[T fp.Float](x T) T { return -x }

// Equal reports whether x = y. The two zeros are equal, and a NaN equals nothing.
func Equal[T fp.Float](x, y T) bool { return x == y }

// Less reports whether x < y.
func Less[T fp.Float](x, y T) bool { return x < y }

// LessEqual reports whether x ≤ y.
func LessEqual[T fp.Float](x, y T) bool { return x <= y }

// Complex returns x + yi.
func Complex[T fp.Float](x, y T) (re, im T) { return x, y }

// Real returns the real part.
func Real[T fp.Float](re, _ T) T { return re }

// Imag returns the imaginary part.
func Imag[T fp.Float](_, im T) T { return im }

// ComplexEqual reports whether a + bi = c + di.
func ComplexEqual[T fp.Float](a, b, c, d T) bool { return a == c && b == d }

// ComplexEqualReal reports whether a + bi = x.
func ComplexEqualReal[T fp.Float](a, b, x T) bool { return a == x && b == 0 }

// FromF32 returns x, rounded once.
func FromF32[T fp.Float](x float32) T { return T(x) }

// ToF32 returns x, rounded once.
func ToF32[T fp.Float](x T) float32 { return float32(x) }

// FromI32 returns n, rounded once.
func FromI32[T fp.Float](n int32) T { return T(n) }

// ComplexFromF32 returns a + bi, each part rounded once.
func ComplexFromF32[T fp.Float](a, b float32) (re, im T) { return T(a), T(b) }

// ComplexToF32 returns a + bi, each part rounded once.
func ComplexToF32[T fp.Float](a, b T) (re, im float32) { return float32(a), float32(b) }
