package engine

import (
	"context"
	"math/bits"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/trust"
	"github.com/argand/argand/internal/tuned"
)

// A job is one study's use of the device. After its first error its methods do nothing, so a run of them needs one
// check, at the end.
type job struct {
	*GPU
	ctx     context.Context
	err     error
	buffers []gpu.Buffer
	rows    uint64  // in all; zero for a map
	work    float64 // of its schemes together, for each row
}

func (g *GPU) newJob(ctx context.Context) *job { return &job{GPU: g, ctx: ctx} }

func (j *job) release() {
	for _, buffer := range j.buffers {
		buffer.Release()
	}
}

// compile returns a shader's pipeline. A new one must first pass check, which runs it in a job of its own.
func (j *job) compile(s shader, check func(*job, pipeline)) (p pipeline) {
	if j.err == nil {
		j.err = j.ctx.Err()
	}
	for _, q := range []*quotient{&s.scheme, &s.reference} {
		if j.err == nil && j.rows >= j.TunedRows && s.format == fp.F32 && *q == exactQuotient() {
			verdict := func() (trust.Verdict, error) { return j.device.Verdict(j.ctx) }
			q.function, q.arithmetic, j.err = tuned.Choose(j.device.Info().Software, verdict)
		}
	}
	if j.err != nil {
		return p
	}
	p, j.err = gpu.Vetted(j.device, s, func() (p pipeline, err error) {
		trial := j.newJob(j.ctx)
		defer trial.release()
		if p, trial.err = s.compile(j.ctx, j.device); trial.err == nil {
			check(trial, p)
		}
		return p, trial.err
	})
	j.work += p.work
	return p
}

func (j *job) buffer(words uint64) (buffer gpu.Buffer) {
	if j.err == nil {
		if buffer, j.err = j.device.NewBuffer(4 * int(words)); j.err == nil {
			j.buffers = append(j.buffers, buffer)
		}
	}
	return buffer
}

func (j *job) write(to gpu.Buffer, data []byte) {
	if j.err == nil {
		j.err = j.device.Write(to, 0, data)
	}
}

// upload returns a buffer that holds the data.
func (j *job) upload(data []byte) gpu.Buffer {
	buffer := j.buffer(uint64(len(data) / 4))
	j.write(buffer, data)
	return buffer
}

func (j *job) read(from gpu.Buffer, offset uint64, data []byte) {
	if j.err == nil {
		j.err = j.device.Read(j.ctx, from, int(offset), data)
	}
}

func (j *job) wait() {
	if j.err == nil {
		j.err = j.device.Wait(j.ctx)
	}
}

// dispatch skips the zero pipeline.
func (j *job) dispatch(p pipeline, invocations uint64, with params, buffers ...gpu.Buffer) {
	if j.err == nil && p.Pipeline != nil {
		j.err = j.launch(p, invocations, with, buffers...)
	}
}

// inSlices runs work on the rows from 0 up to total, at most largest at a time. Each run must end by reading or waiting.
func (j *job) inSlices(total, largest uint64, progress Progress, work func(first, count uint64)) {
	if j.err != nil {
		return
	}
	// The first slice cannot be timed, so it is what a software adapter gets through in some tens of milliseconds.
	const firstWork = 1 << 26
	smallest := uint64(1) << min(max(bits.Len64(uint64(firstWork/(j.work+1)))-1, 8), 15)
	j.err = Paced(j.ctx, total, smallest, max(largest, smallest), progress, func(first, count uint64) error {
		work(first, count)
		return j.err
	})
}
