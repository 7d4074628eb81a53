package engine

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/soft"
	"github.com/argand/argand/internal/study"
)

// CPU is the engine that runs on all of the CPU's cores.
type CPU struct{}

// chunkSize is how many samples a worker takes at once: few enough that their columns stay in its cache.
const chunkSize = 512

// A chunk is one worker's columns.
type chunk struct {
	operands      [4][chunkSize]uint64
	exact, result [2][chunkSize]uint64
}

func (c *chunk) operandsAt(i int) [4]uint64 {
	return [4]uint64{c.operands[0][i], c.operands[1][i], c.operands[2][i], c.operands[3][i]}
}

func (c *chunk) exactAt(i int) [2]uint64  { return [2]uint64{c.exact[0][i], c.exact[1][i]} }
func (c *chunk) resultAt(i int) [2]uint64 { return [2]uint64{c.result[0][i], c.result[1][i]} }

func (c *chunk) setOperands(i int, z [4]uint64) {
	c.operands[0][i], c.operands[1][i], c.operands[2][i], c.operands[3][i] = z[0], z[1], z[2], z[3]
}

// divide fills the first count results.
func (c *chunk) divide(by divider, count int) {
	by([][]uint64{c.operands[0][:count], c.operands[1][:count], c.operands[2][:count], c.operands[3][:count]},
		[][]uint64{c.result[0][:count], c.result[1][:count]})
}

// A divider fills the columns re, im from the columns a, b, c, d. It belongs to one goroutine.
type divider func(in, out [][]uint64)

func rowByRow(quotient func(a, b, c, d uint64) (re, im uint64)) divider {
	return func(in, out [][]uint64) {
		for i := range out[0] {
			out[0][i], out[1][i] = quotient(in[0][i], in[1][i], in[2][i], in[3][i])
		}
	}
}

// dividers returns a divider for each worker: compiled Go where that has the method's bits, else the column runner.
func (m Method) dividers(f fp.Format, workers int) ([]divider, error) {
	ieee := m.Arithmetic == kernel.Arithmetic{}
	var next func() divider
	compiled := func(quotient func(a, b, c, d uint64) (re, im uint64)) func() divider {
		return func() divider { return rowByRow(quotient) }
	}
	switch {
	case m.Exact:
		next = compiled(func(a, b, c, d uint64) (re, im uint64) { return divide.ExactBits(f, a, b, c, d) })
	case ieee && f == fp.F32 && m.F32 != nil:
		next = compiled(func(a, b, c, d uint64) (re, im uint64) {
			x, y := m.F32(float32Of(a), float32Of(b), float32Of(c), float32Of(d))
			return uint64(math.Float32bits(x)), uint64(math.Float32bits(y))
		})
	case ieee && f == fp.F64 && m.F64 != nil:
		next = compiled(func(a, b, c, d uint64) (re, im uint64) {
			x, y := m.F64(math.Float64frombits(a), math.Float64frombits(b), math.Float64frombits(c), math.Float64frombits(d))
			return math.Float64bits(x), math.Float64bits(y)
		})
	default:
		program, err := column.Compile(m.Library, m.Function, kernel.Target{Format: f, Arithmetic: m.Arithmetic})
		if err != nil {
			return nil, err
		}
		next = func() divider { return program.NewRunner().Run }
	}
	dividers := make([]divider, workers)
	for i := range dividers {
		dividers[i] = next()
	}
	return dividers, nil
}

func float32Of(encoding uint64) float32 { return math.Float32frombits(uint32(encoding)) }

// A crew is the workers of one study.
type crew struct {
	chunks   []chunk     // by worker
	dividers [][]divider // by method, then by worker
}

// newCrew returns a worker for each core, or fewer if there are not the items to keep them busy.
func newCrew(f fp.Format, methods []Method, items uint64) (*crew, error) {
	workers := int(min(uint64(runtime.GOMAXPROCS(0)), items/chunkSize+1))
	c := &crew{chunks: make([]chunk, workers)}
	for _, method := range methods {
		dividers, err := method.dividers(f, workers)
		if err != nil {
			return nil, err
		}
		c.dividers = append(c.dividers, dividers)
	}
	return c, nil
}

// share hands out the items from 0 up to total, a chunk at a time. Each worker meets its chunks in ascending order.
func (c *crew) share(ctx context.Context, total uint64, progress Progress, work func(worker int, first uint64, count int)) error {
	workers := uint64(len(c.chunks))
	return Paced(ctx, total, chunkSize*workers, chunkSize*workers<<16, progress, func(first, count uint64) error {
		var taken atomic.Uint64
		var group sync.WaitGroup
		for worker := range c.chunks {
			group.Go(func() {
				for at := taken.Add(chunkSize) - chunkSize; at < count; at = taken.Add(chunkSize) - chunkSize {
					work(worker, first+at, int(min(chunkSize, count-at)))
				}
			})
		}
		group.Wait()
		return nil
	})
}

// Divide implements Engine.
func (CPU) Divide(ctx context.Context, f fp.Format, method Method, operands [4][]uint64, progress Progress) ([2][]uint64, error) {
	rows := uint64(len(operands[0]))
	results := [2][]uint64(column.New(2, int(rows)))
	crew, err := newCrew(f, []Method{method}, rows)
	if err != nil {
		return results, err
	}
	return results, crew.share(ctx, rows, progress, func(worker int, first uint64, count int) {
		crew.dividers[0][worker](cut(operands[:], first, uint64(count)), cut(results[:], first, uint64(count)))
	})
}

// Tally implements Engine.
func (CPU) Tally(ctx context.Context, samples Samples, methods []Method, progress Progress) ([]study.Tally, error) {
	crew, err := newCrew(samples.Format, methods, samples.Count)
	if err != nil {
		return nil, err
	}
	if samples.isCensus() {
		return takeCensus(ctx, crew, samples, progress)
	}
	f := soft.Format(samples.Format)
	tallies := make([][]study.Tally, len(crew.chunks))
	for worker := range tallies {
		tallies[worker] = make([]study.Tally, len(methods))
	}
	err = crew.share(ctx, samples.Count, progress, func(worker int, first uint64, count int) {
		c := &crew.chunks[worker]
		first += samples.First
		for i := range count {
			z := samples.At(first + uint64(i))
			c.setOperands(i, z)
			c.exact[0][i], c.exact[1][i] = divide.ExactBits(samples.Format, z[0], z[1], z[2], z[3])
		}
		for m, method := range methods {
			if method.Exact {
				c.result = c.exact
			} else {
				c.divide(crew.dividers[m][worker], count)
			}
			for i := range count {
				tallies[worker][m].Add(study.Mark(f, c.operandsAt(i), c.exactAt(i), c.resultAt(i)), first+uint64(i))
			}
		}
	})
	for _, other := range tallies[1:] {
		for m := range methods {
			tallies[0][m].Merge(&other[m])
		}
	}
	return tallies[0], err
}
