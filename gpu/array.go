package gpu

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/argand/argand/internal/numeric/reduce"
)

// An Array is a sequence of numbers on one Device, of any length: one that is too long for a buffer lies in several.
// Fill it with [Upload], compute with [Apply] and [Array.Set], reduce it with [Array.Sum] and its kin, and read it with
// [Download]. Its memory is held until Release, or until the device is closed.
//
// Goroutines may share an Array as they would a slice: any number may read it while none writes it.
type Array struct {
	device      *Guard
	elementType Type
	length      int
	chunks      []Buffer
	chunkLength int  // the elements of each chunk but the last: a power of two, if there are several
	borrowed    bool // its one chunk is the caller's
	released    atomic.Bool
}

const (
	// maxChunkSize keeps every index in a shader far from overflow.
	maxChunkSize = 1 << 30
	// maxArraySize is past any adapter's memory. Refusing it at once spares the system the attempt.
	maxArraySize = 1 << 40
	// vectorSize is what an array's own buffers are padded to, so that shaders can load and store whole vectors.
	vectorSize = 16
)

// NewArray returns an array of zeros.
func NewArray(device Device, t Type, length int) (*Array, error) {
	a, err := emptyArray(device, t, length)
	if err != nil {
		return nil, err
	}
	size := t.inner().Size()
	// A product's blocks must not straddle chunks.
	a.chunkLength = max(floorPowerOfTwo(min(device.Info().Limits.BufferSize, maxChunkSize)/size), reduce.BlockLength)
	for first := 0; first < length; first += a.chunkLength {
		chunk, err := device.NewBuffer(roundUp(min(length-first, a.chunkLength)*size, vectorSize))
		if err != nil {
			a.Release()
			return nil, fmt.Errorf("making an array of %d × %v: %w", length, t, err)
		}
		a.chunks = append(a.chunks, chunk)
	}
	return a, nil
}

// ArrayIn returns an array whose elements are the start of the caller's buffer, packed as [Kind] describes. Writing to
// the array may change the bytes after its end up to the next multiple of 4, and no others. The buffer stays the
// caller's to release. To compute in place, use one Array as both operand and result, and not two in the same buffer.
func ArrayIn(device Device, buffer Buffer, t Type, length int) (*Array, error) {
	a, err := emptyArray(device, t, length)
	switch {
	case err != nil:
		return nil, err
	case buffer == nil:
		return nil, invalid("the buffer is nil")
	case a.size() > buffer.Size():
		return nil, invalid("%d × %v takes %d bytes, and the buffer has %d", length, t, a.size(), buffer.Size())
	case length > math.MaxInt32:
		return nil, invalid("an array in one buffer has at most %d elements, not %d", math.MaxInt32, length)
	}
	a.chunks, a.chunkLength, a.borrowed = []Buffer{buffer}, max(length, 1), true
	return a, nil
}

func emptyArray(device Device, t Type, length int) (*Array, error) {
	switch err := t.check(); {
	case err != nil:
		return nil, err
	case device == nil:
		return nil, invalid("the device is nil")
	case length < 0:
		return nil, invalid("an array cannot have %d elements", length)
	case length > min(maxArraySize, math.MaxInt)/t.inner().Size():
		return nil, fmt.Errorf("%w: an array of %d × %v is too large for any adapter", ErrOutOfMemory, length, t)
	}
	return &Array{device: Guarded(device), elementType: t, length: length}, nil
}

// Upload returns an array with a copy of the values.
func Upload[E Element](ctx context.Context, device Device, values []E) (*Array, error) {
	a, err := NewArray(device, TypeOf[E](), len(values))
	if err != nil {
		return nil, err
	}
	if err := a.Write(ctx, memoryOf(values)); err != nil {
		a.Release()
		return nil, err
	}
	return a, nil
}

// Download waits for the work on an array and returns a copy of its elements. E must have the array's Type.
func Download[E Element](ctx context.Context, a *Array) ([]E, error) {
	if err := a.check("the array"); err != nil {
		return nil, err
	}
	if TypeOf[E]() != a.elementType {
		return nil, invalid("the array is %v, and %T is %v", a.elementType, *new(E), TypeOf[E]())
	}
	values := make([]E, a.length)
	if err := a.Read(ctx, memoryOf(values)); err != nil {
		return nil, err
	}
	return values, nil
}

// Len returns the number of elements.
func (a *Array) Len() int { return a.length }

// Type returns the type of the elements.
func (a *Array) Type() Type { return a.elementType }

// Release frees the array once the work already queued is done with it. A second call, or one on nil, does nothing.
func (a *Array) Release() {
	if a == nil || a.released.Swap(true) || a.borrowed {
		return
	}
	for _, chunk := range a.chunks {
		chunk.Release()
	}
}

// Write replaces all the elements with these bytes, which are little-endian and packed as [Kind] describes.
func (a *Array) Write(ctx context.Context, data []byte) error {
	return a.transfer(ctx, data, func(chunk Buffer, offset int, part []byte) error {
		if len(part) < 4 {
			part = append(part[:len(part):len(part)], make([]byte, 4-len(part))...)
		}
		return a.device.Write(chunk, offset, part)
	})
}

// Read waits for the work on the array and fills data with all its elements, in the form that Write takes.
func (a *Array) Read(ctx context.Context, data []byte) error {
	return a.transfer(ctx, data, func(chunk Buffer, offset int, part []byte) error {
		if len(part) >= 4 {
			return a.device.Read(ctx, chunk, offset, part)
		}
		word := make([]byte, 4)
		err := a.device.Read(ctx, chunk, offset, word)
		copy(part, word)
		return err
	})
}

// transfer moves data in parts of whole words, but for a last one of less than a word.
func (a *Array) transfer(ctx context.Context, data []byte, move func(chunk Buffer, offset int, part []byte) error) error {
	if err := a.check("the array"); err != nil {
		return err
	}
	if len(data) != a.size() {
		return invalid("%d × %v is %d bytes, not %d", a.length, a.elementType, a.size(), len(data))
	}
	chunkSize := a.chunkLength * a.elementType.inner().Size()
	for done := 0; done < len(data); {
		size := min(len(data)-done, chunkSize-done%chunkSize, transferSize)
		if size > 4 {
			size &^= 3
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := move(a.chunks[done/chunkSize], done%chunkSize, data[done:][:size]); err != nil {
			return err
		}
		done += size
	}
	return nil
}

func (a *Array) size() int { return a.length * a.elementType.inner().Size() }

// check says why the array cannot be used, if it cannot. role is what the message calls it.
func (a *Array) check(role string) error {
	switch {
	case a == nil:
		return invalid("%s is nil", role)
	case a.device == nil:
		return invalid("%s was not made by NewArray, ArrayIn, Upload or Apply", role)
	case a.released.Load():
		return invalid("%s has been released", role)
	}
	return nil
}

// checkBeside is check for an array that is used together with another. The device itself refuses an array of another's.
func (a *Array) checkBeside(role string, other *Array, otherRole string) error {
	switch err := a.check(role); {
	case err != nil:
		return err
	case a.length != other.length:
		return invalid("%s has %d elements, and %s has %d", otherRole, other.length, role, a.length)
	}
	return nil
}

// at returns the chunk that holds an element, and the element's index in it.
func (a *Array) at(element int) (Buffer, uint32) {
	return a.chunks[element/a.chunkLength], uint32(element % a.chunkLength)
}

func floorPowerOfTwo(n int) int { return 1 << (bits.Len(uint(max(n, 1))) - 1) }

func divideUp(n, divisor int) int { return (n + divisor - 1) / divisor }

func roundUp(n, multiple int) int { return divideUp(n, multiple) * multiple }
