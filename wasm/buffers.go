//go:build js && wasm

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/wasm/internal/bridge"
)

type evaluateIntoRequest struct {
	evaluateRequest
	Results int  `json:"results"` // how many GPUBuffers follow the arguments in the attachment
	Length  *int `json:"length,omitempty"`
}

// evaluateInto computes from the caller's buffers into the caller's buffers, and returns once the work is known to have run.
func evaluateInto(ctx context.Context, on *bench, call *bridge.Call, request evaluateIntoRequest) (struct{}, error) {
	function, err := request.lookUp(call, false)
	if err != nil {
		return struct{}{}, err
	}
	if request.Format == "" {
		return struct{}{}, errors.New("GPUBuffers need the option format")
	}
	b, err := bind(call, request.argumentsRequest, function)
	if err != nil {
		return struct{}{}, err
	}
	results, err := b.resultBuffers(call, request.Results)
	if err != nil {
		return struct{}{}, err
	}
	return struct{}{}, b.set(ctx, on.device, results, request.Length)
}

func (b *binding) resultBuffers(call *bridge.Call, count int) ([]argument, error) {
	if count != len(b.Results) {
		return nil, fmt.Errorf("the number of buffers for results must be %d, not %d", len(b.Results), count)
	}
	var err error
	results := make([]argument, count)
	for i, value := range b.Results {
		results[i] = argument{Type: arrays.TypeOf(value, b.format), role: fmt.Sprintf("result %d", i+1), class: bufferClass}
		if results[i].value, err = call.Attachment().Index(len(b.arguments) + i); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (b *binding) set(ctx context.Context, device gpu.Device, results []argument, length *int) error {
	all, err := inBuffers(device, slices.Concat(b.arguments, results), length)
	if err != nil {
		return err
	}
	operands := make([]any, len(b.arguments))
	for i, a := range b.arguments {
		if operands[i] = all[i]; a.repeats != nil {
			operands[i] = gpu.Repeat(all[i])
		} else if a.class == scalarClass {
			z, err := a.scalar()
			if err != nil {
				return err
			}
			operands[i] = map[subject.Kind]any{subject.Real: real(z), subject.Complex: z, subject.Integer: int(real(z))}[a.Kind]
		}
	}
	name, into := string(b.Tier)+"."+b.Name, all[len(operands):]
	if len(into) == 2 {
		return gpu.SetPair(ctx, into[0], into[1], name, operands...)
	}
	return into[0].Set(ctx, name, operands...)
}

// inBuffers returns an array in each argument's GPUBuffer, or nil for a scalar. They own nothing, so need no release.
// Without a length, the buffers that do not repeat must all hold the same number of elements.
func inBuffers(device gpu.Device, arguments []argument, length *int) ([]*gpu.Array, error) {
	buffers, shortest := make([]gpu.Buffer, len(arguments)), math.MaxInt
	for i, a := range arguments {
		if a.class == scalarClass {
			continue
		}
		if a.class != bufferClass {
			return nil, fmt.Errorf("%s must be a GPUBuffer or a scalar, and not of the type %s", a.role, a.class)
		}
		buffer, err := gpu.AdoptBuffer(device, a.value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.role, err)
		}
		if buffers[i] = buffer; a.repeats == nil {
			shortest = min(shortest, buffer.Size()/a.Size())
		}
	}
	all := make([]*gpu.Array, len(arguments))
	for i, a := range arguments {
		if buffers[i] == nil {
			continue
		}
		count, given := shortest, length
		if a.repeats != nil {
			count, given = buffers[i].Size()/a.Size(), a.repeats.Length
		}
		if given != nil {
			count = *given
		}
		// A buffer is whole words, so up to three bytes may be padding.
		if given == nil && buffers[i].Size() >= count*a.Size()+4 {
			return nil, fmt.Errorf("the lengths differ: %s has room for more than %d × %v; to use only its start, give the option length, "+
				"or to repeat a short buffer, pass repeat(buffer)",
				a.role, count, a.Type)
		}
		// Package gpu computes in place only if a buffer that is named twice is one array.
		if twin := slices.IndexFunc(arguments[:i], func(other argument) bool { return other.value.Equal(a.value) }); twin >= 0 {
			if other := arguments[twin]; other.Type != a.Type {
				return nil, fmt.Errorf("one buffer cannot hold both %s, which is %v, and %s, which is %v", other.role, other.Type, a.role, a.Type)
			}
			if all[i] = all[twin]; all[i].Len() == count {
				continue
			}
		}
		var err error
		if all[i], err = gpu.ArrayIn(device, buffers[i], gpu.Type{Kind: gpu.Kind(a.Kind), Format: a.Format}, count); err != nil {
			return nil, fmt.Errorf("%s: %w", a.role, err)
		}
	}
	return all, nil
}
