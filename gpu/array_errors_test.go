package gpu_test

import (
	"math"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/gputest"
)

func errorOf[T any](_ T, err error) error { return err }

func TestMisusedArraysSayWhatIsWrong(t *testing.T) {
	device, ctx := gputest.Open(t), t.Context()
	x, longer, wider := arrayOf(t, device, []float32{1, 2}), arrayOf(t, device, []float32{1, 2, 3}), arrayOf(t, device, []float64{1, 2})
	z, n, released := arrayOf(t, device, []complex64{1, 2}), arrayOf(t, device, []int32{1, 2}), arrayOf(t, device, []float32{1, 2})
	released.Release()
	foreign := arrayOf(t, ownDevice(t), []float32{1, 2})
	applying := func(function string, operands ...any) error { return errorOf(gpu.Apply(ctx, function, operands...)) }
	for _, test := range []struct {
		err  error
		want string
	}{
		{applying("sine", x), `no function "sine"`},
		{applying("quick.sin", x), `no tier "quick"`},
		{applying("fast.erf", x), "the precise tier has"},
		{applying("fast.sin", wider), "does not run in f64"},
		{applying("add", x), "must be 2, not 1"},
		{applying("neg", x, x, x, x), "must be 1, not 4"},
		{applying("add", x, longer), "first operand has 2 elements, and the second operand has 3"},
		{applying("add", x, wider), "second operand is real f64; with the first operand in f32 it must be real f32"},
		{applying("sqrt", z), "is complex, and must be real; see also csqrt"},
		{applying("cmul", z, 2), "must be complex; see also mul, cmul_real"},
		{applying("ldexp", x, 1.5), "is real, and must be integer"},
		{applying("ldexp", x, math.MaxInt32+x.Len()), "does not fit in an int32"},
		{applying("add", x, []float32{1, 2}), "has the type []float32"},
		{applying("add", x, nil), "has the type <nil>"},
		{applying("add", x, (*gpu.Array)(nil)), "second operand is nil"},
		{applying("neg", new(gpu.Array)), "was not made by"},
		{applying("add", x, released), "second operand has been released"},
		{applying("equal", x, foreign), "not one of this device's"},
		{applying("add", 1, 2), "no array gives it a format"},
		{applying("from_f32", x), "call Set"},
		{applying("sincos", x), "use SetPair"},
		{gpu.SetPair(ctx, x, n, "sin", x), "one result"},
		{gpu.SetPair(ctx, x, x, "sincos", x), "an array each"},
		{wider.Set(ctx, "neg", x), "the result is real f64"},
		{longer.Set(ctx, "neg", x), "the result has 3"},
		{released.Set(ctx, "neg", x), "the result has been released"},
		{x.Write(ctx, make([]byte, 7)), "is 8 bytes, not 7"},
		{errorOf(gpu.Download[float64](ctx, x)), "the array is real f32, and float64 is real f64"},
		{errorOf(gpu.Download[float32](ctx, released)), "has been released"},
		{errorOf(n.Sum(ctx)), "must be real or complex"},
		{errorOf(released.Product(ctx)), "has been released"},
		{errorOf(x.Dot(ctx, longer)), "the second array has 3"},
		{errorOf(x.Dot(ctx, nil)), "the second array is nil"},
		{errorOf(x.DotConj(ctx, z)), "the second is complex f32"},
		{errorOf(gpu.NewArray(device, x.Type(), -1)), "-1 elements"},
		{errorOf(gpu.NewArray(nil, x.Type(), 1)), "the device is nil"},
		{errorOf(gpu.NewArray(device, gpu.Type{}, 1)), "one of the formats"},
		{errorOf(gpu.NewArray(device, gpu.Type{Kind: 9}, 1)), "not a Kind"},
		{errorOf(gpu.NewArray(device, gpu.Type{Kind: gpu.Integer, Format: fp.F32}, 1)), "has no format"},
		{errorOf(gpu.ArrayIn(device, upload(t, device, 1), z.Type(), 1)), "takes 8 bytes, and the buffer has 4"},
		{errorOf(gpu.ArrayIn(device, nil, z.Type(), 1)), "the buffer is nil"},
	} {
		wantError(t, test.err, gpu.ErrInvalid, test.want)
	}
	wantElements(t, x, []float32{1, 2})
}

func TestAnArrayThatDoesNotFitLeavesNothingBehind(t *testing.T) {
	device := limited(t, 4096, 1)
	device.buffersLeft = 2
	wantError(t, errorOf(gpu.Upload(t.Context(), device, make([]float32, 3000))), gpu.ErrOutOfMemory, "3000 × real f32")
	for _, buffer := range device.buffers {
		wantError(t, device.Write(buffer, 0, words(1)), gpu.ErrInvalid, "released")
	}
	wantError(t, errorOf(gpu.NewArray(device, gpu.TypeOf[complex128](), math.MaxInt)), gpu.ErrOutOfMemory)
}

func TestArraysOfALostDevice(t *testing.T) {
	device, ctx := ownDevice(t), t.Context()
	x := arrayOf(t, device, []float32{1, 2})
	gpu.Lose(device)
	for _, err := range []error{
		errorOf(gpu.Download[float32](ctx, x)), errorOf(gpu.Apply(ctx, "neg", x)), x.Set(ctx, "neg", x),
		errorOf(x.Sum(ctx)), errorOf(x.Product(ctx)), errorOf(gpu.Upload(ctx, device, []float32{1})),
	} {
		wantError(t, err, gpu.ErrDeviceLost)
	}
}
