package gpu_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/gputest"
)

// Only WebGPU itself knows that a shorter buffer does not do for this shader.
const needsEightWords = `
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
@compute @workgroup_size(1) fn main() { out[7] = 1; }`

func TestBadCallsAreRefusedAndHarmNothing(t *testing.T) {
	device, other := gputest.Open(t), ownDevice(t)
	limits := device.Info().Limits
	pipeline, one := compile(t, device, affine), gpu.Grid{X: 1}
	x, y, released := upload(t, device, 1, 2), upload(t, device, 5, 6), upload(t, device, 0)
	released.Release()
	allocate := func(size int) error { _, err := device.NewBuffer(size); return err }
	_, badEntry := device.Compile(t.Context(), affine, "")
	longParams := compile(t, device, strings.Replace(affine, "slope: u32,", "before: vec4u, slope: u32,", 1))

	for _, c := range []struct {
		why      string
		err      error
		mentions string
	}{
		{"an empty buffer", allocate(0), "positive"},
		{"a negative size", allocate(-4), "-4"},
		{"a ragged size", allocate(6), "multiple of 4"},
		{"a write past the end", device.Write(y, 4, words(1, 2)), "do not fit"},
		{"an offset that would overflow", device.Write(y, math.MaxInt-3, words(1)), "do not fit"},
		{"a negative offset", device.Read(t.Context(), y, -4, words(0)), "do not fit"},
		{"a ragged offset", device.Write(y, 2, words(1)), "multiples of 4"},
		{"a ragged length", device.Read(t.Context(), y, 0, make([]byte, 3)), "multiples of 4"},
		{"a released buffer", device.Write(released, 0, words(1)), "released"},
		{"no buffer", device.Write(nil, 0, words(1)), "not one of this device's"},
		{"another device's buffer", other.Write(y, 0, words(1)), "not one of this device's"},
		{"no entry point", badEntry, "name of a function"},
		{"no pipeline", device.Dispatch(nil, one, nil), "pipeline"},
		{"another device's pipeline", other.Dispatch(pipeline, one, nil), "pipeline"},
		{"too few buffers", device.Dispatch(pipeline, one, words(1, 1), x), "1 buffers for 2"},
		{"a released binding", device.Dispatch(pipeline, one, words(1, 1), released, y), "binding x"},
		{"aliased bindings", device.Dispatch(pipeline, one, words(1, 1), y, y), "both x and y"},
		{"no parameters", device.Dispatch(pipeline, one, nil, x, y), "uniform block line"},
		{"too many parameters", device.Dispatch(pipeline, one, make([]byte, gpu.MaxParams+1), x, y), "limit"},
		{"too few parameters", device.Dispatch(longParams, one, words(1, 1), x, y), "32"},
		{"unwanted parameters", device.Dispatch(compile(t, device, needsEightWords), one, words(1), y), "no uniform"},
		{"too short a buffer", device.Dispatch(compile(t, device, needsEightWords), one, nil, y), "32"},
		{"too wide a grid", device.Dispatch(pipeline, gpu.Grid{X: limits.Workgroups + 1}, words(1, 1), x, y), "workgroups"},
		{"a negative grid", device.Dispatch(pipeline, gpu.Grid{X: 1, Z: -1}, words(1, 1), x, y), "workgroups"},
	} {
		t.Run(c.why, func(t *testing.T) { wantError(t, c.err, gpu.ErrInvalid, c.mentions) })
	}
	wantError(t, allocate(limits.BufferSize+4), gpu.ErrOutOfMemory, fmt.Sprint(limits.BufferSize))

	wantContents(t, device, y, 5, 6)
	check(t, device.Dispatch(pipeline, one, words(2, 1), x, y))
	wantContents(t, device, y, 3, 5)
}

func TestAShortBufferIsRefusedAfterALongOneWasTaken(t *testing.T) {
	device := gputest.Open(t)
	pipeline := compile(t, device, needsEightWords)
	for _, length := range []int{9, 8, 9, 7, 7, 8} {
		err := device.Dispatch(pipeline, gpu.Grid{X: 1}, nil, upload(t, device, make([]uint32, length)...))
		if errors.Is(err, gpu.ErrInvalid) != (length < 8) {
			t.Errorf("%d words: %v", length, err)
		}
	}
}

func TestCompileErrorsNameTheCause(t *testing.T) {
	device := gputest.Open(t)
	const body = "\n@compute @workgroup_size(1) fn main() {}"
	for _, c := range []struct{ why, source, mentions string }{
		{"an unknown name", "\n\nconst x = nonesuch;" + body, "nonesuch"},
		{"its line and column", "\n\nconst x = nonesuch;" + body, "3:11"},
		{"a syntax error", "fn (" + body, "1:4"},
		{"a type error", "fn f(x: u32) -> f32 { return x; }" + body, "return"},
		{"no such entry point", "@compute @workgroup_size(1) fn other() {}", "main"},
		{"too large a workgroup", "@compute @workgroup_size(65536) fn main() {}", "orkgroup"},
		{"UTF-16", "/\x00/\x00" + body, "UTF-8"},
		{"nothing", " // at all", "empty"},
		{"Latin-1", "// caf\xe9" + body, "UTF-8"},
		{"a second group", "@group(1) @binding(0) var<storage> far: u32;" + body, "far must be in @group(0)"},
	} {
		t.Run(c.why, func(t *testing.T) {
			_, err := device.Compile(t.Context(), c.source, "main")
			refusal, ok := errors.AsType[*gpu.CompileError](err)
			if !ok || !strings.Contains(refusal.Message, c.mentions) {
				t.Errorf("got %v, want a CompileError that mentions %q", err, c.mentions)
			}
		})
	}
}

func TestAPipelineOutlivesItsPlaceInTheCache(t *testing.T) {
	device := ownDevice(t)
	first := compile(t, device, affine)
	if compile(t, device, affine) != first {
		t.Error("the same source was compiled twice")
	}
	for i := range gpu.CachedPipelines + 2 {
		compile(t, device, fmt.Sprintf("@compute @workgroup_size(1) fn main() {} // %d", i))
	}
	runtime.GC()
	if compile(t, device, affine) == first {
		t.Error("the cache has no bound")
	}
	x, y := upload(t, device, 4), upload(t, device, 0)
	check(t, device.Dispatch(first, gpu.Grid{X: 1}, words(10, 2), x, y))
	wantContents(t, device, y, 42)
}
