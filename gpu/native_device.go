//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// native is the backend on wgpu-native.
//
// The library reports a failed call through a callback, before the call returns. The
// exceptions are submitting, polling and releasing the device, where it aborts the
// process. So calls are made one at a time, which ties each report to its caller, and
// those three are never made after a report. A driver that fails inside one of them
// still ends the process.
type native struct {
	lib           *library
	device, queue object
	params        *resource // the uniform buffer, written before each dispatch
	software      bool
	stopListening func()
	ended         atomic.Pointer[error] // ErrClosed or ErrDeviceLost

	mu       sync.Mutex
	reported error // the first error of the current call
	live     map[*resource]bool
}

// A resource is a buffer, or a pipeline with the layout of its bind group.
type resource struct {
	buffer, pipeline, groupLayout object
}

// call runs f, which calls the library, and returns the first error reported meanwhile.
// The resources that f uses cannot be released while it runs.
func (n *native) call(f func(), uses ...*resource) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if err := n.failure(); err != nil {
		return err
	}
	for _, r := range uses {
		if !n.live[r] {
			return errReleased
		}
	}
	n.reported = nil
	f()
	return n.reported
}

// noteError goes by the message too, since version 27 reports a lost device and a
// lack of memory as validation errors.
func (n *native) noteError(device, kind uintptr, message string) {
	message = strings.TrimSpace(message)
	switch {
	case strings.HasSuffix(message, "Parent device is lost"):
		n.noteLoss(device, kind, message)
	case n.reported != nil: // The rest follow from the first.
	case uint32(kind) == errorOutOfMemory, strings.HasSuffix(message, "Not enough memory left."):
		n.reported = ErrOutOfMemory
	case strings.Contains(message, "wgpuDeviceCreateShaderModule"), strings.Contains(message, "wgpuDeviceCreateComputePipeline"):
		n.reported = &CompileError{cause(message)}
	default:
		n.reported = invalid("%s", cause(message))
	}
}

func (n *native) noteLoss(_, _ uintptr, message string) {
	err := fmt.Errorf("%w: %s", ErrDeviceLost, cause(message))
	n.ended.CompareAndSwap(nil, &err)
	n.reported = err
}

// cause drops the heading of a message: "Validation Error\n\nCaused by:\n  In wgpuFunction\n".
func cause(message string) string {
	if _, rest, ok := strings.Cut(message, "In wgpu"); ok {
		_, message, _ = strings.Cut(rest, "\n")
	}
	return strings.TrimSpace(message)
}

func (n *native) failure() error {
	if err := n.ended.Load(); err != nil {
		return *err
	}
	return nil
}

// create keeps what fill makes, until it is released or the device closed.
func (n *native) create(fill func(*resource)) (*resource, error) {
	r := new(resource)
	err := n.call(func() {
		n.live[r] = true
		if fill(r); n.reported != nil {
			n.free(r)
		}
	})
	return r, err
}

func (n *native) allocate(size int, usage uint64) (*resource, error) {
	return n.create(func(r *resource) {
		r.buffer = n.lib.DeviceCreateBuffer(n.device, &bufferDescriptor{usage: usage, size: uint64(size)})
	})
}

func (n *native) newBuffer(size int) (handle, error) {
	return n.allocate(size, usageStorage|usageCopySrc|usageCopyDst)
}

func (n *native) release(h handle) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.free(h.(*resource))
}

func (n *native) free(r *resource) {
	if !n.live[r] {
		return
	}
	delete(n.live, r)
	if r.buffer != 0 {
		n.lib.BufferRelease(r.buffer)
		return
	}
	n.lib.ComputePipelineRelease(r.pipeline)
	n.lib.BindGroupLayoutRelease(r.groupLayout)
}

// submit queues the pending writes and then what record encodes, unless something has failed.
func (n *native) submit(record func(encoder object)) {
	encoder := n.lib.DeviceCreateCommandEncoder(n.device, nil)
	defer n.lib.CommandEncoderRelease(encoder)
	record(encoder)
	commands := n.lib.CommandEncoderFinish(encoder, nil)
	defer n.lib.CommandBufferRelease(commands)
	if n.reported == nil {
		n.lib.QueueSubmit(n.queue, 1, &commands)
	}
}

func (n *native) write(h handle, offset int, data []byte) error {
	to := h.(*resource)
	return n.call(func() {
		n.lib.QueueWriteBuffer(n.queue, to.buffer, uint64(offset), &data[0], uintptr(len(data)))
		n.submit(func(object) {}) // Until then the library holds a copy of the data.
	}, to)
}

func (n *native) read(ctx context.Context, h handle, offset int, data []byte) error {
	if n.software {
		// lavapipe blocks a submission until the one before is done, past cancelling.
		if err := n.wait(ctx); err != nil {
			return err
		}
	}
	from, size := h.(*resource), uintptr(len(data))
	staging, err := n.allocate(len(data), usageMapRead|usageCopyDst)
	if err != nil {
		return err
	}
	defer n.release(staging)
	err = n.await(ctx, onMapped(), func(done callbackInfo) {
		n.submit(func(encoder object) {
			n.lib.CommandEncoderCopyBufferToBuffer(encoder, from.buffer, uint64(offset), staging.buffer, 0, uint64(size))
		})
		n.lib.BufferMapAsync(staging.buffer, mapRead, 0, size, done)
	}, from)
	if err != nil {
		return err
	}
	return n.call(func() {
		copy(data, unsafe.Slice(n.lib.BufferGetConstMappedRange(staging.buffer, 0, size), size))
		n.lib.BufferUnmap(staging.buffer)
	})
}

func (n *native) wait(ctx context.Context) error {
	return n.await(ctx, onWorkDone(), func(done callbackInfo) { n.lib.QueueOnSubmittedWorkDone(n.queue, done) })
}

// await calls start, and polls until the library has called back. The library's own
// wait could not be cancelled, and would hold up every other goroutine.
func (n *native) await(ctx context.Context, shape uintptr, start func(callbackInfo), uses ...*resource) error {
	var status atomic.Uint32
	id, stop := listen(func(outcome, _ uintptr, _ string) { status.Store(uint32(outcome)) })
	defer stop()
	err := n.call(func() { start(callbackTo(shape, id)) }, uses...)
	for began := time.Now(); err == nil && status.Load() == 0; {
		if err = n.call(func() { n.lib.DevicePoll(n.device, 0, nil) }); err == nil && status.Load() == 0 {
			pause(time.Since(began))
			err = ctx.Err()
		}
	}
	if err == nil && status.Load() != statusSuccess {
		err = cmp.Or(n.failure(), fmt.Errorf("%w: its queue gave status %d", ErrDeviceLost, status.Load()))
	}
	return err
}

// pause spaces out polls. A sleep lasts about a millisecond at least, which is longer
// than a small job takes, so the first polls only yield.
func pause(waited time.Duration) {
	if waited < 200*time.Microsecond {
		runtime.Gosched()
	} else {
		time.Sleep(min(waited/32, 5*time.Millisecond))
	}
}

func (n *native) close() {
	n.mu.Lock()
	defer n.mu.Unlock()
	earlier := n.ended.Swap(&ErrClosed)
	for r := range n.live {
		n.free(r)
	}
	if earlier == nil {
		n.lib.DeviceDestroy(n.device)
		n.lib.QueueRelease(n.queue)
		n.lib.DeviceRelease(n.device)
	}
	n.stopListening()
}
