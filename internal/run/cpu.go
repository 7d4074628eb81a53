package run

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/compiled"
)

// A core computes at most Chunk rows. It has memory of its own, so it belongs to one goroutine at a time.
type core func(in, out [][]uint64) error

func (p *Program) compileForCPU() error {
	newCore, err := p.coreMaker()
	if err != nil {
		return err
	}
	cores := sync.Pool{New: func() any { return newCore() }}
	p.fill = func(_ context.Context, in, out [][]uint64) error {
		compute := cores.Get().(core)
		defer cores.Put(compute)
		rows := uint64(len(out[0]))
		if rows <= Chunk {
			return compute(in, out)
		}
		for first := uint64(0); first < rows; first += Chunk {
			if err := compute(Cut(in, first, min(Chunk, rows-first)), Cut(out, first, min(Chunk, rows-first))); err != nil {
				return err
			}
		}
		return nil
	}
	return nil
}

// coreMaker also counts the program's outputs.
func (p *Program) coreMaker() (func() core, error) {
	var byGo func() core
	signature, _ := p.Compiled(p.Working)
	switch {
	case p.Variant == plan.Quotient:
		p.Outputs = 2
		return func() core { return quotientCore(p.Working) }, nil
	case p.Variant == plan.Compiled:
		byGo = func() core { return compiledCore(compiled.Kernel(p.Kernel, p.Working), signature, p.Working) }
	case p.Variant == plan.Blocks && runtime.GOOS != "js": // a constant condition, so that the linker leaves tapes out of the page
		tape, err := compiled.NewTape(p.Library, p.Recipe, p.Working, 0)
		if err != nil {
			return nil, err
		}
		signature = p.Recipe.Signature()
		byGo = func() core { return blockCore(tape, signature, p.Working) }
	}
	if byGo != nil && p.AnyNaN {
		p.Outputs = len(ColumnTypes(signature.Results, p.Working))
		return byGo, nil
	}
	program, err := column.Compile(p.Library, p.Kernel, p.Target())
	if err != nil {
		return nil, err
	}
	p.Outputs = len(program.Outputs)
	return func() core {
		runner := program.NewRunner()
		if byGo != nil {
			return withSpecialRowsBy(runner, byGo(), signature, p.Working)
		}
		return func(in, out [][]uint64) error {
			runner.Run(in, out)
			return nil
		}
	}, nil
}

func quotientCore(f fp.Format) core {
	return func(in, out [][]uint64) error {
		for i := range out[0] {
			out[0][i], out[1][i] = divide.ExactBits(f, in[0][i], in[1][i], in[2][i], in[3][i])
		}
		return nil
	}
}

// blockCore gives a tape the columns as slices of Go's own numbers.
func blockCore(tape *compiled.Tape, signature subject.Function, f fp.Format) core {
	toArray, fromArray := interleave[uint64], separate[uint64]
	if f == fp.F32 {
		toArray, fromArray = interleave[uint32], separate[uint32]
	}
	arrays, operands := column.New(len(signature.Params)+1, 2*Chunk), make([]compiled.Operand, len(signature.Params))
	results := arrays[len(operands)]
	return func(in, out [][]uint64) error {
		for i, param := range signature.Params {
			toArray(gpu.Bytes(arrays[i]), in[:param.Kind.Scalars()])
			operands[i].Start, in = lanes.Of(arrays[i]).Start, in[param.Kind.Scalars():]
		}
		err := tape.Run(lanes.Of(results).Start, operands, 0, len(out[0]))
		fromArray(out, gpu.Bytes(results))
		return err
	}
}

// interleave and separate move a value between its one or two columns, and an array of words.
func interleave[W uint32 | uint64](array []byte, columns [][]uint64) {
	re := columns[0]
	if len(columns) == 1 {
		copyAs(compiled.View[W](array)[:len(re)], re)
		return
	}
	z, im := compiled.View[[2]W](array)[:len(re)], columns[1][:len(re)]
	for i := range z {
		z[i][0], z[i][1] = W(re[i]), W(im[i])
	}
}

func separate[W uint32 | uint64](columns [][]uint64, array []byte) {
	re := columns[0]
	if len(columns) == 1 {
		copyAs(re, compiled.View[W](array))
		return
	}
	z, im := compiled.View[[2]W](array)[:len(re)], columns[1][:len(re)]
	for i := range z {
		re[i], im[i] = uint64(z[i][0]), uint64(z[i][1])
	}
}

// compiledCore gives a loop the columns themselves where their scalars have 64 bits, and narrower copies of the others.
func compiledCore(loop compiled.Loop, signature subject.Function, f fp.Format) core {
	types := ColumnTypes(slices.Concat(signature.Params, signature.Results), f)
	copies, given := column.New(len(types), Chunk), make([][]byte, len(types))
	return func(in, out [][]uint64) error {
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
		return nil
	}
}

func copyAs[To, From uint8 | uint32 | uint64](dst []To, src []From) {
	for i, x := range src[:len(dst)] {
		dst[i] = To(x)
	}
}

// withSpecialRowsBy has the column runner do again the rows that hold an infinity or a NaN. There compiled Go leaves the
// sign of a NaN to the processor, and the other runners all agree on it.
func withSpecialRowsBy(columns *column.Runner, byGo core, signature subject.Function, f fp.Format) core {
	types := ColumnTypes(slices.Concat(signature.Params, signature.Results), f)
	gathered, isSpecial := column.New(len(types), Chunk), make([]bool, Chunk)
	var rows []int
	return func(in, out [][]uint64) error {
		if err := byGo(in, out); err != nil {
			return err
		}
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
		columns.Run(again[:len(in)], again[len(in):])
		for i, results := range out {
			for k, row := range rows {
				results[row] = again[len(in)+i][k]
			}
		}
		return nil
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
