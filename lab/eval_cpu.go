package lab

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/reduce"
	"github.com/argand/argand/internal/subject"
)

func (e evaluation) reduceOnCPU(ctx context.Context, progress Progress) ([][]uint64, error) {
	argument := func(i, row int) complex128 {
		if e.Params[i].Kind == subject.Real {
			return complex(e.format.Float64(e.arguments[i][row]), 0)
		}
		return complex(e.format.Float64(e.arguments[2*i][row]), e.format.Float64(e.arguments[2*i+1][row]))
	}
	var sum reduce.ComplexSum
	var product reduce.Product
	include, round := func(row int) { sum.Add(argument(0, row)) }, sum.Round
	switch e.Name {
	case "product", "cproduct":
		include, round = func(row int) { product.Mul(argument(0, row)) }, func(f fp.Format) (re, im uint64) { return product.Round(f) }
	case "dot":
		include = func(row int) { sum[0].AddProduct(real(argument(0, row)), real(argument(1, row))) }
	case "cdot":
		include = func(row int) { sum.AddProduct(argument(0, row), argument(1, row)) }
	case "cdot_conj":
		include = func(row int) {
			z := argument(0, row)
			sum.AddProduct(complex(real(z), -imag(z)), argument(1, row))
		}
	}
	err := e.inSlices(ctx, 1<<18, progress, func(first, end int) error {
		for row := first; row < end; row++ {
			include(row)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return e.reduced(round(e.format)), nil
}
