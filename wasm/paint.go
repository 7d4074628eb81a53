//go:build js && wasm

package main

import (
	"github.com/hack-pad/safejs"

	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/wasm/internal/bridge"
)

// attachPicture gives a result its property picture, which any thread can show.
func attachPicture(call *bridge.Call, pixels []byte, s scene.Scene) error {
	bitmap, err := bitmapOf(pixels, s.Width, s.Height)
	if err != nil {
		return err
	}
	return call.Attach("picture", bitmap)
}

// bitmapOf makes an ImageBitmap of red, green, blue and alpha bytes.
func bitmapOf(pixels []byte, width, height int) (picture safejs.Value, err error) {
	image, err := construct("ImageData", width, height)
	if err != nil {
		return picture, err
	}
	data, err := image.Get("data")
	if err != nil {
		return picture, err
	}
	if _, err := safejs.CopyBytesToJS(data, pixels); err != nil {
		return picture, err
	}
	surface, err := construct("OffscreenCanvas", width, height)
	if err != nil {
		return picture, err
	}
	drawing, err := surface.Call("getContext", "2d")
	if err != nil {
		return picture, err
	}
	if _, err := drawing.Call("putImageData", image, 0, 0); err != nil {
		return picture, err
	}
	return surface.Call("transferToImageBitmap")
}

func construct(class string, args ...any) (safejs.Value, error) {
	constructor, err := safejs.Global().Get(class)
	if err != nil {
		return safejs.Value{}, err
	}
	return constructor.New(args...)
}
