//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

type mapRequest struct {
	lab.MapRequest
	Dark bool `json:"dark"`
}

func drawMap(ctx context.Context, b *bench, call *bridge.Call, request mapRequest) (*lab.Map, error) {
	m, err := b.lab.Map(ctx, request.MapRequest, call.Progress)
	if err != nil {
		return nil, err
	}
	picture, err := paint(m, request.Dark)
	if err != nil {
		return nil, err
	}
	return m, call.Attach("picture", picture)
}

type legendRequest struct {
	Format fp.Format `json:"format"`
}

func legend(request legendRequest) ([]lab.LegendEntry, error) {
	return lab.Legend(request.Format), nil
}

type pixelRequest struct {
	Scene lab.Scene `json:"scene"`
	X     int       `json:"x"`
	Y     int       `json:"y"`
}

type operands struct {
	Dividend lab.Complex `json:"dividend"`
	Divisor  lab.Complex `json:"divisor"`
}

func pixel(request pixelRequest) (operands, error) {
	dividend, divisor, err := request.Scene.Pixel(request.X, request.Y)
	return operands{dividend, divisor}, err
}
