package division

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// CPU is the engine that runs on all of the CPU's cores.
type CPU struct{}

const chunkSize = run.Chunk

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

// divide fills the first count rows of some results.
func (c *chunk) divide(ctx context.Context, by *run.Program, results *[2][chunkSize]uint64, count uint64) error {
	return by.Fill(ctx, [][]uint64{c.operands[0][:count], c.operands[1][:count], c.operands[2][:count], c.operands[3][:count]},
		[][]uint64{results[0][:count], results[1][:count]})
}

// A crew is the workers of one study, and the programs that they run.
type crew struct {
	chunks  []chunk // by worker
	exact   *run.Program
	schemes []*run.Program
}

func newCrew(ctx context.Context, f fp.Format, schemes []subject.Candidate, rows uint64) (*crew, error) {
	var programs []*run.Program
	for _, scheme := range append([]subject.Candidate{subject.Quotient()}, schemes...) {
		program, err := run.Runner{}.Prepare(ctx, Job(f, scheme))
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
	}
	return &crew{make([]chunk, run.Workers(rows)), programs[0], programs[1:]}, nil
}

// Tally implements Engine.
func (CPU) Tally(ctx context.Context, samples Samples, methods []subject.Candidate, progress run.Progress) ([]study.Tally, error) {
	crew, err := newCrew(ctx, samples.Format, methods, samples.Count)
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
	err = run.Share(ctx, len(crew.chunks), samples.Count, progress, func(worker int, first, count uint64) error {
		c := &crew.chunks[worker]
		first += samples.First
		for i := range int(count) {
			c.setOperands(i, samples.At(first+uint64(i)))
		}
		if err := c.divide(ctx, crew.exact, &c.exact, count); err != nil {
			return err
		}
		// Many results are exact, and those of one row have the same marks under every scheme.
		var marksOfExact [chunkSize][5]uint32
		var isMarked [chunkSize]bool
		for m, scheme := range crew.schemes {
			if scheme.IsQuotient() {
				c.result = c.exact
			} else if err := c.divide(ctx, scheme, &c.result, count); err != nil {
				return err
			}
			for i := range int(count) {
				isExact, marks := c.resultAt(i) == c.exactAt(i), marksOfExact[i]
				if !isExact || !isMarked[i] {
					marks = study.Mark(f, c.operandsAt(i), c.exactAt(i), c.resultAt(i))
				}
				if isExact {
					marksOfExact[i], isMarked[i] = marks, true
				}
				tallies[worker][m].Add(marks, first+uint64(i))
			}
		}
		return nil
	})
	for _, other := range tallies[1:] {
		for m := range methods {
			tallies[0][m].Merge(&other[m])
		}
	}
	return tallies[0], err
}
