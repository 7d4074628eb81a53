package run

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
)

// A hostDevice keeps buffers in the host's memory, and lets a test step in before each read.
type hostDevice struct {
	gpu.Device
	live       atomic.Int32
	beforeRead func() error
}

type hostBuffer struct {
	owner *hostDevice
	data  []byte
}

func (b *hostBuffer) Size() int { return len(b.data) }
func (b *hostBuffer) Release()  { b.owner.live.Add(-1) }

func (d *hostDevice) NewBuffer(size int) (gpu.Buffer, error) {
	d.live.Add(1)
	return &hostBuffer{d, make([]byte, size)}, nil
}

func (d *hostDevice) Write(to gpu.Buffer, offset int, data []byte) error {
	copy(to.(*hostBuffer).data[offset:], data)
	return nil
}

func (d *hostDevice) Read(_ context.Context, from gpu.Buffer, offset int, data []byte) error {
	err := d.beforeRead()
	copy(data, from.(*hostBuffer).data[offset:])
	return err
}

// copying returns a stream whose results are its operands, and 1,003 rows for it.
func copying(device *hostDevice, launched func()) (s stream, in, out [][]uint64) {
	row := []kernel.Type{kernel.U32, kernel.U64}
	s = stream{device, row, row, 10, func(rows int, operands, results gpu.Buffer) error {
		copy(results.(*hostBuffer).data, operands.(*hostBuffer).data[:12*rows])
		launched()
		return nil
	}}
	in, out = make([][]uint64, 2), [][]uint64{make([]uint64, 1003), make([]uint64, 1003)}
	for i := range uint64(1003) {
		in[0], in[1] = append(in[0], i), append(in[1], ^i<<20)
	}
	return s, in, out
}

func TestLaterBatchesAreSentBeforeTheFirstIsBack(t *testing.T) {
	var launches atomic.Int32
	full := make(chan struct{})
	device := &hostDevice{beforeRead: func() error {
		select {
		case <-full:
			return nil
		case <-time.After(time.Minute):
			return errors.New("nothing more was sent while a read waited")
		}
	}}
	s, in, out := copying(device, func() {
		if launches.Add(1) == inFlight {
			close(full)
		}
	})
	if err := s.Run(t.Context(), in, out); err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(in, out, slices.Equal) || launches.Load() != 101 || device.live.Load() != 0 {
		t.Errorf("after %d batches, with %d buffers left, got %v", launches.Load(), device.live.Load(), out)
	}
}

func TestAFailedBatchFailsTheRunAndLeavesNoBuffer(t *testing.T) {
	var once sync.Once
	device := &hostDevice{beforeRead: func() (err error) {
		once.Do(func() { err = gpu.ErrDeviceLost })
		return err
	}}
	s, in, out := copying(device, func() {})
	if err := s.Run(t.Context(), in, out); !errors.Is(err, gpu.ErrDeviceLost) || device.live.Load() != 0 {
		t.Errorf("got %v, with %d buffers left", err, device.live.Load())
	}
}
