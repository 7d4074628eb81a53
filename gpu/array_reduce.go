package gpu

import (
	"cmp"
	"context"
	"fmt"

	"github.com/argand/argand/internal/arrays"
	"github.com/argand/argand/internal/reduce"
)

// Sum returns the sum of a real or complex array, or 0 if it is empty. Each part is the true sum, rounded once to the
// array's format; a complex128 holds that exactly, and for a real array its imaginary part is 0. Every run on every
// adapter gives the bits of core.Sum.
func (a *Array) Sum(ctx context.Context) (complex128, error) {
	return a.reduce("sum", func() (re, im uint64, err error) { return a.add(ctx, nil, false) })
}

// Dot returns Σ a[i]·b[i] as [Array.Sum] would, with no product rounded. The arrays have one type and length.
func (a *Array) Dot(ctx context.Context, b *Array) (complex128, error) { return a.dot(ctx, b, false) }

// DotConj returns Σ conj(a[i])·b[i], the inner product, as [Array.Dot] would.
func (a *Array) DotConj(ctx context.Context, b *Array) (complex128, error) {
	return a.dot(ctx, b, true)
}

// Product returns the product of a real or complex array, or 1 if it is empty, in the form that [Array.Sum] does. It
// is rounded to the format only at the end, so nothing overflows or underflows on the way, and the normwise error is
// within two roundoffs. Every run on every adapter gives the bits of core.Product.
func (a *Array) Product(ctx context.Context) (complex128, error) {
	return a.reduce("product", func() (re, im uint64, err error) { return a.multiply(ctx) })
}

func (a *Array) dot(ctx context.Context, b *Array, conjugate bool) (complex128, error) {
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

func (a *Array) add(ctx context.Context, b *Array, conjugate bool) (re, im uint64, err error) {
	var sum reduce.ComplexSum
	err = a.AddInto(ctx, &sum, b, conjugate)
	re, im = sum.Round(a.elementType.Format)
	return re, im, err
}

// AddInto is for package lab, whose sums outlast their arrays; use [Array.Sum] or [Array.Dot]. It adds a's elements or,
// if there is a b, their products with b's, and rounds nothing.
func (a *Array) AddInto(ctx context.Context, sum *reduce.ComplexSum, b *Array, conjugate bool) error {
	summation := arrays.Summation{Type: a.elementType.inner(), IsDot: b != nil}
	pipeline, err := Vetted(a.device, summation, func() (Pipeline, error) { return a.device.vetSummation(ctx, summation) })
	if err != nil {
		return err
	}
	if b = cmp.Or(b, a); !haveOneGuard(a, b) {
		if err := settle(ctx, b); err != nil {
			return err
		}
	}
	var conjugateFlag uint32
	if conjugate {
		conjugateFlag = 1
	}
	return a.addBy(ctx, pipeline, summation, sum, b, conjugateFlag)
}

func (a *Array) addBy(ctx context.Context, pipeline Pipeline, summation arrays.Summation, sum *reduce.ComplexSum, b *Array, conjugate uint32) error {
	info := a.device.Info()
	groups := min(divideUp(affordable(info, summation.Work()), arrays.SumPerWorkgroup), arrays.SumMaxWorkgroups, info.Limits.Workgroups)
	span := spanWithin(groups*arrays.SumPerWorkgroup, a, b)

	totals := make([]int32, summation.Totals())
	for first := 0; first < a.length; first += span {
		count := min(span, a.length-first)
		x, xStart := a.at(first)
		y, yStart := b.at(first)
		params := memoryOf([]arrays.SumParams{{XStart: xStart, YStart: yStart, Count: uint32(count), Conjugate: conjugate}})
		if err := a.device.collect(ctx, pipeline, divideUp(count, arrays.SumPerWorkgroup), params, Bytes(totals), x, y); err != nil {
			return err
		}
		summation.Collect(sum, totals)
	}
	return nil
}

func (a *Array) multiply(ctx context.Context) (re, im uint64, err error) {
	var product reduce.Product
	err = a.MultiplyInto(ctx, &product)
	re, im = product.Round(a.elementType.Format)
	return re, im, err
}

// MultiplyInto is to [Array.Product] what [Array.AddInto] is to Sum. The product must be one of whole blocks so far.
func (a *Array) MultiplyInto(ctx context.Context, product *reduce.Product) error {
	type key struct{ productOf Type }
	pipeline, err := Vetted(a.device, key{a.elementType}, func() (Pipeline, error) { return a.device.vetProduct(ctx, a.elementType) })
	if err != nil {
		return err
	}
	return a.multiplyBy(ctx, pipeline, product)
}

func (a *Array) multiplyBy(ctx context.Context, pipeline Pipeline, product *reduce.Product) error {
	const perWorkgroup = arrays.WorkgroupSize * reduce.BlockLength
	info := a.device.Info()
	span := spanWithin(min(divideUp(affordable(info, arrays.ProductWork), perWorkgroup), info.Limits.Workgroups)*perWorkgroup, a)

	for first := 0; first < a.length; first += span {
		count := min(span, a.length-first)
		x, start := a.at(first)
		params := memoryOf([]arrays.ProductParams{{Start: start, Count: uint32(count)}})
		blocks := make([]reduce.Partial, divideUp(count, reduce.BlockLength))
		if err := a.device.collect(ctx, pipeline, divideUp(count, perWorkgroup), params, memoryOf(blocks), x); err != nil {
			return err
		}
		for _, block := range blocks {
			product.MulBlock(block)
		}
	}
	return nil
}
