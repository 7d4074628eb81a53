package gpu_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/gputest"
)

// droppingLater returns a device that has tried the shader of x.Set(ctx, "neg", x), and drops the dispatch after next.
func droppingLater(t *testing.T, wrap func(gpu.Device) gpu.Device) (gpu.Device, *gpu.Array) {
	dropping := &gputest.Dropping{Device: gputest.Open(t), Nth: -1}
	device := wrap(dropping)
	x := arrayOf(t, device, []float32{1, 2, 3, 4})
	check(t, x.Set(t.Context(), "neg", x))
	wantElements(t, x, []float32{-1, -2, -3, -4})
	dropping.Nth = dropping.Dispatches.Load() + 2
	return device, x
}

// An incomparableDevice cannot be known again, so each of its arrays has a guard of its own.
type incomparableDevice struct {
	gpu.Device
	_ []int
}

func TestWorkLostEarlyInAChainSpoilsItsEnd(t *testing.T) {
	for _, wrap := range []func(gpu.Device) gpu.Device{
		func(d gpu.Device) gpu.Device { return d },
		func(d gpu.Device) gpu.Device { return incomparableDevice{Device: d} },
	} {
		device, x := droppingLater(t, wrap)
		for range 3 {
			check(t, x.Set(t.Context(), "neg", x))
		}
		y := arrayOf(t, device, make([]float32, 4))
		err := y.Set(t.Context(), "fabs", x)
		if err == nil {
			_, err = gpu.Download[float32](t.Context(), y)
		}
		wantError(t, err, gpu.ErrFault, device.Info().Name)
		_, err = gpu.Download[float32](t.Context(), x)
		wantError(t, err, gpu.ErrFault)
	}
}

func TestWorkIntoTheCallersBufferIsProvedAtOnce(t *testing.T) {
	device, _ := droppingLater(t, func(d gpu.Device) gpu.Device { return d })
	x, err := gpu.ArrayIn(device, upload(t, device, 1, 2, 3, 4), gpu.TypeOf[float32](), 4)
	check(t, err)
	check(t, x.Set(t.Context(), "neg", x))
	wantError(t, x.Set(t.Context(), "neg", x), gpu.ErrFault)
}

// A cancellingDevice cancels a context at each read.
type cancellingDevice struct {
	gpu.Device
	cancel context.CancelFunc
}

func (d *cancellingDevice) Read(ctx context.Context, from gpu.Buffer, offset int, data []byte) error {
	d.cancel()
	return d.Device.Read(ctx, from, offset, data)
}

func TestACancelledCheckIsTakenUpAgain(t *testing.T) {
	cancelling := &cancellingDevice{cancel: func() {}}
	device, x := droppingLater(t, func(d gpu.Device) gpu.Device { cancelling.Device = d; return cancelling })
	check(t, x.Set(t.Context(), "neg", x))
	check(t, x.Set(t.Context(), "neg", x))
	var ctx context.Context
	ctx, cancelling.cancel = context.WithCancel(t.Context())
	wantError(t, gpu.Guarded(device).Wait(ctx), context.Canceled)
	_, err := gpu.Download[float32](t.Context(), x)
	wantError(t, err, gpu.ErrFault)
}

func TestReceiptsAddUpWhileGoroutinesDispatchAndRead(t *testing.T) {
	var group sync.WaitGroup
	for i := range 4 {
		x := arrayOf(t, gputest.Open(t), make([]float32, 1000*(i+1)))
		group.Go(func() {
			for round := range 20 {
				err := x.Set(t.Context(), "add", x, 1)
				got, readErr := gpu.Download[float32](t.Context(), x)
				if err != nil || readErr != nil || slices.Min(got) != float32(round+1) {
					t.Errorf("round %d: %v, %v", round, err, readErr)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestAFunctionIsHeldToItsBoundBeforeItIsUsed(t *testing.T) {
	for function, steps := range map[string]string{"cbrt": "3u", "fast.sqrt": "0x40000u"} {
		device := &gputest.Miscompiling{Device: gputest.Open(t), Change: func(source string) string {
			return strings.ReplaceAll(source, "= bitcast<u32>(result);", "= bitcast<u32>(result) + select(0u, "+steps+", result > 0.5 && result < 2);")
		}}
		_, err := gpu.Apply(t.Context(), function, arrayOf(t, device, []float32{1}))
		wantError(t, err, gpu.ErrFault, function+" in f32 of (", device.Info().Name)
	}
}
