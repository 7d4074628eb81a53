package engine

import (
	"context"
	"math/bits"
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/probe"
	"github.com/argand/argand/internal/trust"
	"github.com/argand/argand/internal/tuned"
)

// GPU is the engine that runs on a WebGPU device. Drawing operands, each scheme and the judging are shaders of their
// own, joined by buffers: a software adapter takes superlinear time to compile, and this way each is compiled once.
type GPU struct {
	// TunedRows is how many rows a job needs for the tuned exact quotient to be worth its probe and its longer shader.
	// No map has as many, so a page's first pictures wait for neither.
	TunedRows uint64

	device gpu.Device

	mutex     sync.Mutex
	pipelines map[shader]pipeline
}

// NewGPU returns the engine of a device.
func NewGPU(device gpu.Device) *GPU {
	return &GPU{TunedRows: 1 << 24, device: device, pipelines: map[shader]pipeline{}}
}

const (
	// maxRows rows of f64 operands fill the largest buffer that every adapter can bind.
	maxRows = 1 << 22
	// maxPipelines keeps a user who edits a scheme all day from filling the memory.
	maxPipelines = 256
)

func (g *GPU) pipeline(ctx context.Context, s shader) (pipeline, error) {
	g.mutex.Lock()
	p, found := g.pipelines[s]
	g.mutex.Unlock()
	if found {
		return p, nil
	}
	p, err := s.compile(ctx, g.device)
	if err != nil {
		return p, err
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if len(g.pipelines) >= maxPipelines {
		clear(g.pipelines)
	}
	g.pipelines[s] = p
	return p, nil
}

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

// release frees the job's buffers, but for those that it is told to keep if it succeeded.
func (j *job) release(keep int) {
	if j.err != nil {
		keep = 0
	}
	for _, buffer := range j.buffers[keep:] {
		buffer.Release()
	}
}

func (j *job) compile(s shader) (p pipeline) {
	if j.err == nil {
		j.err = j.ctx.Err()
	}
	if j.err == nil && j.rows >= j.TunedRows && s == exactShader(fp.F32) {
		check := func() (trust.Verdict, error) { return probe.Trust(j.ctx, j.device) }
		s.function, s.arithmetic, j.err = tuned.Choose(j.device.Info().Software, check)
	}
	if j.err == nil {
		p, j.err = j.pipeline(j.ctx, s)
		j.work += p.work
	}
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

func (j *job) read(from gpu.Buffer, words []uint32) {
	if j.err == nil {
		j.err = j.device.Read(j.ctx, from, 0, gpu.Bytes(words))
	}
}

func (j *job) wait() {
	if j.err == nil {
		j.err = j.device.Wait(j.ctx)
	}
}

func (j *job) dispatch(p pipeline, invocations uint64, with params, buffers ...gpu.Buffer) {
	if j.err == nil {
		j.err = j.device.Dispatch(p.Pipeline, gpu.Grid{X: int(ceilDiv(invocations, groupSize))}, with.bytes(), buffers...)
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

// sliceRows returns how many rows the buffers of a study hold. A software adapter gets through fewer in a slice.
func (g *GPU) sliceRows() uint64 {
	if g.device.Info().Software {
		return maxRows / 16
	}
	return maxRows
}

func ceilDiv(x, y uint64) uint64 { return (x + y - 1) / y }

// wordsOf returns the number of u32 in an encoding.
func wordsOf(f fp.Format) uint64 { return ceilDiv(uint64(f.Width()), 32) }

// Divide implements Engine.
func (g *GPU) Divide(ctx context.Context, f fp.Format, method Method, operands [4][]uint64, progress Progress) ([2][]uint64, error) {
	rows := uint64(len(operands[0]))
	results := [2][]uint64{make([]uint64, rows), make([]uint64, rows)}
	if rows == 0 {
		return results, nil
	}
	j := g.newJob(ctx)
	defer j.release(0)
	j.rows = rows
	words, room := wordsOf(f), min(rows, g.sliceRows())
	scheme, in, out := j.compile(schemeShader(f, method)), j.buffer(4*words*room), j.buffer(2*words*room)
	staging := make([]uint32, 4*words*room)
	j.inSlices(rows, g.sliceRows(), progress, func(first, count uint64) {
		for i, column := range operands {
			for row, x := range column[first:][:count] {
				at := uint64(4*row+i) * words
				// In a format of one word, the second store overwrites the first.
				staging[at+words-1], staging[at] = uint32(x>>32), uint32(x)
			}
		}
		j.write(in, gpu.Bytes(staging[:4*words*count]))
		j.dispatch(scheme, count, params{count: count}, in, out)
		j.read(out, staging[:2*words*count])
		for i, word := range staging[:2*words*count] {
			value := uint64(i) / words
			results[value%2][first+value/2] |= uint64(word) << (uint64(i) % words * 32)
		}
	})
	return results, j.err
}
