package gputest

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/argand/argand/gpu"
)

// A Dropping device reports work as done that it has not done, as wgpu does for a job that Metal's watchdog kills.
type Dropping struct {
	gpu.Device
	// Nth is the dispatch that suffers, from 1; if it is 0, they all do.
	Nth int32
	// Partly leaves out only that dispatch's last workgroups.
	Partly     bool
	Dispatches atomic.Int32
}

// Dispatch implements gpu.Device.
func (d *Dropping) Dispatch(pipeline gpu.Pipeline, groups gpu.Grid, params []byte, buffers ...gpu.Buffer) error {
	if n := d.Dispatches.Add(1); d.Nth == 0 || n == d.Nth {
		if groups.X--; !d.Partly {
			groups.X = 0
		}
	}
	return d.Device.Dispatch(pipeline, groups, params, buffers...)
}

// A Flipping device runs all of its work, and gets one bit of each result wrong.
type Flipping struct {
	gpu.Device
	// Bit counts from the start of what is read.
	Bit      int
	receipts sync.Map // the buffers that are left alone, so that only a comparison with the CPU can tell
}

// Dispatch implements gpu.Device.
func (d *Flipping) Dispatch(pipeline gpu.Pipeline, groups gpu.Grid, params []byte, buffers ...gpu.Buffer) error {
	d.receipts.Store(buffers[len(buffers)-1], true)
	return d.Device.Dispatch(pipeline, groups, params, buffers...)
}

// Read implements gpu.Device.
func (d *Flipping) Read(ctx context.Context, from gpu.Buffer, offset int, data []byte) error {
	err := d.Device.Read(ctx, from, offset, data)
	if _, isReceipts := d.receipts.Load(from); !isReceipts {
		data[d.Bit/8%len(data)] ^= 1 << (d.Bit % 8)
	}
	return err
}

// A Miscompiling device changes each shader before it compiles it.
type Miscompiling struct {
	gpu.Device
	Change func(source string) string
}

// Compile implements gpu.Device.
func (d *Miscompiling) Compile(ctx context.Context, source, entry string) (gpu.Pipeline, error) {
	return d.Device.Compile(ctx, d.Change(source), entry)
}
