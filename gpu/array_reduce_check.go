package gpu

import (
	"context"
	"fmt"
	"math/cmplx"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/arrays"
	"github.com/argand/argand/internal/cases"
	"github.com/argand/argand/internal/reduce"
)

// These compare what a shader found before it is rounded, since rounding would hide most of its bits.

// The trials of a reduction. Each draws the parts of its elements in one way.
type trial int

const (
	moderateParts trial = iota // on which every term counts
	finiteParts                // from the whole range, subnormals too, but for zero; a dot product conjugates these
	oneInfinity                // among moderate ones
	trials
)

// vetSummation compiles the shader of a sum or a dot product, and tries it on enough terms for two workgroups.
func (g *Guard) vetSummation(ctx context.Context, summation arrays.Summation) (Pipeline, error) {
	source, err := summation.Shader()
	if err != nil {
		return nil, err
	}
	pipeline, err := g.Compile(ctx, source, "main")
	if err != nil {
		return nil, err
	}
	for kind := trial(0); kind < trials && err == nil; kind++ {
		err = g.trySummation(ctx, pipeline, summation, kind)
	}
	return pipeline, err
}

func (g *Guard) trySummation(ctx context.Context, pipeline Pipeline, summation arrays.Summation, kind trial) error {
	const count = arrays.SumPerWorkgroup + 3
	t := Type{Kind(summation.Kind), summation.Format}
	x, xValues, err := g.terms(ctx, t, kind, 1, count)
	if err != nil {
		return err
	}
	defer x.Release()
	y, yValues, err := g.terms(ctx, t, kind%oneInfinity, 2, count)
	if err != nil {
		return err
	}
	defer y.Release()
	var conjugate uint32
	if kind == finiteParts && t.Kind == Complex && summation.IsDot {
		conjugate = 1
	}
	var got, want reduce.ComplexSum
	if err := x.addBy(ctx, pipeline, summation, &got, y, conjugate); err != nil {
		return err
	}
	excess := got
	for i, z := range xValues {
		if conjugate == 1 {
			z = cmplx.Conj(z)
		}
		if summation.IsDot {
			want.AddProduct(z, yValues[i])
			excess.AddProduct(-z, yValues[i])
		} else {
			want.Add(z)
			excess.Add(-z)
		}
	}
	for part := range summation.Kind.Scalars() {
		found, right := got[part].Round(fp.F64), want[part].Round(fp.F64)
		if found != right || kind != oneInfinity && !fp.F64.IsZero(excess[part].Round(fp.F64)) {
			return g.Fault(fmt.Errorf("a sum of %d × %v is not the CPU's in every bit: %s for %s", count, t, fp.F64.Text(found), fp.F64.Text(right)))
		}
	}
	return nil
}

// vetProduct compiles the shader of a product, and tries it on two blocks of factors.
func (g *Guard) vetProduct(ctx context.Context, t Type) (Pipeline, error) {
	source, err := arrays.ProductShader(t.inner())
	if err != nil {
		return nil, err
	}
	pipeline, err := g.Compile(ctx, source, "main")
	if err != nil {
		return nil, err
	}
	for kind := trial(0); kind < trials && err == nil; kind++ {
		err = g.tryProduct(ctx, pipeline, t, kind)
	}
	return pipeline, err
}

func (g *Guard) tryProduct(ctx context.Context, pipeline Pipeline, t Type, kind trial) error {
	x, values, err := g.terms(ctx, t, kind, 1, 2*reduce.BlockLength)
	if err != nil {
		return err
	}
	defer x.Release()
	var got, want reduce.Product
	if err := x.multiplyBy(ctx, pipeline, &got); err != nil {
		return err
	}
	for _, z := range values {
		want.Mul(z)
	}
	// The digits of a product that is not finite mean nothing.
	gotRe, gotIm := got.Round(fp.F64)
	wantRe, wantIm := want.Round(fp.F64)
	if gotRe != wantRe || gotIm != wantIm || kind != oneInfinity && !got.Equal(want) {
		return g.Fault(fmt.Errorf("a product of %d × %v is not the CPU's", len(values), t))
	}
	return nil
}

// terms returns an array for a trial, and its values.
func (g *Guard) terms(ctx context.Context, t Type, kind trial, seed uint64, count int) (*Array, []complex128, error) {
	source, parts, values := cases.NewSource(t.Format, seed), make([][]uint64, 2), make([]complex128, count)
	draw := func() uint64 {
		if x := source.Value(); kind == finiteParts && t.Format.IsFinite(x) && !t.Format.IsZero(x) {
			return x
		}
		return source.Near(0, 5)
	}
	for i := range values {
		re, im := draw(), uint64(0)
		if t.Kind == Complex {
			im = draw()
		}
		if kind == oneInfinity && i == count/2 {
			re = t.Format.Inf()
		}
		parts[0], parts[1], values[i] = append(parts[0], re), append(parts[1], im), complex(t.Format.Float64(re), t.Format.Float64(im))
	}
	a, err := NewArray(g, t, count)
	if err == nil {
		if err = a.Write(ctx, t.inner().Pack(parts[:t.inner().Kind.Scalars()]...)); err != nil {
			a.Release()
		}
	}
	return a, values, err
}
