package vec

import (
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/vectors"
)

// The functions of real elements are those of package precise, and within 1 step. The functions of complex elements are
// the methods of core.Complex, and each part is within 2 steps unless their comments say otherwise.

// Sqrt sets dst[i] to √x[i]. A real root is correctly rounded, and a complex one has a real part that is not negative.
func Sqrt[E Number](dst, x []E) error {
	return unary("vec.Sqrt", &vectors.Sqrt, &vectors.Csqrt, dst, x)
}

// Rsqrt sets dst[i] to 1/√x[i].
func Rsqrt[E Number](dst, x []E) error {
	return unary("vec.Rsqrt", &vectors.Rsqrt, &vectors.Crsqrt, dst, x)
}

// Exp sets dst[i] to e^x[i].
func Exp[E Number](dst, x []E) error { return unary("vec.Exp", &vectors.Exp, &vectors.Cexp, dst, x) }

// Expm1 sets dst[i] to e^x[i] − 1.
func Expm1[E Number](dst, x []E) error {
	return unary("vec.Expm1", &vectors.Expm1, &vectors.Cexpm1, dst, x)
}

// Log sets dst[i] to the natural logarithm of x[i].
func Log[E Number](dst, x []E) error { return unary("vec.Log", &vectors.Log, &vectors.Clog, dst, x) }

// Log10 sets dst[i] to the decimal logarithm of x[i].
func Log10[E Number](dst, x []E) error {
	return unary("vec.Log10", &vectors.Log10, &vectors.Clog10, dst, x)
}

// Log1p sets dst[i] to the natural logarithm of 1 + x[i].
func Log1p[E Number](dst, x []E) error {
	return unary("vec.Log1p", &vectors.Log1p, &vectors.Clog1p, dst, x)
}

// Sin sets dst[i] to the sine of x[i].
func Sin[E Number](dst, x []E) error { return unary("vec.Sin", &vectors.Sin, &vectors.Csin, dst, x) }

// Cos sets dst[i] to the cosine of x[i].
func Cos[E Number](dst, x []E) error { return unary("vec.Cos", &vectors.Cos, &vectors.Ccos, dst, x) }

// Tan sets dst[i] to the tangent of x[i].
func Tan[E Number](dst, x []E) error { return unary("vec.Tan", &vectors.Tan, &vectors.Ctan, dst, x) }

// Asin sets dst[i] to the inverse sine of x[i].
func Asin[E Number](dst, x []E) error {
	return unary("vec.Asin", &vectors.Asin, &vectors.Casin, dst, x)
}

// Acos sets dst[i] to the inverse cosine of x[i].
func Acos[E Number](dst, x []E) error {
	return unary("vec.Acos", &vectors.Acos, &vectors.Cacos, dst, x)
}

// Atan sets dst[i] to the inverse tangent of x[i].
func Atan[E Number](dst, x []E) error {
	return unary("vec.Atan", &vectors.Atan, &vectors.Catan, dst, x)
}

// Sinh sets dst[i] to the hyperbolic sine of x[i].
func Sinh[E Number](dst, x []E) error {
	return unary("vec.Sinh", &vectors.Sinh, &vectors.Csinh, dst, x)
}

// Cosh sets dst[i] to the hyperbolic cosine of x[i].
func Cosh[E Number](dst, x []E) error {
	return unary("vec.Cosh", &vectors.Cosh, &vectors.Ccosh, dst, x)
}

// Tanh sets dst[i] to the hyperbolic tangent of x[i].
func Tanh[E Number](dst, x []E) error {
	return unary("vec.Tanh", &vectors.Tanh, &vectors.Ctanh, dst, x)
}

// Asinh sets dst[i] to the inverse hyperbolic sine of x[i].
func Asinh[E Number](dst, x []E) error {
	return unary("vec.Asinh", &vectors.Asinh, &vectors.Casinh, dst, x)
}

// Acosh sets dst[i] to the inverse hyperbolic cosine of x[i].
func Acosh[E Number](dst, x []E) error {
	return unary("vec.Acosh", &vectors.Acosh, &vectors.Cacosh, dst, x)
}

// Atanh sets dst[i] to the inverse hyperbolic tangent of x[i].
func Atanh[E Number](dst, x []E) error {
	return unary("vec.Atanh", &vectors.Atanh, &vectors.Catanh, dst, x)
}

// Pow sets dst[i] to x[i]^y[i]. A complex power has the bound of core.Complex.Pow.
func Pow[E Number](dst, x, y []E) error {
	return binary("vec.Pow", &vectors.Pow, &vectors.Cpow, dst, x, y)
}

// PowReal is [Pow] with real exponents.
func PowReal[C Complex, R Float](dst, x []C, y []R) error {
	return withReal("vec.PowReal", &vectors.CpowReal, dst, x, y)
}

// Arg sets dst[i] to the angle of x[i] from the positive real axis, in [−π, π], within 1 step.
func Arg[R Float, C Complex](dst []R, x []C) error {
	return mixed[R, C]("vec.Arg", kernelFor[C](nil, &vectors.Carg), lanes.Of(dst), lanes.Of(x))
}

// Polar sets dst[i] to the number with the modulus x[i] and the angle y[i].
func Polar[C Complex, R Float](dst []C, x, y []R) error {
	return mixed[R, C]("vec.Polar", kernelFor[C](nil, &vectors.Cpolar), lanes.Of(dst), lanes.Of(x), lanes.Of(y))
}

// Cbrt sets dst[i] to ∛x[i].
func Cbrt[R Float](dst, x []R) error { return unary("vec.Cbrt", &vectors.Cbrt, nil, dst, x) }

// Rcbrt sets dst[i] to 1/∛x[i].
func Rcbrt[R Float](dst, x []R) error { return unary("vec.Rcbrt", &vectors.Rcbrt, nil, dst, x) }

// Exp2 sets dst[i] to 2^x[i].
func Exp2[R Float](dst, x []R) error { return unary("vec.Exp2", &vectors.Exp2, nil, dst, x) }

// Exp10 sets dst[i] to 10^x[i].
func Exp10[R Float](dst, x []R) error { return unary("vec.Exp10", &vectors.Exp10, nil, dst, x) }

// Log2 sets dst[i] to the binary logarithm of x[i].
func Log2[R Float](dst, x []R) error { return unary("vec.Log2", &vectors.Log2, nil, dst, x) }

// Sinpi sets dst[i] to sin(π·x[i]).
func Sinpi[R Float](dst, x []R) error { return unary("vec.Sinpi", &vectors.Sinpi, nil, dst, x) }

// Cospi sets dst[i] to cos(π·x[i]).
func Cospi[R Float](dst, x []R) error { return unary("vec.Cospi", &vectors.Cospi, nil, dst, x) }

// Tanpi sets dst[i] to tan(π·x[i]).
func Tanpi[R Float](dst, x []R) error { return unary("vec.Tanpi", &vectors.Tanpi, nil, dst, x) }

// Hypot sets dst[i] to √(x[i]² + y[i]²), which overflows only if that value does.
func Hypot[R Float](dst, x, y []R) error { return binary("vec.Hypot", &vectors.Hypot, nil, dst, x, y) }

// Atan2 sets dst[i] to the angle whose tangent is x[i]/y[i], in [−π, π]. As in math.Atan2, the height comes first.
func Atan2[R Float](dst, x, y []R) error { return binary("vec.Atan2", &vectors.Atan2, nil, dst, x, y) }
