package gpu_test

import (
	"context"
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/gputest"
)

// TestMain passes over the examples where there is no adapter, since they cannot skip. In CI the tests then fail.
func TestMain(m *testing.M) {
	flag.Parse()
	if _, err := gpu.Adapters(context.Background()); err != nil {
		_ = flag.Set("test.skip", "^Example") // the flag takes any text
	}
	m.Run()
}

const affine = `
struct Line { slope: u32, intercept: u32 }
@group(0) @binding(0) var<storage, read> x: array<u32>;
@group(0) @binding(1) var<storage, read_write> y: array<u32>;
@group(0) @binding(2) var<uniform> line: Line;
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
	if id.x < arrayLength(&y) { y[id.x] = line.slope * x[id.x] + line.intercept; }
}`

func words(values ...uint32) []byte { return gpu.Bytes(values) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ownDevice opens a device that the test may close or lose.
func ownDevice(t *testing.T) gpu.Device {
	t.Helper()
	gputest.Open(t)
	device, err := gpu.Open(t.Context(), gpu.Options{})
	check(t, err)
	t.Cleanup(func() { check(t, device.Close()) })
	return device
}

func upload(t testing.TB, device gpu.Device, values ...uint32) gpu.Buffer {
	t.Helper()
	buffer, err := device.NewBuffer(4 * len(values))
	check(t, err)
	t.Cleanup(buffer.Release)
	check(t, device.Write(buffer, 0, gpu.Bytes(values)))
	return buffer
}

func compile(t testing.TB, device gpu.Device, source string) gpu.Pipeline {
	t.Helper()
	pipeline, err := device.Compile(t.Context(), source, "main")
	check(t, err)
	return pipeline
}

func wantContents(t *testing.T, device gpu.Device, buffer gpu.Buffer, want ...uint32) {
	t.Helper()
	got := make([]uint32, buffer.Size()/4)
	check(t, device.Read(t.Context(), buffer, 0, gpu.Bytes(got)))
	if !slices.Equal(got, want) {
		t.Errorf("the buffer holds %v, want %v", got, want)
	}
}

func wantError(t *testing.T, err, kind error, mentions ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Errorf("got the error %v, want %v", err, kind)
		return
	}
	for _, text := range mentions {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("the error does not mention %q: %v", text, err)
		}
	}
}

// wantEveryCallFails takes a pipeline of affine and two buffers, all made before the device ended.
func wantEveryCallFails(t *testing.T, kind error, device gpu.Device, pipeline gpu.Pipeline, x, y gpu.Buffer) {
	t.Helper()
	wantError(t, device.Read(t.Context(), y, 0, words(0)), kind)
	wantError(t, device.Write(x, 0, words(1)), kind)
	wantError(t, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(1, 1), x, y), kind)
	wantError(t, device.Wait(t.Context()), kind)
	_, err := device.NewBuffer(4)
	wantError(t, err, kind)
	_, err = device.Compile(t.Context(), affine, "main")
	wantError(t, err, kind)
}
