// Package vec applies Argand's operators and functions to Go's own slices, quickly and with the bits that the functions
// of packages core and precise give for one value. Only the sign and payload of a NaN may differ.
//
//	err := vec.Exp(dst, x)    // dst[i] = e^x[i]
//	err = vec.Mul(z, z, w)    // in place
//
// Every function follows the same rules, except that Product uses one core and no vectors:
//
//   - The slices have one length. dst may be an operand, but must not overlap one in any other way. Otherwise the function
//     returns an error, and writes nothing.
//   - It allocates nothing, and is safe for concurrent use.
//   - It uses AVX2 and FMA where the processor has them. Elsewhere, or with the build tag purego, it is portable Go.
//   - It shares 131,072 elements or more among GOMAXPROCS cores.
//
// An argument that is huge, tiny or not finite may leave the vector code, and take many times as long as an ordinary one.
// For a slice of core.Complex, pass core.AsComplex64(s) or core.AsComplex128(s).
package vec

import (
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/vectors"
)

// Float is the type of a real element.
type Float interface{ float32 | float64 }

// Complex is the type of a complex element.
type Complex interface{ complex64 | complex128 }

// Number is the type of any element.
type Number interface{ Float | Complex }

// kernelFor picks the kernel for a type of element.
func kernelFor[E Number](ofReal, ofComplex *vectors.Function) *lanes.Kernel {
	switch any(E(0)).(type) {
	case float32:
		return &ofReal.F32
	case float64:
		return &ofReal.F64
	case complex64:
		return &ofComplex.F32
	}
	return &ofComplex.F64
}

func unary[E Number](name string, ofReal, ofComplex *vectors.Function, dst, x []E) error {
	return kernelFor[E](ofReal, ofComplex).Run(name, lanes.Of(dst), lanes.Of(x))
}

func binary[E Number](name string, ofReal, ofComplex *vectors.Function, dst, x, y []E) error {
	return kernelFor[E](ofReal, ofComplex).Run(name, lanes.Of(dst), lanes.Of(x), lanes.Of(y))
}

// mixed runs a function that has both real and complex slices. Go's types cannot say that they have one precision.
func mixed[R Float, C Number](name string, kernel *lanes.Kernel, dst lanes.Slice, operands ...lanes.Slice) error {
	if format, _ := layoutOf[C](); format != fp.FormatOf[R]() {
		return fmt.Errorf("%s needs slices of one precision, and has []%T with []%T", name, R(0), C(0))
	}
	return kernel.Run(name, dst, operands...)
}
