package gpu_test

import (
	"context"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/gputest"
)

// BenchmarkArrays reports the bytes of one operand a second.
func BenchmarkArrays(b *testing.B) {
	device, length := gputest.Open(b), 1<<26
	if device.Info().Software {
		length = 1 << 20
	}
	b.Log(device.Info())
	values := tabulate(length, func(i int) float32 { return 1 + float32(i%1000)/100 })
	x, y := arrayOf(b, device, values), arrayOf(b, device, values)
	measure := func(name string, work func(context.Context) error) {
		b.Run(name, func(b *testing.B) {
			once := func() {
				check(b, work(b.Context()))
				check(b, device.Wait(b.Context()))
			}
			once() // compiles
			b.SetBytes(int64(len(gpu.Bytes(values))))
			for b.Loop() {
				once()
			}
		})
	}
	for _, function := range []string{"neg", "fast.sin", "sin", "exp", "log"} {
		measure(function, func(ctx context.Context) error { return y.Set(ctx, function, x) })
	}
	measure("sum", func(ctx context.Context) error { return errorOf(x.Sum(ctx)) })
	measure("dot", func(ctx context.Context) error { return errorOf(x.Dot(ctx, y)) })
	measure("product", func(ctx context.Context) error { return errorOf(x.Product(ctx)) })
}
