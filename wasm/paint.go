//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/hack-pad/safejs"

	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/wasm/internal/bridge"
)

// attachPicture gives a result its property picture: an ImageBitmap of the pixels, which any thread can show.
func attachPicture(call *bridge.Call, pixels []byte, s scene.Scene) {
	image := js.Global().Get("ImageData").New(s.Width, s.Height)
	js.CopyBytesToJS(image.Get("data"), pixels)
	surface := js.Global().Get("OffscreenCanvas").New(s.Width, s.Height)
	surface.Call("getContext", "2d").Call("putImageData", image, 0, 0)
	call.Attach("picture", safejs.Safe(surface.Call("transferToImageBitmap")))
}
