package gpu

import (
	"context"
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/arrays"
	"github.com/argand/argand/internal/cases"
	"github.com/argand/argand/internal/reduce"
)

// These compare what a shader found before it is rounded, since rounding would hide most of its bits.

// vetSummation compiles the shader of a sum or a dot product, and tries it on enough terms for two workgroups.
func (g *Guard) vetSummation(ctx context.Context, summation arrays.Summation) (Pipeline, error) {
	const count = arrays.SumPerWorkgroup + 3
	source, err := summation.Shader()
	if err != nil {
		return nil, err
	}
	pipeline, err := g.Compile(ctx, source, "main")
	if err != nil {
		return nil, err
	}
	t := Type{Kind(summation.Kind), summation.Format}
	x, xValues, err := g.terms(ctx, t, 1, count)
	if err != nil {
		return nil, err
	}
	defer x.Release()
	y, yValues, err := g.terms(ctx, t, 2, count)
	if err != nil {
		return nil, err
	}
	defer y.Release()
	var excess reduce.ComplexSum
	if err := x.addBy(ctx, pipeline, summation, &excess, y, 0); err != nil {
		return nil, err
	}
	for i, z := range xValues {
		if summation.IsDot {
			excess.AddProduct(-z, yValues[i])
		} else {
			excess.Add(-z)
		}
	}
	if re, im := excess.Round(fp.F64); !fp.F64.IsZero(re | im) {
		return nil, g.Fault(fmt.Errorf("a sum of %d × %v is off by (%s, %s)", count, t, fp.F64.Text(re), fp.F64.Text(im)))
	}
	return pipeline, nil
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
	x, values, err := g.terms(ctx, t, 1, 2*reduce.BlockLength)
	if err != nil {
		return nil, err
	}
	defer x.Release()
	var got, want reduce.Product
	if err := x.multiplyBy(ctx, pipeline, &got); err != nil {
		return nil, err
	}
	for _, z := range values {
		want.Mul(z)
	}
	if !got.Equal(want) {
		return nil, g.Fault(fmt.Errorf("a product of %d × %v is not the CPU's", len(values), t))
	}
	return pipeline, nil
}

// terms returns an array of moderate values of both signs, and those values.
func (g *Guard) terms(ctx context.Context, t Type, seed uint64, count int) (*Array, []complex128, error) {
	source, parts, values := cases.NewSource(t.Format, seed), make([][]uint64, 2), make([]complex128, count)
	for i := range values {
		re, im := source.Near(0, 5), uint64(0)
		if t.Kind == Complex {
			im = source.Near(0, 5)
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
