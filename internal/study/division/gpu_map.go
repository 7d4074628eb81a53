package division

import (
	"context"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/wgsl/shaders"
)

type gpuStage struct {
	*GPU
	format          fp.Format
	pixels          uint64
	operands, exact gpu.Buffer
}

// Stage implements Engine.
func (g *GPU) Stage(ctx context.Context, canvas *Canvas, progress run.Progress) (Stage, error) {
	j := g.newJob(ctx)
	defer j.release()
	f, pixels := canvas.Format, uint64(canvas.pixels())
	s := &gpuStage{g, f, pixels, j.buffer(4 * wordsOf(f) * pixels), j.buffer(2 * wordsOf(f) * pixels)}
	runs := j.upload(canvas.runs())
	find := j.compile(shader{format: f, source: shaders.Source("pixels")}, func(trial *job, p pipeline) { trial.checkPixels(p, canvas) })
	reference := j.scheme(f, subject.Quotient())
	j.inSlices(pixels, plan.MostRows, progress, func(first, count uint64) {
		j.dispatch(find, count, canvas.params(first, count), runs, s.operands)
		j.divide(reference, first, count, s.operands, s.exact)
		j.wait()
	})
	if j.err != nil {
		return nil, j.err
	}
	j.buffers = []gpu.Buffer{runs} // the others are the stage's now
	return s, nil
}

// runs returns the buffer of that name in pixels.wgsl.
func (c *Canvas) runs() []byte {
	var ends []uint64
	for _, run := range slices.Concat(c.Columns, c.Rows) {
		ends = append(ends, run[:]...)
	}
	return gpu.Bytes(ends)
}

func (c *Canvas) params(first, count uint64) params {
	return params{first: first, count: count, key: c.Key, low: c.Fixed[0], high: c.Fixed[1], width: uint32(len(c.Columns)), meaning: c.Meaning}
}

func (s *gpuStage) Release() {
	s.operands.Release()
	s.exact.Release()
}

func (s *gpuStage) Paint(ctx context.Context, measure Measure, methods []subject.Candidate, progress run.Progress) ([]byte, error) {
	j := s.newJob(ctx)
	defer j.release()
	cells := make([]byte, 4*ceilDiv(s.pixels, 4))
	painted := j.buffer(uint64(len(cells) / 4))
	paint := j.compile(paintShader(s.format, measure), func(trial *job, p pipeline) { trial.checkPaint(p, s.format, measure) })
	var schemes []*run.Program
	var results []gpu.Buffer
	for _, method := range methods {
		schemes, results = append(schemes, j.scheme(s.format, method)), append(results, j.buffer(2*wordsOf(s.format)*s.pixels))
	}
	j.inSlices(s.pixels, plan.MostRows, progress, func(first, count uint64) {
		with, words := params{first: first, count: count}, ceilDiv(count, 4)
		for m, scheme := range schemes {
			j.divide(scheme, first, count, s.operands, results[m])
		}
		j.dispatch(paint, words, with, s.operands, s.exact, results[0], results[len(results)-1], painted)
		j.read(painted, first, cells[first:][:4*words])
	})
	return cells[:s.pixels], j.err
}
