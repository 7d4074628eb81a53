//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/gputest"
)

func TestALongCompilationHoldsUpNothing(t *testing.T) {
	device := ownDevice(t)
	begun, finish := gpu.HoldNextCompilation(device)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	outcomes := make(chan error)
	for _, ctx := range []context.Context{ctx, t.Context()} {
		go func() {
			_, err := device.Compile(ctx, affine+"// held", "main")
			outcomes <- err
		}()
	}
	<-begun

	y := upload(t, device, 0)
	check(t, device.Dispatch(compile(t, device, affine), gpu.Grid{X: 1}, words(10, 2), upload(t, device, 4), y))
	wantContents(t, device, y, 42)
	cancel()
	wantError(t, <-outcomes, context.Canceled)

	check(t, device.Close())
	finish()
	wantError(t, <-outcomes, gpu.ErrClosed)
}

func TestEachErrorGoesToItsOwnCaller(t *testing.T) {
	device := gputest.Open(t)
	pipeline, x, y := compile(t, device, affine), upload(t, device, 1), upload(t, device, 0)
	var group sync.WaitGroup
	for i := range 24 {
		group.Go(func() {
			name := fmt.Sprint("unknown_", i)
			source, entry := strings.Replace(affine, "line.slope", name, 1), "main"
			if i%2 == 0 {
				source, entry = affine, name
			}
			_, err := device.Compile(t.Context(), source, entry)
			if _, refused := errors.AsType[*gpu.CompileError](err); !refused || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "argand-") {
				t.Errorf("%s: got %v", name, err)
			}
		})
		group.Go(func() {
			_, err := device.Compile(t.Context(), fmt.Sprint(affine, "//", i), "main")
			if err := errors.Join(err, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(1, 1), x, y)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}
