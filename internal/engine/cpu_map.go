package engine

import (
	"context"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/soft"
	"github.com/argand/argand/internal/study"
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

func (s *cpuStage) Paint(ctx context.Context, measure Measure, methods []Method, progress Progress) (Picture, error) {
	f, pixels := soft.Format(s.format), uint64(len(s.operands))
	crew, err := newCrew(s.format, methods, pixels)
	if err != nil {
		return Picture{}, err
	}
	classify := study.Class
	if measure == Normwise {
		classify = study.NormwiseClass
	}
	picture := Picture{Cells: make([]byte, pixels)}
	err = crew.share(ctx, pixels, progress, func(worker int, first uint64, count int) {
		c := &crew.chunks[worker]
		operands, exact, cells := s.operands[first:][:count], s.exact[first:], picture.Cells[first:]
		for i, z := range operands {
			c.setOperands(i, z)
		}
		c.divide(crew.dividers[0][worker], count)
		if measure != Difference {
			for i, z := range operands {
				cells[i] = byte(classify(f, z, exact[i], c.resultAt(i)))
			}
			return
		}
		firstResult := c.result
		c.divide(crew.dividers[1][worker], count)
		for i, z := range operands {
			cells[i] = byte(study.Compare(f, z, exact[i], [2]uint64{firstResult[0][i], firstResult[1][i]}, c.resultAt(i)))
		}
	})
	for _, cell := range picture.Cells {
		picture.Counts[cell]++
	}
	return picture, err
}
