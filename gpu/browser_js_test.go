package gpu_test

import (
	"errors"
	"slices"
	"syscall/js"
	"testing"

	"github.com/hack-pad/safejs"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/gputest"
)

const colours = `
@group(0) @binding(0) var<storage, read> palette: array<u32>;
@group(0) @binding(1) var<uniform> width: u32;
@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
	return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}
@fragment fn colour(@builtin(position) at: vec4f) -> @location(0) vec4f {
	return unpack4x8unorm(palette[u32(at.y) * width + u32(at.x)]);
}`

func newCanvas(width, height int) js.Value {
	return js.Global().Get("OffscreenCanvas").New(width, height)
}

func pixels(canvas js.Value) []uint32 {
	width, height := canvas.Get("width").Int(), canvas.Get("height").Int()
	flat := newCanvas(width, height).Call("getContext", "2d")
	flat.Call("drawImage", canvas, 0, 0)
	got := make([]uint32, width*height)
	js.CopyBytesToGo(gpu.Bytes(got), flat.Call("getImageData", 0, 0, width, height).Get("data"))
	return got
}

func TestACanvasShowsABufferAtEachSize(t *testing.T) {
	device := gputest.Open(t)
	want := []uint32{0xff0000ff, 0xff00ff00, 0xffff0000, 0xff123456, 0xff000000, 0xffffffff}
	palette := upload(t, device, want...)
	element := newCanvas(1, 1)
	canvas, err := gpu.NewCanvas(device, safejs.Safe(element))
	check(t, err)
	for _, width := range []uint32{3, 2} {
		element.Call("getContext", "webgpu").Call("unconfigure") // as Firefox does at each transferToImageBitmap
		element.Set("width", width)
		element.Set("height", 6/width)
		check(t, canvas.Draw(t.Context(), colours, words(width), palette))
		if got := pixels(element); !slices.Equal(got, want) {
			t.Errorf("%d wide: the pixels are %x, want %x", width, got, want)
		}
	}
	if _, refused := errors.AsType[*gpu.CompileError](canvas.Draw(t.Context(), affine, nil)); !refused {
		t.Error("a compute shader was drawn")
	}
	wantError(t, canvas.Draw(t.Context(), colours, words(1)), gpu.ErrInvalid, "0 buffers")
	check(t, canvas.Close())
	wantError(t, canvas.Draw(t.Context(), colours, words(1), palette), gpu.ErrInvalid, "configured")
}

func TestOnlyAFreeCanvasIsTaken(t *testing.T) {
	device := gputest.Open(t)
	taken := newCanvas(1, 1)
	taken.Call("getContext", "2d")
	_, err := gpu.NewCanvas(device, safejs.Safe(taken))
	wantError(t, err, gpu.ErrInvalid, "another kind")
	_, err = gpu.NewCanvas(device, safejs.Null())
	wantError(t, err, gpu.ErrInvalid, "OffscreenCanvas")
}

func TestAnAdoptedDeviceAndBufferStayTheCallers(t *testing.T) {
	owner := ownDevice(t)
	raw := gpu.JSDevice(owner)
	usage := js.Global().Get("GPUBufferUsage")
	create := func(flags int) safejs.Value {
		return safejs.Safe(safejs.Unsafe(raw).Call("createBuffer", map[string]any{"size": 8, "usage": flags}))
	}
	theirs := create(usage.Get("STORAGE").Int() | usage.Get("COPY_SRC").Int())

	guest, err := gpu.AdoptDevice(raw)
	check(t, err)
	if guest.Info() != owner.Info() {
		t.Errorf("adopted as %#v, opened as %#v", guest.Info(), owner.Info())
	}
	y, err := gpu.AdoptBuffer(guest, theirs)
	check(t, err)
	check(t, guest.Dispatch(compile(t, guest, affine), gpu.Grid{X: 1}, words(3, 1), upload(t, guest, 1, 2), y))
	wantError(t, guest.Write(y, 0, words(0)), gpu.ErrInvalid, "CopyDst")
	y.Release()
	check(t, guest.Close())

	y, err = gpu.AdoptBuffer(owner, theirs)
	check(t, err)
	wantContents(t, owner, y, 4, 7)

	_, err = gpu.AdoptBuffer(owner, create(usage.Get("UNIFORM").Int()))
	wantError(t, err, gpu.ErrInvalid, "STORAGE")
	_, err = gpu.AdoptBuffer(owner, raw)
	wantError(t, err, gpu.ErrInvalid, "not a GPUBuffer")
	_, err = gpu.AdoptDevice(theirs)
	wantError(t, err, gpu.ErrInvalid, "not a GPUDevice")
}
