//go:build js && wasm

package main

import (
	"github.com/hack-pad/safejs"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/view/portrait"
	"github.com/argand/argand/lab"
)

// paint colours a map, as an ImageBitmap, which any thread can show. The CPU does this even where a GPU computed the map:
// a byte a pixel comes back with the proof that the work ran, which a canvas could not give.
func paint(m *lab.Map, dark bool) (safejs.Value, error) {
	colours := make([]portrait.Colour, len(m.Legend))
	for i, entry := range m.Legend {
		if colours[i] = portrait.Parse(entry.Light); dark {
			colours[i] = portrait.Parse(entry.Dark)
		}
	}
	pixels := make([]uint32, len(m.Cells))
	for i, cell := range m.Cells {
		c := &colours[cell]
		pixels[i] = uint32(c[0]) | uint32(c[1])<<8 | uint32(c[2])<<16 | 0xff<<24
	}
	return bitmapOf(gpu.Bytes(pixels), m.Scene.Width, m.Scene.Height)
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
