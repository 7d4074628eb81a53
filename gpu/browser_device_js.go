package gpu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/hack-pad/safejs"
)

// browser is the backend on a GPUDevice. A buffer's handle is its GPUBuffer.
type browser struct {
	device, queue safejs.Value
	params        safejs.Value // the uniform buffer, written before each dispatch
	borrowed      bool         // the GPUDevice is the caller's to destroy

	ended context.Context // done, with the cause, once the device is lost or closed
	end   context.CancelCauseFunc

	// mu keeps one goroutine's calls out of another's error scopes. It is never held
	// while waiting for a promise.
	mu      sync.Mutex
	closed  bool
	buffers map[*safejs.Value]bool
}

func newBrowser(device safejs.Value, borrowed bool) (*browser, error) {
	b := &browser{device: device, borrowed: borrowed, buffers: map[*safejs.Value]bool{}}
	b.ended, b.end = context.WithCancelCause(context.Background())
	var s script
	s.then(s.get(device, "lost"), func(loss safejs.Value, _ error) {
		var s script
		b.end(fmt.Errorf("%w: %s", ErrDeviceLost, cmp.Or(s.text(loss, "message"), s.text(loss, "reason"))))
	})
	b.queue = s.get(device, "queue")
	b.params = b.createBuffer(&s, MaxParams, usageUniform|usageCopyDst)
	return b, s.err
}

func (b *browser) failure() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return ErrClosed
	}
	return context.Cause(b.ended)
}

// call runs f, which calls WebGPU, and waits for the browser's verdict on those calls.
// That does not wait for the GPU.
func (b *browser) call(ctx context.Context, f func(*script)) error {
	if err := b.failure(); err != nil {
		return err
	}
	var s, scopes script
	b.mu.Lock()
	scopes.call(b.device, "pushErrorScope", "validation")
	scopes.call(b.device, "pushErrorScope", "out-of-memory")
	f(&s)
	verdicts := []any{scopes.call(b.device, "popErrorScope"), scopes.call(b.device, "popErrorScope")}
	b.mu.Unlock()

	both := scopes.await(ctx, scopes.call(scopes.get(safejs.Global(), "Promise"), "all", verdicts))
	memory, validation := scopes.get(both, "0"), scopes.get(both, "1")
	switch {
	case scopes.err != nil:
		return b.explain(ctx, scopes.err)
	case scopes.truthy(memory):
		return ErrOutOfMemory
	case scopes.truthy(validation):
		return invalid("%s", scopes.text(validation, "message"))
	case s.err != nil:
		return invalid("%v", s.err)
	}
	return b.failure()
}

// send runs f, whose calls of WebGPU are known to be valid.
func (b *browser) send(f func(*script)) error {
	if err := b.failure(); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	var s script
	f(&s)
	return s.err
}

// explain finds out whether a promise was rejected because the device is lost, which
// the browser may announce a little later.
func (b *browser) explain(ctx context.Context, rejection error) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-b.ended.Done():
		return b.failure()
	case <-time.After(250 * time.Millisecond):
		return rejection
	}
}

func (b *browser) createBuffer(s *script, size, usage int) safejs.Value {
	return s.call(b.device, "createBuffer", fields{"size": size, "usage": usage})
}

func (b *browser) newBuffer(size int) (handle, error) {
	raw := new(safejs.Value)
	err := b.call(context.Background(), func(s *script) {
		*raw = b.createBuffer(s, size, usageStorage|usageCopySrc|usageCopyDst)
		b.buffers[raw] = true
	})
	if err != nil {
		b.release(raw)
	}
	return raw, err
}

// release destroys a buffer. Pipelines are left to JavaScript's collector.
func (b *browser) release(h handle) {
	if raw, ok := h.(*safejs.Value); ok {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.buffers, raw)
		destroy(*raw)
	}
}

// destroy cannot fail, and does nothing to what was never made.
func destroy(bufferOrDevice safejs.Value) { new(script).call(bufferOrDevice, "destroy") }

func rawBuffer(h handle) safejs.Value { return *h.(*safejs.Value) }

func (b *browser) submit(s *script, record func(encoder safejs.Value)) {
	encoder := s.call(b.device, "createCommandEncoder")
	record(encoder)
	s.call(b.queue, "submit", []any{s.call(encoder, "finish")})
}

func (b *browser) write(to handle, offset int, data []byte) error {
	return b.call(context.Background(), func(s *script) {
		s.call(b.queue, "writeBuffer", rawBuffer(to), offset, s.toJS(data))
	})
}

func (b *browser) read(ctx context.Context, from handle, offset int, data []byte) error {
	var staging safejs.Value
	defer func() { destroy(staging) }()
	err := b.call(ctx, func(s *script) {
		staging = b.createBuffer(s, len(data), usageMapRead|usageCopyDst)
		b.submit(s, func(encoder safejs.Value) {
			s.call(encoder, "copyBufferToBuffer", rawBuffer(from), offset, staging, 0, len(data))
		})
	})
	if err != nil {
		return err
	}
	var s script
	b.awaitQueue(ctx, &s, s.call(staging, "mapAsync", mapRead))
	s.toGo(data, s.call(staging, "getMappedRange"))
	if s.err != nil {
		return b.explain(ctx, errors.Join(ErrOutOfMemory, s.err)) // Nothing else is left to go wrong.
	}
	return nil
}

func (b *browser) wait(ctx context.Context) error {
	var s script
	b.awaitQueue(ctx, &s, s.call(b.queue, "onSubmittedWorkDone"))
	if s.err != nil {
		return b.explain(ctx, s.err)
	}
	return b.failure()
}

// awaitQueue waits for a promise that the GPU's progress settles. Firefox looks at that progress every 100 ms, and at
// each submission, so empty ones are made meanwhile: at a sixteenth of the time waited, which bounds the time lost.
func (b *browser) awaitQueue(ctx context.Context, s *script, promise safejs.Value) {
	settled := make(chan struct{})
	defer close(settled)
	go func() {
		for began := time.Now(); ; {
			select {
			case <-settled:
				return
			case <-time.After(max(time.Since(began)/16, 2*time.Millisecond)):
				_ = b.send(func(s *script) { s.call(b.queue, "submit", []any{}) }) // a failure also ends the wait
			}
		}
	}()
	s.await(ctx, promise)
}

func (b *browser) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.end(ErrClosed)
	for raw := range b.buffers {
		destroy(*raw)
	}
	clear(b.buffers)
	destroy(b.params)
	if !b.borrowed {
		destroy(b.device)
	}
}
