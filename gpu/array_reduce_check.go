package gpu

import (
	"context"
	"fmt"

	"github.com/argand/argand/internal/arrays"
	"github.com/argand/argand/internal/cases"
	"github.com/argand/argand/internal/reduce"
)

// vetSummation compiles the shader of a sum or a dot product, and tries it on enough terms for several workgroups.
func (g *Guard) vetSummation(ctx context.Context, summation arrays.Summation) (Pipeline, error) {
	source, err := summation.Shader()
	if err != nil {
		return nil, err
	}
	t := Type{Kind(summation.Kind), summation.Format}
	x, y := terms(t, 1, arrays.SumPerWorkgroup+3), terms(t, 2, arrays.SumPerWorkgroup+3)
	var sum reduce.ComplexSum
	for i := range x {
		if summation.IsDot {
			sum.AddProduct(x[i], y[i])
		} else {
			sum.Add(x[i])
		}
	}
	re, im := sum.Round(t.Format)
	return g.vetReduction(ctx, source, "sum", t, [2]uint64{re, im}, func(pipeline Pipeline, all []*Array) (re, im uint64, err error) {
		return all[0].addBy(ctx, pipeline, summation, all[1], 0)
	}, x, y)
}

// vetProduct compiles the shader of a product, and tries it on two blocks of factors.
func (g *Guard) vetProduct(ctx context.Context, t Type) (Pipeline, error) {
	source, err := arrays.ProductShader(t.inner())
	if err != nil {
		return nil, err
	}
	x := terms(t, 1, reduce.BlockLength+3)
	var product reduce.Product
	for i := range x {
		// A factor is scaled to bring the product back towards 1, since one that left the range would tell nothing.
		trial := product
		trial.Mul(x[i])
		re, im := trial.Round(t.Format)
		scale := -t.Format.Exponent(max(t.Format.Abs(re), t.Format.Abs(im)))
		x[i] = complex(scaled(t, real(x[i]), scale), scaled(t, imag(x[i]), scale))
		product.Mul(x[i])
	}
	re, im := product.Round(t.Format)
	return g.vetReduction(ctx, source, "product", t, [2]uint64{re, im}, func(pipeline Pipeline, all []*Array) (re, im uint64, err error) {
		return all[0].multiplyBy(ctx, pipeline)
	}, x)
}

func scaled(t Type, x float64, n int) float64 {
	return t.Format.Float64(t.Format.Scale(t.Format.FromFloat64(x), n))
}

// terms are of both signs, and small enough for thousands to add up within the narrowest format.
func terms(t Type, seed uint64, count int) []complex128 {
	source, values := cases.NewSource(t.Format, seed), make([]complex128, count)
	for i := range values {
		re, im := t.Format.Float64(source.Near(-2, 2)), 0.0
		if t.Kind == Complex {
			im = t.Format.Float64(source.Near(-2, 2))
		}
		values[i] = complex(re, im)
	}
	return values
}

func (g *Guard) vetReduction(ctx context.Context, source, name string, t Type, want [2]uint64,
	run func(Pipeline, []*Array) (re, im uint64, err error), operands ...[]complex128,
) (Pipeline, error) {
	pipeline, err := g.Compile(ctx, source, "main")
	if err != nil {
		return nil, err
	}
	f, all := t.Format, make([]*Array, len(operands))
	for i, values := range operands {
		if all[i], err = NewArray(g, t, len(values)); err != nil {
			return nil, err
		}
		defer all[i].Release()
		parts := make([][]uint64, 2)
		for _, z := range values {
			parts[0], parts[1] = append(parts[0], f.FromFloat64(real(z))), append(parts[1], f.FromFloat64(imag(z)))
		}
		if err := all[i].Write(ctx, t.inner().Pack(parts[:t.inner().Kind.Scalars()]...)); err != nil {
			return nil, err
		}
	}
	re, im, err := run(pipeline, all)
	if err == nil && (!f.Same(re, want[0]) || t.Kind == Complex && !f.Same(im, want[1])) {
		err = g.Fault(fmt.Errorf("a %s of %d × %v is (%s, %s), and the CPU gives (%s, %s)",
			name, len(operands[0]), t, f.Text(re), f.Text(im), f.Text(want[0]), f.Text(want[1])))
	}
	return pipeline, err
}
