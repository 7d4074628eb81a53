package core

import (
	"fmt"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/reduce"
)

// Sum returns the sum of the terms, or 0 if there are none. Each part is the true sum rounded once, so the order of the
// terms does not matter, and nothing overflows on the way.
func Sum[Z Number[Z]](terms []Z) Z {
	var total reduce.ComplexSum
	addSlices(&total, reduce.ComplexTerms, terms, nil)
	return roundedSum[Z](&total)
}

// addSlices gives package reduce the parts themselves, or those of a narrow format as float32, some at a time.
func addSlices[Z Number[Z]](total *reduce.ComplexSum, form reduce.Form, x, y []Z) {
	var z Z
	switch z.format() {
	case fp.F64:
		reduce.AddSlices(total, form, reinterpret[float64](x), reinterpret[float64](y))
	case fp.F32:
		reduce.AddSlices(total, form, reinterpret[float32](x), reinterpret[float32](y))
	default:
		room := spareWidened.Get().(*widened)
		for start := 0; start < len(x); start += len(room[0]) {
			reduce.AddSlices(total, form, widen(room[0][:], x[start:]), widen(room[1][:], y[min(start, len(y)):]))
		}
		spareWidened.Put(room)
	}
}

type widened [2][1024]complex64

var spareWidened = sync.Pool{New: func() any { return new(widened) }}

// widen returns the parts of as many values as there is room for.
func widen[Z Number[Z]](room []complex64, values []Z) []float32 {
	room = room[:min(len(room), len(values))]
	for i := range room {
		room[i] = complex64(values[i].Complex128())
	}
	return reinterpret[float32](room)
}

// Product returns the product of the factors, or 1 if there are none. The running product keeps about 120 bits and an
// unbounded exponent, so nothing overflows or underflows on the way, and for up to 2^40 factors the normwise error is
// within two roundoffs.
func Product[Z Number[Z]](factors []Z) Z {
	var product reduce.Product
	for _, z := range factors {
		product.Mul(z.Complex128())
	}
	var z Z
	return z.withEncodings(product.Round(z.format()))
}

// Dot returns Σ x[i]·y[i], each part rounded once. A term with an infinity or a NaN is what Mul gives. It is an error if
// the lengths differ.
func Dot[Z Number[Z]](x, y []Z) (Z, error) { return dot(reduce.ComplexProducts, x, y) }

// DotConj returns Σ conj(x[i])·y[i], the inner product, each part rounded once. It is an error if the lengths differ.
func DotConj[Z Number[Z]](x, y []Z) (Z, error) { return dot(reduce.ConjugateProducts, x, y) }

func dot[Z Number[Z]](form reduce.Form, x, y []Z) (Z, error) {
	if len(x) != len(y) {
		var zero Z
		return zero, fmt.Errorf("a dot product needs slices of one length, and these have %d and %d elements", len(x), len(y))
	}
	var total reduce.ComplexSum
	addSlices(&total, form, x, y)
	return roundedSum[Z](&total), nil
}

// SumNorm returns Σ |z|² over the terms, rounded once to float64.
func SumNorm[Z Number[Z]](terms []Z) float64 {
	var total reduce.ComplexSum
	addSlices(&total, reduce.RealProducts, terms, terms)
	return fp.FromBits[float64](total[0].Round(fp.F64))
}

// An Accumulator is a sum that goroutines may add to at the same time. Each call is atomic in both parts at once. The
// sum is held exactly, so it has the same bits however the calls interleave.
//
// The zero value is an empty sum. An Accumulator must not be copied once it is in use.
type Accumulator[T fp.Float] struct {
	mutex sync.Mutex
	total reduce.ComplexSum
}

// Add adds the terms, all in one atomic step.
func (a *Accumulator[T]) Add(terms ...Complex[T]) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for _, z := range terms {
		a.total.Add(z.Complex128())
	}
}

// AddProduct adds z·w, without rounding it.
func (a *Accumulator[T]) AddProduct(z, w Complex[T]) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.total.AddProduct(z.Complex128(), w.Complex128())
}

// Load returns the sum so far, each part rounded once.
func (a *Accumulator[T]) Load() Complex[T] {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return roundedSum[Complex[T]](&a.total)
}

// Reset empties the accumulator and returns the sum that it held, in one atomic step.
func (a *Accumulator[T]) Reset() Complex[T] {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	sum := roundedSum[Complex[T]](&a.total)
	a.total = reduce.ComplexSum{}
	return sum
}

func roundedSum[Z Number[Z]](s *reduce.ComplexSum) Z {
	var z Z
	return z.withEncodings(s.Round(z.format()))
}
