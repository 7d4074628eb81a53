package engine

import (
	"context"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
)

type cpuStage struct {
	format   fp.Format
	operands [][4]uint64
	exact    [][2]uint64
}

// Stage implements Engine.
func (CPU) Stage(ctx context.Context, canvas *Canvas, progress Progress) (Stage, error) {
	pixels := canvas.pixels()
	s := &cpuStage{canvas.Format, make([][4]uint64, pixels), make([][2]uint64, pixels)}
	crew, err := newCrew(s.format, nil, uint64(pixels))
	if err != nil {
		return nil, err
	}
	err = crew.share(ctx, uint64(pixels), progress, func(_ int, first uint64, count int) {
		for pixel := int(first); pixel < int(first)+count; pixel++ {
			z := canvas.At(pixel)
			s.operands[pixel] = z
			s.exact[pixel][0], s.exact[pixel][1] = divide.ExactBits(s.format, z[0], z[1], z[2], z[3])
		}
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *cpuStage) Release() {}

func (s *cpuStage) Paint(ctx context.Context, measure Measure, methods []Method, progress Progress) ([]byte, error) {
	cells := make([]byte, len(s.operands))
	crew, err := newCrew(s.format, methods, uint64(len(cells)))
	if err != nil {
		return nil, err
	}
	return cells, crew.share(ctx, uint64(len(cells)), progress, func(worker int, first uint64, count int) {
		c := &crew.chunks[worker]
		operands, exact, cells := s.operands[first:][:count], s.exact[first:], cells[first:]
		for i, z := range operands {
			c.setOperands(i, z)
		}
		c.divide(crew.dividers[0][worker], count)
		results := c.result
		if measure == Difference {
			c.divide(crew.dividers[1][worker], count)
		}
		for i, z := range operands {
			cells[i] = measure.of(s.format, z, exact[i], [2]uint64{results[0][i], results[1][i]}, c.resultAt(i))
		}
	})
}
