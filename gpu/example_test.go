package gpu_test

import (
	"context"
	"fmt"
	"log"

	"github.com/argand/argand/gpu"
)

func Example() {
	const shader = `
		@group(0) @binding(0) var<storage, read_write> values: array<f32>;
		@group(0) @binding(1) var<uniform> factor: f32;

		@compute @workgroup_size(64)
		fn scale(@builtin(global_invocation_id) id: vec3u) {
			if id.x < arrayLength(&values) { values[id.x] *= factor; }
		}`
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	ctx := context.Background()
	device, err := gpu.Open(ctx, gpu.Options{})
	must(err)
	defer device.Close()

	values := []float32{1, 2, 3}
	buffer, err := device.NewBuffer(4 * len(values))
	must(err)
	defer buffer.Release()
	pipeline, err := device.Compile(ctx, shader, "scale")
	must(err)

	must(device.Write(buffer, 0, gpu.Bytes(values)))
	must(device.Dispatch(pipeline, gpu.Grid{X: (len(values) + 63) / 64}, gpu.Bytes([]float32{0.5}), buffer))
	must(device.Read(ctx, buffer, 0, gpu.Bytes(values)))
	fmt.Println(values, "on", device.Info())
}
