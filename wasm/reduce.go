//go:build js && wasm

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan/arrays"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

// maxReducedRows keeps a reduction of typed arrays, which needs them whole, within about a gigabyte.
const maxReducedRows = 1 << 23

type reduceRequest struct {
	evaluateRequest
	Length *int `json:"length,omitempty"`
}

// reduce attaches its value as f64, which holds that of any format.
func reduce(ctx context.Context, on *bench, call *bridge.Call, request reduceRequest) (typedArrays, error) {
	function, err := request.lookUp(call, true)
	if err != nil {
		return typedArrays{}, err
	}
	b, err := bind(call, request.argumentsRequest, function)
	if err != nil {
		return typedArrays{}, err
	}
	var z complex128
	switch {
	case slices.ContainsFunc(request.Repeats, func(r *repetition) bool { return r != nil }):
		err = errors.New("a reduction takes whole arrays of one length, and no repeat")
	case slices.Contains(request.Classes, bufferClass):
		z, err = b.reduceBuffers(ctx, on.device, request.Length)
	case request.Length != nil:
		err = errors.New("the option length is for GPUBuffers; of a typed array, pass a subarray")
	default:
		z, err = b.reduceArrays(ctx, on.lab, call.Progress)
	}
	if err != nil {
		return typedArrays{}, err
	}
	value, err := newResult(arrays.TypeOf(function.Results[0], fp.F64), 1)
	if err != nil {
		return typedArrays{}, err
	}
	parts := [][]uint64{{math.Float64bits(real(z))}, {math.Float64bits(imag(z))}}
	if err := value.write(0, parts[:value.Kind.Scalars()]...); err != nil {
		return typedArrays{}, err
	}
	return attach(call, value)
}

func (b *binding) reduceArrays(ctx context.Context, l *lab.Lab, progress lab.Progress) (complex128, error) {
	length, err := b.length()
	if err != nil {
		return 0, err
	}
	if length > maxReducedRows {
		return 0, fmt.Errorf("a typed array may hold %d elements here, not %d; a GPUBuffer may hold more", maxReducedRows, length)
	}
	columns, err := b.columns(0, length)
	if err != nil {
		return 0, err
	}
	if columns, err = l.Eval(ctx, lab.EvalRequest{Function: b.Name, Format: b.format, Arguments: columns}, progress); err != nil {
		return 0, err
	}
	var parts [2]float64
	for i, column := range columns {
		parts[i] = b.format.Float64(column[0])
	}
	return complex(parts[0], parts[1]), nil
}

func (b *binding) reduceBuffers(ctx context.Context, device gpu.Device, length *int) (complex128, error) {
	all, err := inBuffers(device, b.arguments, length)
	if err != nil {
		return 0, err
	}
	if i := slices.Index(all, nil); i >= 0 {
		return 0, fmt.Errorf("%s must be a GPUBuffer too", b.arguments[i].role)
	}
	switch b.Name {
	case "sum", "csum":
		return all[0].Sum(ctx)
	case "product", "cproduct":
		return all[0].Product(ctx)
	case "cdot_conj":
		return all[0].DotConj(ctx, all[1])
	}
	return all[0].Dot(ctx, all[1])
}
