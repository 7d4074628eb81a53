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
)

// native is the backend on wgpu-native.
//
// The library reports a failed call through a callback, before the call returns. The
// exceptions are submitting, polling and releasing the device, where it aborts the
// process. So calls are made one at a time, which ties each report to its caller, and
// those three are never made after a report. A driver that fails inside one of them
// still ends the process. Compilations can take minutes, so they alone run beside the
// other calls, and their reports are known by a label.
type native struct {
	lib           *library
	device, queue object
	params        *resource // the uniform buffer, written before each dispatch
	software      bool
	stopListening func()
	ended         atomic.Pointer[error] // ErrClosed or ErrDeviceLost

	turn      turn  // guards the rest
	reported  error // the first error of the current call
	live      map[*resource]bool
	compiling int  // the compilations that need the device to stay
	isDoomed  bool // it was closed, and not lost, and is still to be destroyed

	compilations sync.Map // by label, each one's *error
}

// A resource is a buffer, or a pipeline with the layout of its bind group.
type resource struct {
	buffer, pipeline, groupLayout object
}

// call runs f, which calls the library, and returns the first error reported meanwhile.
// The resources that f uses cannot be released while it runs.
func (n *native) call(ctx context.Context, f func(), uses ...*resource) error {
	if err := n.turn.takeUnless(ctx); err != nil {
		return err
	}
	defer n.turn.give()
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
	return cmp.Or(n.failure(), n.reported)
}

// noteError goes by the message too, since version 27 reports a lost device and a
// lack of memory as validation errors.
func (n *native) noteError(device, kind uintptr, message string) {
	message = strings.TrimSpace(message)
	if strings.HasSuffix(message, "Parent device is lost") {
		n.noteLoss(device, kind, message)
		return
	}
	// The library calls back on the thread of the call that failed, so this is that call's own variable.
	first, isCompiling := n.compilationOf(message)
	if !isCompiling {
		first = &n.reported
	}
	switch {
	case *first != nil: // The rest follow from the first.
	case uint32(kind) == errorOutOfMemory, strings.HasSuffix(message, "Not enough memory left."):
		*first = ErrOutOfMemory
	case isCompiling:
		*first = &CompileError{compilationLabel.ReplaceAllString(cause(message), "")}
	default:
		*first = invalid("%s", cause(message))
	}
}

func (n *native) noteLoss(_, _ uintptr, message string) {
	err := fmt.Errorf("%w: %s", ErrDeviceLost, cause(message))
	n.ended.CompareAndSwap(nil, &err)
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

// allocate makes a buffer, which is kept until it is released or the device closed.
func (n *native) allocate(ctx context.Context, size int, usage uint64) (*resource, error) {
	r := new(resource)
	err := n.call(ctx, func() {
		n.live[r] = true
		r.buffer = n.lib.DeviceCreateBuffer(n.device, &bufferDescriptor{usage: usage, size: uint64(size)})
		if n.reported != nil {
			n.free(r)
		}
	})
	return r, err
}

func (n *native) newBuffer(size int) (handle, error) {
	return n.allocate(context.Background(), size, usageStorage|usageCopySrc|usageCopyDst)
}

func (n *native) release(h handle) {
	n.turn.take()
	defer n.turn.give()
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
	if n.reported == nil && n.failure() == nil {
		n.lib.QueueSubmit(n.queue, 1, &commands)
	}
}

func (n *native) write(h handle, offset int, data []byte) error {
	to := h.(*resource)
	return n.call(context.Background(), func() {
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
	staging, err := n.allocate(ctx, len(data), usageMapRead|usageCopyDst)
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
	return n.call(ctx, func() {
		copy(data, foreign[byte](n.lib.BufferGetConstMappedRange(staging.buffer, 0, size), size))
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
	err := n.call(ctx, func() { start(callbackTo(shape, id)) }, uses...)
	for began := time.Now(); err == nil && status.Load() == 0; {
		if err = n.call(ctx, func() { n.lib.DevicePoll(n.device, 0, nil) }); err == nil && status.Load() == 0 {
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
	n.turn.take()
	defer n.turn.give()
	earlier := n.ended.Swap(&ErrClosed)
	for r := range n.live {
		n.free(r)
	}
	n.isDoomed = n.isDoomed || earlier == nil
	n.finishClosing()
}

// finishClosing frees a closed device, once no compilation is using it.
func (n *native) finishClosing() {
	if n.compiling > 0 || n.ended.Load() != &ErrClosed {
		return
	}
	if n.isDoomed {
		n.isDoomed = false
		n.lib.DeviceDestroy(n.device)
		n.lib.QueueRelease(n.queue)
		n.lib.DeviceRelease(n.device)
	}
	n.stopListening()
}
