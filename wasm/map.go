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

type drawnMap struct {
	*lab.Map
	Flagged float64 `json:"flagged"`
}

func drawMap(ctx context.Context, b *bench, call *bridge.Call, request mapRequest) (drawnMap, error) {
	m, err := b.lab.Map(ctx, request.MapRequest, call.Progress)
	if err != nil {
		return drawnMap{}, err
	}
	defer m.Release()
	colours, err := paletteOf(m.Legend, request.Dark)
	if err != nil {
		return drawnMap{}, err
	}
	picture, err := b.painter.paint(ctx, m, colours)
	if err != nil {
		return drawnMap{}, err
	}
	return drawnMap{m, flaggedShare(m.Legend, request.Against != nil)}, call.Attach("picture", picture)
}

// flaggedShare is the share of a map on which its scheme fails or, in a difference map, the two disagree.
func flaggedShare(legend []lab.LegendEntry, difference bool) (share float64) {
	for i, entry := range legend {
		class := lab.Class(entry.Name)
		if difference && i > 0 || class == lab.Wrong || class == lab.Underflow || class == lab.Overflow || class == lab.NaN {
			share += entry.Share
		}
	}
	return share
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
