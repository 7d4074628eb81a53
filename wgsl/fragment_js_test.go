package wgsl_test

import (
	"syscall/js"
	"testing"

	"github.com/hack-pad/safejs"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/wgsl"
)

func TestBothTiersPasteIntoOneFragmentShader(t *testing.T) {
	offscreen := js.Global().Get("OffscreenCanvas").New(1, 1)
	canvas, err := gpu.NewCanvas(gputest.Open(t), safejs.Safe(offscreen))
	if err != nil {
		t.Fatal(err)
	}
	defer canvas.Close()
	// At the pixel's centre, z is 1e30 + 1e30i, whose square overflows; the quotient is 0.2 + 0.6i and then times i.
	shader := source(t, wgsl.Options{}, "cdiv") + source(t, wgsl.Options{Tier: "fast"}, "cmul") + `
@vertex fn corners(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1u) * 4 - 1, f32(i & 2u) * 2 - 1, 0, 1);
}
@fragment fn colour(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let quotient = argand_cdiv(at.xy * 2e30, vec2f(2e30, -1e30));
    return vec4f(quotient, -argand_fast_cmul(quotient, vec2f(0, 1)).x, 1);
}`
	if err := canvas.Draw(t.Context(), shader, nil); err != nil {
		t.Fatal(err)
	}
	flat := js.Global().Get("OffscreenCanvas").New(1, 1).Call("getContext", "2d")
	flat.Call("drawImage", offscreen, 0, 0)
	pixel := flat.Call("getImageData", 0, 0, 1, 1).Get("data")
	if got := [3]int{pixel.Index(0).Int(), pixel.Index(1).Int(), pixel.Index(2).Int()}; got != [3]int{51, 153, 153} {
		t.Errorf("the pixel is %v, want 255 times 0.2, 0.6 and 0.6", got)
	}
}
