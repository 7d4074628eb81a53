package dispatch

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
)

const (
	// inFlight batches let the host pack one and unpack another while the device has a third.
	inFlight = 3
	// batchWords of operands or results stay in the host's cache from packing to sending, and outweigh the cost of a call.
	batchWords = 1 << 19
)

// A Stream carries rows from the host's columns through a shader and back. Transfers overlap with the shader's work.
type Stream struct {
	Device          gpu.Device
	Inputs, Outputs []kernel.Type // the scalars in a row of operands, and of results
	Batch           int           // the most rows that Launch can take
	// Launch queues the shader. Several goroutines call it.
	Launch func(rows int, operands, results gpu.Buffer) error
}

// Run fills the columns out from the columns in.
func (s Stream) Run(ctx context.Context, in, out [][]uint64) error {
	rows := len(out[0])
	s.Batch = max(min(s.Batch, rows, batchWords/max(emit.Words(s.Inputs), emit.Words(s.Outputs))), 1)
	var taken atomic.Int64
	next := func() (start, count int) {
		start = int(taken.Add(int64(s.Batch))) - s.Batch
		return start, min(s.Batch, rows-start)
	}
	errs := make([]error, min(inFlight, (rows+s.Batch-1)/s.Batch))
	var carriers sync.WaitGroup
	for i := range errs {
		carriers.Go(func() {
			if errs[i] = s.carry(ctx, in, out, next); errs[i] != nil {
				taken.Store(int64(rows))
			}
		})
	}
	carriers.Wait()
	return cmp.Or(errs...)
}

// carry takes one batch after another there and back, in buffers of its own.
func (s Stream) carry(ctx context.Context, in, out [][]uint64, next func() (start, count int)) error {
	inWords, outWords := emit.Words(s.Inputs), emit.Words(s.Outputs)
	operands, err := s.Device.NewBuffer(4 * max(s.Batch*inWords, 1))
	if err != nil {
		return err
	}
	defer operands.Release()
	results, err := s.Device.NewBuffer(4 * s.Batch * outWords)
	if err != nil {
		return err
	}
	defer results.Release()
	words := make([]uint32, s.Batch*max(inWords, outWords))
	for start, count := next(); count > 0; start, count = next() {
		if err := s.Device.Write(operands, 0, gpu.Bytes(pack(words[:0], s.Inputs, in, start, count))); err != nil {
			return err
		}
		if err := s.Launch(count, operands, results); err != nil {
			return err
		}
		if err := s.Device.Read(ctx, results, 0, gpu.Bytes(words[:count*outWords])); err != nil {
			return err
		}
		unpack(words, s.Outputs, out, start, count)
	}
	return nil
}

func pack(words []uint32, types []kernel.Type, columns [][]uint64, start, count int) []uint32 {
	for row := start; row < start+count; row++ {
		for i, t := range types {
			words = append(words, uint32(columns[i][row]))
			if t.IsWide() {
				words = append(words, uint32(columns[i][row]>>32))
			}
		}
	}
	return words
}

func unpack(words []uint32, types []kernel.Type, columns [][]uint64, start, count int) {
	for row := start; row < start+count; row++ {
		for i, t := range types {
			columns[i][row], words = uint64(words[0]), words[1:]
			if t.IsWide() {
				columns[i][row], words = columns[i][row]|uint64(words[0])<<32, words[1:]
			}
		}
	}
}
