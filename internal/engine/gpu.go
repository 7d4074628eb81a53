package engine

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/dispatch"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
)

// GPU is the engine that runs on a WebGPU device. In a map or a short tally, drawing operands, each scheme and the judging
// are shaders of their own, joined by buffers, so that each is compiled once for all studies. A long tally fuses them.
type GPU struct {
	// TunedRows is how many rows a job needs for the tuned exact quotient to be worth its probe and its longer shader.
	// No map has as many, so a page's first pictures wait for neither.
	TunedRows uint64
	// FusedRows is how many a tally needs for a shader of its own to be worth some tenths of a second of compiling. Fusing
	// spares a row some 100 bytes of traffic: about 100 ns on lavapipe, and 2 ns where memory moves 50 GB a second.
	FusedRows uint64

	device *gpu.Guard
	// batchRows is how many rows the buffers of a study hold.
	batchRows uint64
}

// NewGPU returns the engine of a device.
func NewGPU(device gpu.Device) *GPU {
	g := &GPU{TunedRows: 1 << 24, FusedRows: 1 << 28, device: gpu.Guarded(device), batchRows: maxRows}
	if device.Info().Software {
		g.FusedRows, g.batchRows = 1<<22, maxRows/16
	}
	return g
}

const (
	// maxRows rows of f64 operands fill the largest buffer that every adapter can bind.
	maxRows = 1 << 22
	// maxSlice is more rows than any GPU gets through in the time of a slice.
	maxSlice = 1 << 30
)

func ceilDiv(x, y uint64) uint64 { return (x + y - 1) / y }

// wordsOf returns the number of u32 in an encoding.
func wordsOf(f fp.Format) uint64 { return ceilDiv(uint64(f.Width()), 32) }

// Divide implements Engine.
func (g *GPU) Divide(ctx context.Context, f fp.Format, method Method, operands [4][]uint64, progress Progress) ([2][]uint64, error) {
	rows := uint64(len(operands[0]))
	results := column.New(2, int(rows))
	if rows == 0 {
		return [2][]uint64(results), nil
	}
	j := g.newJob(ctx)
	j.rows = rows
	stream := g.stream(f, j.scheme(f, method.quotient()))
	j.inSlices(rows, maxSlice, progress, func(first, count uint64) {
		j.err = stream.Run(ctx, cut(operands[:], first, count), cut(results, first, count))
	})
	return [2][]uint64(results), j.err
}

// stream carries operands from the host through a scheme's pipeline.
func (g *GPU) stream(f fp.Format, scheme pipeline) dispatch.Stream {
	word := kernel.WordType(f)
	return dispatch.Stream{
		Device: g.device, Inputs: []kernel.Type{word, word, word, word}, Outputs: []kernel.Type{word, word}, Batch: int(g.batchRows),
		Launch: func(count int, in, out gpu.Buffer) error {
			return g.launch(scheme, uint64(count), params{count: uint64(count)}, in, out)
		},
	}
}

func (g *GPU) launch(p pipeline, invocations uint64, with params, buffers ...gpu.Buffer) error {
	return g.device.Dispatch(p.Pipeline, gpu.Grid{X: int(ceilDiv(invocations, groupSize))}, with.bytes(), buffers...)
}
