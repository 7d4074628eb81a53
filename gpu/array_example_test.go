package gpu_test

import (
	"context"
	"fmt"
	"log"

	"github.com/argand/argand/core"
	"github.com/argand/argand/gpu"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleApply() {
	ctx := context.Background()
	device := must(gpu.Open(ctx, gpu.Options{}))
	defer device.Close()

	x := must(gpu.Upload(ctx, device, []complex64{1 + 2i, 3e38 + 3e38i}))
	defer x.Release()
	quotients := must(gpu.Apply(ctx, "cdiv", x, 3+4i))
	defer quotients.Release()
	fmt.Println(must(gpu.Download[complex64](ctx, quotients)))
	// Output: [(0.44+0.08i) (8.4e+37-1.2e+37i)]
}

// A chain in place allocates no array.
func ExampleArray_Set() {
	ctx := context.Background()
	device := must(gpu.Open(ctx, gpu.Options{}))
	defer device.Close()

	x := must(gpu.Upload(ctx, device, []float64{0, 16, -7}))
	defer x.Release()
	if err := x.Set(ctx, "add", x, 9); err != nil {
		log.Fatal(err)
	}
	if err := x.Set(ctx, "sqrt", x); err != nil {
		log.Fatal(err)
	}
	fmt.Println(must(gpu.Download[float64](ctx, x)))
	// Output: [3 5 1.4142135623730951]
}

// A narrow format takes its own width on the device. The result's type gives a conversion its format.
func ExampleNewArray() {
	ctx := context.Background()
	device := must(gpu.Open(ctx, gpu.Options{}))
	defer device.Close()

	x := must(gpu.Upload(ctx, device, []float32{1, 3.3, 1000}))
	defer x.Release()
	fp8 := must(gpu.NewArray(device, gpu.TypeOf[core.E4M3](), x.Len()))
	defer fp8.Release()
	if err := fp8.Set(ctx, "from_f32", x); err != nil {
		log.Fatal(err)
	}
	for _, bits := range must(gpu.Download[core.E4M3](ctx, fp8)) {
		fmt.Println(fp8.Type().Format.Float64(uint64(bits)))
	}
	// Output:
	// 1
	// 3.25
	// NaN
}

// The sum is exact until it is rounded, so no order of the terms loses the 1.
func ExampleArray_Sum() {
	ctx := context.Background()
	device := must(gpu.Open(ctx, gpu.Options{}))
	defer device.Close()

	x := must(gpu.Upload(ctx, device, []float32{1e30, 1, -1e30}))
	defer x.Release()
	fmt.Println(real(must(x.Sum(ctx))))
	// Output: 1
}
