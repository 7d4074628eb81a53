//go:build js && wasm

package main

import (
	"context"

	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

// picturing makes a method of one of the lab's that colour a window.
func picturing[Request any](s *session, draw func(*lab.Lab, context.Context, Request, lab.Progress) (*lab.Picture, error)) bridge.Method {
	return onDevice(s, func(ctx context.Context, b *bench, call *bridge.Call, request Request) (*lab.Picture, error) {
		picture, err := draw(b.lab, ctx, request, call.Progress)
		if err != nil {
			return nil, err
		}
		bitmap, err := bitmapOf(picture.Pixels, picture.Scene.Width, picture.Scene.Height)
		if err != nil {
			return nil, err
		}
		return picture, call.Attach("picture", bitmap)
	})
}

// atPoint makes a method of one of the lab's that need the device but take no time.
func atPoint[Request, Result any](s *session, answer func(*lab.Lab, context.Context, Request) (Result, error)) bridge.Method {
	return onDevice(s, func(ctx context.Context, b *bench, _ *bridge.Call, request Request) (Result, error) {
		return answer(b.lab, ctx, request)
	})
}

type windowPixelRequest struct {
	Window lab.Window `json:"window"`
	X      int        `json:"x"`
	Y      int        `json:"y"`
}

func windowPixel(request windowPixelRequest) (lab.Complex, error) {
	return request.Window.Pixel(request.X, request.Y)
}
