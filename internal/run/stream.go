package run

import (
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/plan"
)

const (
	// inFlight batches let the host pack one and unpack another while the device has a third.
	inFlight = 3
	// batchWords of operands or results stay in the host's cache from packing to sending, and outweigh the cost of a call.
	batchWords = 1 << 19
)

// A stream carries rows from the host's columns through a shader and back. Transfers overlap with the shader's work.
type stream struct {
	Device          gpu.Device
	Inputs, Outputs []kernel.Type // the scalars in a row of operands, and of results
	Batch           int           // the most rows that Launch can take
	// Launch queues the shader. Several goroutines call it.
	Launch func(rows int, operands, results gpu.Buffer) error
}

// Run fills the columns out from the columns in.
func (s stream) Run(ctx context.Context, in, out [][]uint64) error {
	rows := len(out[0])
	s.Batch = max(min(s.Batch, rows, batchWords/max(plan.Words(s.Inputs), plan.Words(s.Outputs))), 1)
	carriers := make([]carrier, min(inFlight, (rows+s.Batch-1)/s.Batch))
	defer func() {
		for _, c := range carriers {
			for _, buffer := range c.buffers {
				buffer.Release()
			}
		}
	}()
	return Each(len(carriers), uint64(rows), uint64(s.Batch), func(worker int, first, count uint64) error {
		return s.carry(ctx, &carriers[worker], in, out, int(first), int(count))
	})
}

// A carrier takes one batch after another there and back, in memory of its own.
type carrier struct {
	buffers []gpu.Buffer // for the operands and the results
	words   []uint32
}

func (s stream) carry(ctx context.Context, c *carrier, in, out [][]uint64, start, count int) error {
	inWords, outWords := plan.Words(s.Inputs), plan.Words(s.Outputs)
	if c.words == nil {
		c.words = make([]uint32, s.Batch*max(inWords, outWords))
		for _, words := range []int{max(s.Batch*inWords, 1), s.Batch * outWords} {
			buffer, err := s.Device.NewBuffer(4 * words)
			if err != nil {
				return err
			}
			c.buffers = append(c.buffers, buffer)
		}
	}
	operands, results := c.buffers[0], c.buffers[1]
	if err := s.Device.Write(operands, 0, gpu.Bytes(pack(c.words[:0], s.Inputs, in, start, count))); err != nil {
		return err
	}
	if err := s.Launch(count, operands, results); err != nil {
		return err
	}
	if err := s.Device.Read(ctx, results, 0, gpu.Bytes(c.words[:count*outWords])); err != nil {
		return err
	}
	unpack(c.words, s.Outputs, out, start, count)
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
