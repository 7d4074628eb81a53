//go:build js && wasm

package main

import (
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strings"
	"sync"

	"github.com/hack-pad/safejs"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/lab"
)

// A painter turns a map into an ImageBitmap, which any thread can show, and which outlives a lost device.
type painter interface {
	paint(ctx context.Context, m *lab.Map, colours palette) (safejs.Value, error)
}

// palette holds RGBA colours, red in the low byte, as paint.wgsl's Params does.
type palette [16]uint32

func paletteOf(legend []lab.LegendEntry, dark bool) (colours palette, err error) {
	for i, entry := range legend {
		colour := entry.Light
		if dark {
			colour = entry.Dark
		}
		rgba, err := hex.DecodeString(strings.TrimPrefix(colour, "#") + "ff")
		if err != nil {
			return colours, fmt.Errorf("the colour of %s: %w", entry.Name, err)
		}
		colours[i] = binary.LittleEndian.Uint32(rgba)
	}
	return colours, nil
}

//go:embed paint.wgsl
var paintShader string

// gpuPainter draws from the map's storage buffer, with no read-back.
type gpuPainter struct {
	device  gpu.Device
	inUse   sync.Mutex
	surface safejs.Value // an OffscreenCanvas, made when first needed
	canvas  *gpu.Canvas
}

func (p *gpuPainter) paint(ctx context.Context, m *lab.Map, colours palette) (picture safejs.Value, err error) {
	p.inUse.Lock()
	defer p.inUse.Unlock()
	if p.canvas == nil {
		if p.surface, err = construct("OffscreenCanvas", 1, 1); err != nil {
			return picture, err
		}
		if p.canvas, err = gpu.NewCanvas(p.device, p.surface); err != nil {
			return picture, err
		}
	}
	if err := p.surface.Set("width", m.Scene.Width); err != nil {
		return picture, err
	}
	if err := p.surface.Set("height", m.Scene.Height); err != nil {
		return picture, err
	}
	params := append(colours[:], uint32(m.Scene.Width), 0, 0, 0)
	if err := p.canvas.Draw(ctx, paintShader, gpu.Bytes(params), m.Buffer); err != nil {
		return picture, err
	}
	return p.surface.Call("transferToImageBitmap")
}

type cpuPainter struct{}

func (cpuPainter) paint(ctx context.Context, m *lab.Map, colours palette) (picture safejs.Value, err error) {
	cells, err := m.Cells(ctx)
	if err != nil {
		return picture, err
	}
	pixels := make([]uint32, len(cells))
	for i, cell := range cells {
		pixels[i] = colours[cell]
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
