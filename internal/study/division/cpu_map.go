package division

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

type cpuStage struct {
	format          fp.Format
	operands, exact [][]uint64
}

// Stage implements Engine.
func (CPU) Stage(ctx context.Context, canvas *Canvas, progress run.Progress) (Stage, error) {
	pixels := uint64(canvas.pixels())
	s := &cpuStage{canvas.Format, column.New(4, int(pixels)), column.New(2, int(pixels))}
	crew, err := newCrew(ctx, s.format, nil, pixels)
	if err != nil {
		return nil, err
	}
	err = run.Share(ctx, len(crew.chunks), pixels, progress, func(_ int, first, count uint64) error {
		for pixel := first; pixel < first+count; pixel++ {
			for part, x := range canvas.At(int(pixel)) {
				s.operands[part][pixel] = x
			}
		}
		return crew.exact.Fill(ctx, run.Cut(s.operands, first, count), run.Cut(s.exact, first, count))
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *cpuStage) Release() {}

func (s *cpuStage) Paint(ctx context.Context, measure Measure, methods []subject.Candidate, progress run.Progress) ([]byte, error) {
	cells := make([]byte, len(s.exact[0]))
	crew, err := newCrew(ctx, s.format, methods, uint64(len(cells)))
	if err != nil {
		return nil, err
	}
	results := column.New(2*len(methods)*len(crew.chunks), chunkSize)
	return cells, run.Share(ctx, len(crew.chunks), uint64(len(cells)), progress, func(worker int, first, count uint64) error {
		z, exact := run.Cut(s.operands, first, count), [2][]uint64(run.Cut(s.exact, first, count))
		own := run.Cut(results[2*len(methods)*worker:][:2*len(methods)], 0, count)
		for m, scheme := range crew.schemes {
			if err := scheme.Fill(ctx, z, own[2*m:][:2]); err != nil {
				return err
			}
		}
		result, rival := [2][]uint64(own), [2][]uint64(own[len(own)-2:])
		for i := range int(count) {
			cells[int(first)+i] = measure.of(s.format, [4]uint64{z[0][i], z[1][i], z[2][i], z[3][i]}, pairAt(exact, i), pairAt(result, i), pairAt(rival, i))
		}
		return nil
	})
}
