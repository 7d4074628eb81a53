//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/internal/view/picture"
	"github.com/argand/argand/wasm/internal/bridge"
)

func drawNewton(ctx context.Context, b *bench, call *bridge.Call, request picture.NewtonRequest) (*picture.Picture, error) {
	drawn, err := b.painter.DrawNewton(ctx, request, call.Progress)
	if err != nil {
		return nil, err
	}
	attachPicture(call, drawn.Pixels, drawn.Scene)
	return drawn, nil
}

// atPoint makes a method of one of the painter's that need the device but take no time.
func atPoint[Request, Result any](s *session, answer func(*picture.Painter, context.Context, Request) (Result, error)) bridge.Method {
	return onDevice(s, func(ctx context.Context, b *bench, _ *bridge.Call, request Request) (Result, error) {
		return answer(&b.painter, ctx, request)
	})
}
