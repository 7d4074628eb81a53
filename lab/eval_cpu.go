package lab

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/arrays"
	"github.com/argand/argand/internal/functions"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/kernel/library"
)

// evalRowsPerCore takes the dearest functions some tens of milliseconds.
const evalRowsPerCore = 1 << 12

func (e evaluation) applyOnCPU(ctx context.Context, progress Progress) ([][]uint64, error) {
	working := e.OnGPU(e.format).Format
	program, err := column.Compile(library.Builtin(), e.Kernel, kernel.Target{Format: working})
	if err != nil {
		return nil, err
	}
	in := converted(e.arguments, e.columnTypes(e.Params), working, e.format)
	out := make([][]uint64, len(program.Outputs))
	for i := range out {
		out[i] = make([]uint64, e.rows)
	}
	runners := make([]*column.Runner, min(runtime.GOMAXPROCS(0), e.rows/evalRowsPerCore+1))
	for i := range runners {
		runners[i] = program.NewRunner()
	}
	err = e.inSlices(ctx, len(runners)*evalRowsPerCore, progress, func(first, end int) error {
		var group sync.WaitGroup
		for i, runner := range runners {
			from, to := min(first+i*evalRowsPerCore, end), min(first+(i+1)*evalRowsPerCore, end)
			group.Go(func() { runner.Run(rowsOf(in, from, to), rowsOf(out, from, to)) })
		}
		group.Wait()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return converted(out, e.columnTypes(e.Results), e.format, working), nil
}

// converted returns the columns with those of floats in another format: the fast tier's narrow formats go through f32.
func converted(columns [][]uint64, types []arrays.Type, to, from fp.Format) [][]uint64 {
	columns = slices.Clone(columns)
	for i, t := range types {
		if to != from && t.Format != 0 {
			columns[i] = slices.Clone(columns[i])
			for row, x := range columns[i] {
				columns[i][row] = to.Convert(from, x)
			}
		}
	}
	return columns
}

// foldOnCPU returns total with the rows from first up to end.
func (e evaluation) foldOnCPU(total runningTotal, first, end int) runningTotal {
	argument := func(i, row int) complex128 {
		if e.Params[i].Kind == functions.Real {
			return complex(e.format.Float64(e.arguments[i][row]), 0)
		}
		return complex(e.format.Float64(e.arguments[2*i][row]), e.format.Float64(e.arguments[2*i+1][row]))
	}
	include := func(row int) { total.sum.Add(argument(0, row)) }
	switch e.Name {
	case "product", "cproduct":
		include = func(row int) { total.product.Mul(argument(0, row)) }
	case "dot":
		include = func(row int) { total.sum[0].AddProduct(real(argument(0, row)), real(argument(1, row))) }
	case "cdot":
		include = func(row int) { total.sum.AddProduct(argument(0, row), argument(1, row)) }
	case "cdot_conj":
		include = func(row int) {
			z := argument(0, row)
			total.sum.AddProduct(complex(real(z), -imag(z)), argument(1, row))
		}
	}
	for row := first; row < end; row++ {
		include(row)
	}
	return total
}
