//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

type mapRequest struct {
	lab.MapRequest
	Dark bool `json:"dark,omitempty"`
}

func drawMap(ctx context.Context, b *bench, call *bridge.Call, request mapRequest) (*lab.Map, error) {
	m, err := b.lab.Map(ctx, request.MapRequest, call.Progress)
	if err != nil {
		return nil, err
	}
	// The CPU colours even what a GPU computed: a byte a pixel comes back with the proof that the work ran, which a
	// canvas could not give.
	attachPicture(call, m.Pixels(request.Dark), m.Scene)
	return m, nil
}

type formatRequest struct {
	Format fp.Format `json:"format"`
}

func legend(request formatRequest) (colour.Legend, error) {
	return colour.Errors(request.Format), nil
}

type pixelRequest struct {
	Scene scene.Scene `json:"scene"`
	X     int         `json:"x"`
	Y     int         `json:"y"`
}

type operands struct {
	Dividend lab.Complex `json:"dividend"`
	Divisor  lab.Complex `json:"divisor"`
}

func pixel(request pixelRequest) (operands, error) {
	z, err := request.Scene.Pixel(request.X, request.Y)
	if err != nil {
		return operands{}, err
	}
	f := request.Scene.Format
	return operands{lab.ComplexOf(f, z[0], z[1]), lab.ComplexOf(f, z[2], z[3])}, nil
}
