package vec

import (
	"fmt"
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/reduce"
)

// Sum returns the sum of the terms, or 0 if there are none. Each part is the true sum rounded once, so the order of the
// terms does not matter, and nothing overflows on the way.
func Sum[E Number](terms []E) E {
	return sumOf(reduce.RealTerms, reduce.ComplexTerms, terms, nil)
}

// Dot returns Σ x[i]·y[i], each part rounded once. It is an error if the lengths differ.
func Dot[E Number](x, y []E) (E, error) { return dot("vec.Dot", reduce.ComplexProducts, x, y) }

// DotConj returns Σ conj(x[i])·y[i], the inner product, each part rounded once. It is an error if the lengths differ.
func DotConj[E Number](x, y []E) (E, error) {
	return dot("vec.DotConj", reduce.ConjugateProducts, x, y)
}

// SumNorm returns Σ |x|² over the terms, rounded once to float64.
func SumNorm[E Number](terms []E) float64 {
	var total reduce.ComplexSum
	addSlices(&total, reduce.RealProducts, terms, terms)
	return fp.FromBits[float64](total[0].Round(fp.F64))
}

// Product returns the product of the factors, or 1 if there are none, with the bits and the bound of core.Product. The
// factors are taken in order, on one core and without vectors.
func Product[E Number](factors []E) E {
	var product reduce.Product
	for _, factor := range factors {
		switch x := any(factor).(type) {
		case float32:
			product.Mul(complex(float64(x), 0))
		case float64:
			product.Mul(complex(x, 0))
		case complex64:
			product.Mul(complex128(x))
		case complex128:
			product.Mul(x)
		}
	}
	format, _ := layoutOf[E]()
	return fromEncodings[E](product.Round(format))
}

func dot[E Number](name string, ofComplex reduce.Form, x, y []E) (E, error) {
	if len(x) != len(y) {
		return 0, fmt.Errorf("%s needs slices of one length, and x and y have %d and %d elements", name, len(x), len(y))
	}
	return sumOf(reduce.RealProducts, ofComplex, x, y), nil
}

func sumOf[E Number](form, ofComplex reduce.Form, x, y []E) E {
	var total reduce.ComplexSum
	format, parts := layoutOf[E]()
	if parts == 1 {
		addSlices(&total, form, x, y)
		return fromEncodings[E](total[0].Round(format), 0)
	}
	addSlices(&total, ofComplex, x, y)
	return fromEncodings[E](total.Round(format))
}

func addSlices[E Number](total *reduce.ComplexSum, form reduce.Form, x, y []E) {
	if format, _ := layoutOf[E](); format == fp.F32 {
		reduce.AddSlices(total, form, partsOf[float32](x), partsOf[float32](y))
	} else {
		reduce.AddSlices(total, form, partsOf[float64](x), partsOf[float64](y))
	}
}

// layoutOf returns the format of an element's parts, and how many it has.
func layoutOf[E Number]() (format fp.Format, parts int) {
	switch any(E(0)).(type) {
	case float32:
		return fp.F32, 1
	case float64:
		return fp.F64, 1
	case complex64:
		return fp.F32, 2
	}
	return fp.F64, 2
}

func partsOf[T Float, E Number](s []E) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])/unsafe.Sizeof(T(0))))
}

// fromEncodings ignores im for a real type.
func fromEncodings[E Number](re, im uint64) E {
	if format, _ := layoutOf[E](); format == fp.F32 {
		return *(*E)(unsafe.Pointer(&[2]uint32{uint32(re), uint32(im)}))
	}
	return *(*E)(unsafe.Pointer(&[2]uint64{re, im}))
}
