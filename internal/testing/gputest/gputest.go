// Package gputest gives tests a WebGPU device: the native one, or the browser's
// when they run under scripts/wasm-browser-exec.mjs. It also has faulty devices to put in its place.
package gputest

import (
	"context"
	"sync"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/testenv"
)

var shared = sync.OnceValues(func() (gpu.Device, error) {
	return gpu.Open(context.Background(), gpu.Options{})
})

// Open returns the device that all the tests of a package share; do not close it.
// Without one it fails the test in CI, and elsewhere skips it, saying what to install.
func Open(t testing.TB) gpu.Device {
	t.Helper()
	device, err := shared()
	if err != nil {
		testenv.Missing(t, err)
	}
	return device
}
