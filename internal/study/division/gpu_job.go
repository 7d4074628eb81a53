package division

import (
	"cmp"
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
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

// plan returns how a scheme is computed in a shader that does more.
func (j *job) plan(f fp.Format, scheme subject.Candidate) (p plan.Plan) {
	if j.err == nil {
		p, j.err = j.Plan(j.ctx, j.jobOf(f, scheme))
	}
	return p
}

func (j *job) jobOf(f fp.Format, scheme subject.Candidate) plan.Job {
	asked := Job(f, scheme)
	asked.Rows = j.rows
	return asked
}

// scheme returns the program that runs a scheme and nothing else.
func (j *job) scheme(f fp.Format, scheme subject.Candidate) (p *run.Program) {
	if j.err = cmp.Or(j.err, j.ctx.Err()); j.err == nil {
		if p, j.err = j.Prepare(j.ctx, j.jobOf(f, scheme)); j.err == nil {
			j.work += p.Work()
		}
	}
	return p
}

// divide skips a nil program.
func (j *job) divide(by *run.Program, first, count uint64, operands, results gpu.Buffer) {
	if j.err == nil && by != nil {
		j.err = by.Launch(first, count, operands, results)
	}
}

// compile returns a shader's pipeline. A new one must first pass check, which runs it in a job of its own.
func (j *job) compile(s shader, check func(*job, pipeline)) (p pipeline) {
	if j.err == nil {
		j.err = j.ctx.Err()
	}
	if j.err != nil {
		return p
	}
	p, j.err = plan.Cached(&j.Device.Vetted, s, func() (p pipeline, err error) {
		trial := j.newJob(j.ctx)
		defer trial.release()
		if p, trial.err = s.compile(j.ctx, j.Device); trial.err == nil {
			check(trial, p)
		}
		return p, trial.err
	})
	j.work += p.work
	return p
}

func (j *job) buffer(words uint64) (buffer gpu.Buffer) {
	if j.err == nil {
		if buffer, j.err = j.Device.NewBuffer(4 * int(words)); j.err == nil {
			j.buffers = append(j.buffers, buffer)
		}
	}
	return buffer
}

func (j *job) write(to gpu.Buffer, data []byte) {
	if j.err == nil {
		j.err = j.Device.Write(to, 0, data)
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
		j.err = j.Device.Read(j.ctx, from, int(offset), data)
	}
}

func (j *job) wait() {
	if j.err == nil {
		j.err = j.Device.Wait(j.ctx)
	}
}

// dispatch skips the zero pipeline.
func (j *job) dispatch(p pipeline, invocations uint64, with params, buffers ...gpu.Buffer) {
	if j.err == nil && p.Pipeline != nil {
		j.err = j.Device.Dispatch(p.Pipeline, gpu.Grid{X: int(ceilDiv(invocations, groupSize))}, with.bytes(), buffers...)
	}
}

// inSlices runs work on the rows from 0 up to total, at most largest at a time. Each run must end by reading or waiting.
func (j *job) inSlices(total, largest uint64, progress run.Progress, work func(first, count uint64)) {
	if j.err != nil {
		return
	}
	smallest := plan.FirstSlice(j.work)
	j.err = run.Paced(j.ctx, total, smallest, max(largest, smallest), progress, func(first, count uint64) error {
		work(first, count)
		return j.err
	})
}
