package gpu

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
)

// A backend makes the WebGPU calls for a device, which has checked their arguments.
// It is safe for several goroutines. Once closed or lost, it fails every call.
type backend interface {
	newBuffer(size int) (handle, error)
	write(to handle, offset int, data []byte) error
	read(ctx context.Context, from handle, offset int, data []byte) error
	compile(source, entry string, bindings layout) (handle, error)
	dispatch(pipeline handle, groups Grid, args arguments) error
	wait(ctx context.Context) error
	release(bufferOrPipeline handle)
	// failure is ErrClosed, ErrDeviceLost with its reason, or nil.
	failure() error
	close()
}

// A handle is a backend's own buffer or pipeline.
type handle any

// arguments fill a layout.
type arguments struct {
	layout  layout
	params  []byte // padded to 16 bytes, as uniform blocks are
	buffers []*buffer
}

// transferSize bounds the staging memory that a write or a read takes.
const transferSize = 32 << 20

// A device holds what the back ends have in common: the checks, so that a call is
// refused everywhere or nowhere, and the cache of pipelines.
type device struct {
	info      Info
	backend   backend
	pipelines pipelineCache
}

type buffer struct {
	owner    *device
	handle   handle
	size     int
	borrowed bool // it is the caller's to free
	released atomic.Bool
}

func (b *buffer) Size() int { return b.size }

func (b *buffer) Release() {
	if !b.released.Swap(true) && !b.borrowed {
		b.owner.backend.release(b.handle)
	}
}

type pipeline struct {
	owner  *device
	handle handle
	entry  string
	layout layout
}

func (p *pipeline) Entry() string { return p.entry }

func (d *device) Info() Info { return d.info }

func (d *device) NewBuffer(size int) (Buffer, error) {
	if err := d.checkBufferSize(size); err != nil {
		return nil, err
	}
	h, err := d.backend.newBuffer(size)
	if err != nil {
		return nil, fmt.Errorf("allocating %d bytes: %w", size, err)
	}
	return &buffer{owner: d, handle: h, size: size}, nil
}

func (d *device) checkBufferSize(size int) error {
	if size > d.info.Limits.BufferSize {
		return fmt.Errorf("%w: a buffer of %d bytes is past the limit of %d on %s", ErrOutOfMemory, size, d.info.Limits.BufferSize, d.info)
	}
	if size <= 0 || size%4 != 0 {
		return invalid("a buffer's size must be a positive multiple of 4, not %d", size)
	}
	return nil
}

func (d *device) Write(to Buffer, offset int, data []byte) error {
	return d.transfer(to, offset, data, d.backend.write)
}

func (d *device) Read(ctx context.Context, from Buffer, offset int, data []byte) error {
	return d.transfer(from, offset, data, func(h handle, offset int, part []byte) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return d.backend.read(ctx, h, offset, part)
	})
}

func (d *device) transfer(target Buffer, offset int, data []byte, move func(handle, int, []byte) error) error {
	b, err := d.own(target)
	if err != nil {
		return err
	}
	if offset < 0 || offset > b.size-len(data) {
		return invalid("%d bytes at offset %d do not fit in a buffer of %d", len(data), offset, b.size)
	}
	if offset%4 != 0 || len(data)%4 != 0 {
		return invalid("the offset %d and the length %d must be multiples of 4", offset, len(data))
	}
	for part := range slices.Chunk(data, transferSize) {
		if err := move(b.handle, offset, part); err != nil {
			return err
		}
		offset += len(part)
	}
	return nil
}

func (d *device) own(candidate Buffer) (*buffer, error) {
	b, ok := candidate.(*buffer)
	if !ok || b.owner != d {
		return nil, invalid("the buffer is not one of this device's")
	}
	if b.released.Load() {
		return nil, errReleased
	}
	return b, nil
}

func (d *device) Compile(ctx context.Context, source, entry string) (Pipeline, error) {
	if !isIdentifier(entry) {
		return nil, invalid("%q is not the name of a function", entry)
	}
	p, err := d.cachedPipeline(ctx, source, entry, d.backend.compile)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (d *device) cachedPipeline(ctx context.Context, source, entry string, compile func(string, string, layout) (handle, error)) (*pipeline, error) {
	if err := d.backend.failure(); err != nil {
		return nil, err
	}
	return d.pipelines.get(ctx, pipelineKey{source, entry}, func() (*pipeline, error) {
		bindings, err := readLayout(source)
		if err != nil {
			return nil, err
		}
		if count, limit := len(bindings.storage), d.info.Limits.StorageBuffers; count > limit {
			return nil, &CompileError{fmt.Sprintf("it has %d storage bindings, and %s allows %d", count, d.info, limit)}
		}
		h, err := compile(source, entry, bindings)
		if err != nil {
			return nil, err
		}
		// A pipeline that leaves the cache must go on working for whoever still holds it.
		p := &pipeline{owner: d, handle: h, entry: entry, layout: bindings}
		runtime.AddCleanup(p, d.backend.release, h)
		return p, nil
	})
}

func (d *device) Dispatch(compiled Pipeline, groups Grid, params []byte, buffers ...Buffer) error {
	p, ok := compiled.(*pipeline)
	if !ok || p.owner != d {
		return invalid("the pipeline is not one of this device's")
	}
	defer runtime.KeepAlive(p)
	if limit := d.info.Limits.Workgroups; min(groups.X, groups.Y, groups.Z) < 0 || max(groups.X, groups.Y, groups.Z) > limit {
		return invalid("a grid of %d × %d × %d workgroups; each side must be from 0 to %d", groups.X, groups.Y, groups.Z, limit)
	}
	args, err := d.bind(p.layout, params, buffers)
	if err == nil && groups.X > 0 {
		err = d.backend.dispatch(p.handle, Grid{groups.X, max(groups.Y, 1), max(groups.Z, 1)}, args)
	}
	if err != nil {
		return fmt.Errorf("dispatching %s: %w", p.entry, err)
	}
	return nil
}

func (d *device) bind(bindings layout, params []byte, buffers []Buffer) (arguments, error) {
	switch {
	case len(buffers) != len(bindings.storage):
		return arguments{}, invalid("%d buffers for %d storage bindings", len(buffers), len(bindings.storage))
	case len(params) > MaxParams:
		return arguments{}, invalid("%d bytes of parameters; the limit is %d", len(params), MaxParams)
	case len(params) > 0 && bindings.uniform == nil:
		return arguments{}, invalid("parameters for a shader that has no uniform block")
	case len(params) == 0 && bindings.uniform != nil:
		return arguments{}, invalid("no parameters for the uniform block %s", bindings.uniform.name)
	}
	args := arguments{layout: bindings, params: make([]byte, (len(params)+15)&^15)}
	copy(args.params, params)
	for i, candidate := range buffers {
		slot := bindings.storage[i]
		b, err := d.own(candidate)
		if err != nil {
			return arguments{}, fmt.Errorf("binding %s: %w", slot.name, err)
		}
		if j := slices.Index(args.buffers, b); j >= 0 && (slot.writable || bindings.storage[j].writable) {
			return arguments{}, invalid("one buffer for both %s and %s, which are not both read-only", bindings.storage[j].name, slot.name)
		}
		args.buffers = append(args.buffers, b)
	}
	return args, nil
}

func (d *device) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return d.backend.wait(ctx)
}

func (d *device) Close() error {
	d.backend.close()
	d.pipelines.clear()
	return nil
}
