package gpu

import (
	"cmp"
	"context"
	"fmt"

	"github.com/argand/argand/internal/numeric/reduce"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/arrays"
)

// Sum returns the sum of a real or complex array, or 0 if it is empty. Each part is the true sum, rounded once to the
// array's format; a complex128 holds that exactly, and for a real array its imaginary part is 0. Every run on every
// adapter gives the bits of core.Sum.
func (a *Array) Sum(ctx context.Context) (complex128, error) {
	return a.reduce("sum", func() (re, im uint64, err error) { return a.add(ctx, nil, 0) })
}

// Dot returns Σ a[i]·b[i] as [Array.Sum] would, with no product rounded. The arrays have one type and length.
func (a *Array) Dot(ctx context.Context, b *Array) (complex128, error) { return a.dot(ctx, b, 0) }

// DotConj returns Σ conj(a[i])·b[i], the inner product, as [Array.Dot] would.
func (a *Array) DotConj(ctx context.Context, b *Array) (complex128, error) { return a.dot(ctx, b, 1) }

// Product returns the product of a real or complex array, or 1 if it is empty, in the form that [Array.Sum] does. It
// is rounded to the format only at the end, so nothing overflows or underflows on the way, and the normwise error is
// within two roundoffs. Every run on every adapter gives the bits of core.Product.
func (a *Array) Product(ctx context.Context) (complex128, error) {
	return a.reduce("product", func() (re, im uint64, err error) { return a.multiply(ctx) })
}

func (a *Array) dot(ctx context.Context, b *Array, conjugate uint32) (complex128, error) {
	return a.reduce("dot product", func() (re, im uint64, err error) {
		if err := b.checkBeside("the second array", a, "the first array"); err != nil {
			return 0, 0, err
		}
		if b.elementType != a.elementType {
			return 0, 0, invalid("the first array is %v, and the second is %v", a.elementType, b.elementType)
		}
		return a.add(ctx, b, conjugate)
	})
}

// reduce checks the array, and decodes the parts that compute returns.
func (a *Array) reduce(name string, compute func() (re, im uint64, err error)) (complex128, error) {
	if err := a.check("the array"); err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	if !a.elementType.isFloat() {
		return 0, fmt.Errorf("%s: %w", name, invalid("the array is %v, and must be real or complex", a.elementType))
	}
	re, im, err := compute()
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	if a.elementType.Kind == Real {
		im = 0
	}
	return complex(a.elementType.Format.Float64(re), a.elementType.Format.Float64(im)), nil
}

// add sums a's elements or, if there is a b, their products with b's.
func (a *Array) add(ctx context.Context, b *Array, conjugate uint32) (re, im uint64, err error) {
	summation := arrays.Summation{Type: a.elementType.inner(), IsDot: b != nil}
	pipeline, err := plan.Cached(&a.device.Vetted, summation, func() (Pipeline, error) { return a.device.vetSummation(ctx, summation) })
	if err != nil {
		return 0, 0, err
	}
	if b = cmp.Or(b, a); !haveOneGuard(a, b) {
		if err := settle(ctx, b); err != nil {
			return 0, 0, err
		}
	}
	sum, err := a.addBy(ctx, pipeline, summation, b, conjugate)
	re, im = sum.Round(a.elementType.Format)
	return re, im, err
}

func (a *Array) addBy(ctx context.Context, pipeline Pipeline, summation arrays.Summation, b *Array, conjugate uint32) (sum reduce.ComplexSum, err error) {
	info := a.device.Info()
	groups := min(divideUp(a.device.affordable(summation.Work()), arrays.SumPerWorkgroup), arrays.SumMaxWorkgroups, info.Limits.Workgroups)
	span := spanWithin(groups*arrays.SumPerWorkgroup, a, b)

	totals := make([]int32, summation.Totals())
	for first := 0; first < a.length; first += span {
		count := min(span, a.length-first)
		x, xStart := a.at(first)
		y, yStart := b.at(first)
		params := memoryOf([]arrays.SumParams{{XStart: xStart, YStart: yStart, Count: uint32(count), Conjugate: conjugate}})
		if err := a.device.collect(ctx, pipeline, divideUp(count, arrays.SumPerWorkgroup), params, Bytes(totals), x, y); err != nil {
			return sum, err
		}
		summation.Collect(&sum, totals)
	}
	return sum, nil
}

func (a *Array) multiply(ctx context.Context) (re, im uint64, err error) {
	type key struct{ productOf Type }
	pipeline, err := plan.Cached(&a.device.Vetted, key{a.elementType}, func() (Pipeline, error) { return a.device.vetProduct(ctx, a.elementType) })
	if err != nil {
		return 0, 0, err
	}
	product, err := a.multiplyBy(ctx, pipeline)
	re, im = product.Round(a.elementType.Format)
	return re, im, err
}

func (a *Array) multiplyBy(ctx context.Context, pipeline Pipeline) (product reduce.Product, err error) {
	const perWorkgroup = arrays.WorkgroupSize * reduce.BlockLength
	info := a.device.Info()
	span := spanWithin(min(divideUp(a.device.affordable(arrays.ProductWork), perWorkgroup), info.Limits.Workgroups)*perWorkgroup, a)

	for first := 0; first < a.length; first += span {
		count := min(span, a.length-first)
		x, start := a.at(first)
		params := memoryOf([]arrays.ProductParams{{Start: start, Count: uint32(count)}})
		blocks := make([]reduce.Partial, divideUp(count, reduce.BlockLength))
		if err := a.device.collect(ctx, pipeline, divideUp(count, perWorkgroup), params, memoryOf(blocks), x); err != nil {
			return product, err
		}
		for _, block := range blocks {
			product.MulBlock(block)
		}
	}
	return product, nil
}
