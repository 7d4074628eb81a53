package engine

import (
	"context"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
)

type gpuStage struct {
	*GPU
	format          fp.Format
	pixels          uint64
	operands, exact gpu.Buffer
}

// Stage implements Engine.
func (g *GPU) Stage(ctx context.Context, canvas *Canvas, progress Progress) (Stage, error) {
	j := g.newJob(ctx)
	f, pixels := canvas.Format, uint64(canvas.pixels())
	s := &gpuStage{g, f, pixels, j.buffer(4 * wordsOf(f) * pixels), j.buffer(2 * wordsOf(f) * pixels)}
	defer j.release(len(j.buffers))

	var axes []uint64
	for _, run := range slices.Concat(canvas.Columns, canvas.Rows) {
		axes = append(axes, run[:]...)
	}
	runs := j.buffer(2 * uint64(len(axes)))
	j.write(runs, gpu.Bytes(axes))
	find, reference := j.compile(shader{format: f, source: pixelsWGSL}), j.compile(schemeShader(f, exactQuotient()))
	j.inSlices(pixels, maxRows, progress, func(first, count uint64) {
		with := params{
			first: first, count: count, key: canvas.Key, low: canvas.Fixed[0], high: canvas.Fixed[1],
			width: uint32(len(canvas.Columns)), meaning: canvas.Meaning,
		}
		j.dispatch(find, count, with, runs, s.operands)
		j.dispatch(reference, count, with, s.operands, s.exact)
		j.wait()
	})
	if j.err != nil {
		return nil, j.err
	}
	return s, nil
}

func (s *gpuStage) Release() {
	s.operands.Release()
	s.exact.Release()
}

func (s *gpuStage) Paint(ctx context.Context, measure Measure, methods []Method, progress Progress) (Picture, error) {
	j := s.newJob(ctx)
	picture := Picture{Buffer: j.buffer(ceilDiv(s.pixels, 4))}
	defer j.release(len(j.buffers))

	counts, paint := j.buffer(uint64(Kinds)), j.compile(paintShader(s.format, measure))
	var schemes []pipeline
	var results []gpu.Buffer
	for _, method := range methods {
		schemes, results = append(schemes, j.compile(schemeShader(s.format, method.quotient()))), append(results, j.buffer(2*wordsOf(s.format)*s.pixels))
	}
	var counted [Kinds]uint32
	j.inSlices(s.pixels, maxRows, progress, func(first, count uint64) {
		with := params{first: first, count: count}
		for m, scheme := range schemes {
			j.dispatch(scheme, count, with, s.operands, results[m])
		}
		j.dispatch(paint, ceilDiv(count, pixelsEach), with, s.operands, s.exact, results[0], results[len(results)-1], picture.Buffer, counts)
		j.read(counts, counted[:])
	})
	if j.err != nil {
		return Picture{}, j.err
	}
	for kind, count := range counted {
		picture.Counts[kind] = uint64(count)
	}
	return picture, nil
}
