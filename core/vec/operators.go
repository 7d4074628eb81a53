package vec

import (
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/vectors"
)

// Add sets dst[i] to x[i] + y[i].
func Add[E Number](dst, x, y []E) error {
	return binary("vec.Add", &vectors.Add, &vectors.Cadd, dst, x, y)
}

// Sub sets dst[i] to x[i] − y[i].
func Sub[E Number](dst, x, y []E) error {
	return binary("vec.Sub", &vectors.Sub, &vectors.Csub, dst, x, y)
}

// Neg sets dst[i] to −x[i].
func Neg[E Number](dst, x []E) error { return unary("vec.Neg", &vectors.Neg, &vectors.Cneg, dst, x) }

// Conj sets dst[i] to the complex conjugate of x[i].
func Conj[C Complex](dst, x []C) error { return unary("vec.Conj", nil, &vectors.Conj, dst, x) }

// Abs sets dst[i] to |x[i]|: for a complex number within 1 step, and overflowing only if that value does.
func Abs[R Float, E Number](dst []R, x []E) error {
	return mixed[R, E]("vec.Abs", kernelFor[E](&vectors.Fabs, &vectors.Cabs), lanes.Of(dst), lanes.Of(x))
}

// Real sets dst[i] to the real part of x[i].
func Real[R Float, C Complex](dst []R, x []C) error {
	return mixed[R, C]("vec.Real", kernelFor[C](nil, &vectors.Creal), lanes.Of(dst), lanes.Of(x))
}

// Imag sets dst[i] to the imaginary part of x[i].
func Imag[R Float, C Complex](dst []R, x []C) error {
	return mixed[R, C]("vec.Imag", kernelFor[C](nil, &vectors.Cimag), lanes.Of(dst), lanes.Of(x))
}

// FromParts sets dst[i] to x[i] + y[i]·i.
func FromParts[C Complex, R Float](dst []C, x, y []R) error {
	return mixed[R, C]("vec.FromParts", kernelFor[C](nil, &vectors.Cmplx), lanes.Of(dst), lanes.Of(x), lanes.Of(y))
}

// withReal runs a function of a complex and a real operand.
func withReal[C Complex, R Float](name string, f *vectors.Function, dst, x []C, y []R) error {
	return mixed[R, C](name, kernelFor[C](nil, f), lanes.Of(dst), lanes.Of(x), lanes.Of(y))
}

// AddReal sets dst[i] to x[i] + y[i]. Here and below the real operand is not promoted, so a zero part keeps its sign.
func AddReal[C Complex, R Float](dst, x []C, y []R) error {
	return withReal("vec.AddReal", &vectors.CaddReal, dst, x, y)
}

// SubReal sets dst[i] to x[i] − y[i].
func SubReal[C Complex, R Float](dst, x []C, y []R) error {
	return withReal("vec.SubReal", &vectors.CsubReal, dst, x, y)
}

// SubFromReal sets dst[i] to x[i] − y[i].
func SubFromReal[C Complex, R Float](dst []C, x []R, y []C) error {
	return mixed[R, C]("vec.SubFromReal", kernelFor[C](nil, &vectors.RealCsub), lanes.Of(dst), lanes.Of(x), lanes.Of(y))
}

// MulReal sets dst[i] to x[i]·y[i].
func MulReal[C Complex, R Float](dst, x []C, y []R) error {
	return withReal("vec.MulReal", &vectors.CmulReal, dst, x, y)
}

// DivReal sets dst[i] to x[i]/y[i].
func DivReal[C Complex, R Float](dst, x []C, y []R) error {
	return withReal("vec.DivReal", &vectors.CdivReal, dst, x, y)
}

// MulRealAdd sets dst[i] to x[i]·y[i] + z[i], each part rounded once.
func MulRealAdd[C Complex, R Float](dst, x []C, y []R, z []C) error {
	return mixed[R, C]("vec.MulRealAdd", kernelFor[C](nil, &vectors.CmuladdReal), lanes.Of(dst), lanes.Of(x), lanes.Of(y), lanes.Of(z))
}
