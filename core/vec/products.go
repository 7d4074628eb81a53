package vec

import (
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/products"
	"github.com/argand/argand/internal/numeric/vectors"
)

// Mul sets dst[i] to x[i]·y[i], each part rounded once.
func Mul[E Number](dst, x, y []E) error {
	return binary("vec.Mul", &vectors.Mul, &products.Mul, dst, x, y)
}

// Div sets dst[i] to x[i]/y[i], each part rounded once.
func Div[E Number](dst, x, y []E) error {
	return binary("vec.Div", &vectors.Div, &products.Div, dst, x, y)
}

// MulAdd sets dst[i] to x[i]·y[i] + z[i], each part rounded once.
func MulAdd[E Number](dst, x, y, z []E) error {
	return kernelFor[E](&vectors.Fma, &products.MulAdd).Run("vec.MulAdd", lanes.Of(dst), lanes.Of(x), lanes.Of(y), lanes.Of(z))
}

// Norm sets dst[i] to |x[i]|², rounded once.
func Norm[R Float, C Complex](dst []R, x []C) error {
	return mixed[R, C]("vec.Norm", kernelFor[C](nil, &products.Norm), lanes.Of(dst), lanes.Of(x))
}

// Recip sets dst[i] to 1/x[i], each part rounded once.
func Recip[C Complex](dst, x []C) error { return unary("vec.Recip", nil, &products.Recip, dst, x) }

// DivIntoReal sets dst[i] to x[i]/y[i], each part rounded once. The real dividend is not promoted.
func DivIntoReal[C Complex, R Float](dst []C, x []R, y []C) error {
	return mixed[R, C]("vec.DivIntoReal", kernelFor[C](nil, &products.RealDiv), lanes.Of(dst), lanes.Of(x), lanes.Of(y))
}
