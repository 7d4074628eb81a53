package run

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/compiled"
)

// A core computes at most Chunk rows. It has memory of its own, so it belongs to one goroutine at a time.
type core func(in, out [][]uint64)

func (p *Program) compileForCPU() error {
	var newCore func() core
	signature, _ := p.Compiled(p.Working)
	switch loop := compiled.Kernel(p.Kernel, p.Working); {
	case p.Variant == plan.Quotient:
		p.Outputs, newCore = 2, func() core { return quotientCore(p.Working) }
	case p.Variant == plan.Compiled && p.AnyNaN:
		p.Outputs, newCore = len(ColumnTypes(signature.Results, p.Working)), func() core { return compiledCore(loop, signature, p.Working) }
	default:
		program, err := column.Compile(p.Library, p.Kernel, p.Target())
		if err != nil {
			return err
		}
		p.Outputs, newCore = len(program.Outputs), func() core {
			if p.Variant == plan.Columns {
				return program.NewRunner().Run
			}
			return withSpecialRowsBy(program.NewRunner().Run, compiledCore(loop, signature, p.Working), signature, p.Working)
		}
	}
	cores := sync.Pool{New: func() any { return newCore() }}
	p.fill = func(_ context.Context, in, out [][]uint64) error {
		compute := cores.Get().(core)
		defer cores.Put(compute)
		rows := uint64(len(out[0]))
		if rows <= Chunk {
			compute(in, out)
			return nil
		}
		for first := uint64(0); first < rows; first += Chunk {
			compute(Cut(in, first, min(Chunk, rows-first)), Cut(out, first, min(Chunk, rows-first)))
		}
		return nil
	}
	return nil
}

func quotientCore(f fp.Format) core {
	switch f {
	case fp.F32:
		return vectorCore[uint32](divide.Exact64)
	case fp.F64:
		return vectorCore[uint64](divide.Exact128)
	}
	return func(in, out [][]uint64) {
		for i := range out[0] {
			out[0][i], out[1][i] = divide.ExactBits(f, in[0][i], in[1][i], in[2][i], in[3][i])
		}
	}
}

// vectorCore divides by a function on slices of Z, whose parts are words of the type W.
func vectorCore[W uint32 | uint64, Z complex64 | complex128](exact func(dst, x, y []Z) error) core {
	x, y := make([]Z, Chunk), make([]Z, Chunk)
	dividends, divisors := compiled.View[[2]W](gpu.Bytes(x)), compiled.View[[2]W](gpu.Bytes(y))
	return func(in, out [][]uint64) {
		rows := len(out[0])
		interleave(dividends[:rows], in[0], in[1])
		interleave(divisors[:rows], in[2], in[3])
		_ = exact(x[:rows], x[:rows], y[:rows]) // they have one length, and the result may be the dividend
		re, im := out[0][:rows], out[1][:rows]
		for i, quotients := 0, dividends[:rows]; i < len(quotients); i++ {
			re[i], im[i] = uint64(quotients[i][0]), uint64(quotients[i][1])
		}
	}
}

func interleave[W uint32 | uint64](z [][2]W, re, im []uint64) {
	re, im = re[:len(z)], im[:len(z)]
	for i := range z {
		z[i][0], z[i][1] = W(re[i]), W(im[i])
	}
}

// compiledCore gives a loop the columns themselves where their scalars have 64 bits, and narrower copies of the others.
func compiledCore(loop compiled.Loop, signature subject.Function, f fp.Format) core {
	types := ColumnTypes(slices.Concat(signature.Params, signature.Results), f)
	copies, given := column.New(len(types), Chunk), make([][]byte, len(types))
	return func(in, out [][]uint64) {
		for i, t := range types {
			switch size := t.ScalarSize(); {
			case size == 8 && i < len(in):
				given[i] = gpu.Bytes(in[i])
			case size == 8:
				given[i] = gpu.Bytes(out[i-len(in)])
			default:
				if given[i] = gpu.Bytes(copies[i])[:size*len(out[0])]; i < len(in) {
					copyAs(compiled.View[uint32](given[i]), in[i])
				}
			}
		}
		loop(given)
		for i, results := range out {
			switch at := len(in) + i; types[at].ScalarSize() {
			case 4:
				copyAs(results, compiled.View[uint32](given[at]))
			case 1:
				copyAs(results, given[at])
			}
		}
	}
}

func copyAs[To, From uint8 | uint32 | uint64](dst []To, src []From) {
	for i, x := range src[:len(dst)] {
		dst[i] = To(x)
	}
}

// withSpecialRowsBy has the column runner do again the rows that hold an infinity or a NaN. There compiled Go leaves the
// sign of a NaN to the processor, and the other runners all agree on it.
func withSpecialRowsBy(columns, byGo core, signature subject.Function, f fp.Format) core {
	types := ColumnTypes(slices.Concat(signature.Params, signature.Results), f)
	gathered, isSpecial := column.New(len(types), Chunk), make([]bool, Chunk)
	var rows []int
	return func(in, out [][]uint64) {
		byGo(in, out)
		all := slices.Concat(in, out)
		clear(isSpecial)
		for i, t := range types {
			markSpecial(isSpecial, all[i], t)
		}
		rows = rows[:0]
		for row := range out[0] {
			if isSpecial[row] {
				for i := range in {
					gathered[i][len(rows)] = in[i][row]
				}
				rows = append(rows, row)
			}
		}
		again := Cut(gathered, 0, uint64(len(rows)))
		columns(again[:len(in)], again[len(in):])
		for i, results := range out {
			for k, row := range rows {
				results[row] = again[len(in)+i][k]
			}
		}
	}
}

func markSpecial(isSpecial []bool, values []uint64, t arrays.Type) {
	if t.Format == 0 {
		return
	}
	exponent := t.Format.FromFloat64(math.Inf(1))
	for row, x := range values {
		isSpecial[row] = isSpecial[row] || x&exponent == exponent
	}
}
