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

type paintedMap struct {
	*lab.Map
	// Wheel is set in a map of values: the colours of evenly spaced phases, from 0 anticlockwise.
	Wheel []string `json:"wheel,omitempty"`
}

func drawMap(ctx context.Context, b *bench, call *bridge.Call, request mapRequest) (*paintedMap, error) {
	m, err := b.lab.Map(ctx, request.MapRequest, call.Progress)
	if err != nil {
		return nil, err
	}
	// The CPU colours even what a GPU computed: a byte a pixel comes back with the proof that the work ran, which a
	// canvas could not give.
	attachPicture(call, m.Pixels(request.Dark), m.Scene)
	painted := &paintedMap{Map: m}
	if request.Values {
		painted.Wheel = colour.Wheel()
	}
	return painted, nil
}

type formatRequest struct {
	Format fp.Format `json:"format"`
}

func legend(request formatRequest) (colour.Legend, error) {
	return colour.Errors(request.Format), nil
}

type layoutRequest struct {
	lab.Subject
	scene.Scene
}

func layout(request layoutRequest) (scene.Layout, error) {
	return lab.MapRequest{Subject: request.Subject, Scene: request.Scene}.Layout()
}

type pixelRequest struct {
	lab.Subject
	Scene scene.Scene `json:"scene"`
	X     int         `json:"x"`
	Y     int         `json:"y"`
}

func pixel(request pixelRequest) (lab.Point, error) {
	return lab.MapRequest{Subject: request.Subject, Scene: request.Scene}.Point(request.X, request.Y)
}
