//go:build (amd64 || arm64) && !android

package gpu_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/testing/testenv"
)

// inNewProcess reports whether this is the process in which the test should go on.
// If not, it has run the test in one with these variables, and wants silence from it.
func inNewProcess(t *testing.T, variables ...string) bool {
	t.Helper()
	if os.Getenv("ARGAND_TEST_CHILD") != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(append(os.Environ(), "ARGAND_TEST_CHILD=1"), variables...)
	var noise strings.Builder
	child.Stderr = &noise
	if output, err := child.Output(); err != nil || noise.Len() > 0 {
		t.Errorf("%v\n%s%s", err, output, &noise)
	}
	return false
}

func TestALibraryThatWillNotDoComesWithAdvice(t *testing.T) {
	text := filepath.Join(t.TempDir(), "libwgpu_native.so")
	check(t, os.WriteFile(text, []byte("not a library"), 0o600))
	for name, path := range map[string]string{"absent": text + ".0", "text": text, "other": "libm.so.6"} {
		t.Run(name, func(t *testing.T) {
			if inNewProcess(t, "ARGAND_WGPU_LIB="+path) {
				_, err := gpu.Open(t.Context(), gpu.Options{})
				wantError(t, err, gpu.ErrNoLibrary, os.Getenv("ARGAND_WGPU_LIB"), "-c conda-forge wgpu-native=27")
			}
		})
	}
}

func TestAMachineWithoutDriversIsToldWhatToInstall(t *testing.T) {
	none := filepath.Join(t.TempDir(), "none.json")
	if inNewProcess(t, "VK_DRIVER_FILES="+none, "VK_ICD_FILENAMES="+none) {
		_, err := gpu.Adapters(t.Context())
		if errors.Is(err, gpu.ErrNoLibrary) || errors.Is(err, gpu.ErrLibraryVersion) {
			testenv.Missing(t, err)
		}
		wantError(t, err, gpu.ErrNoAdapter, "mesa-vulkan-drivers")
	}
}

// A software adapter's memory is the process's, so a limit on that makes it run out for real.
func TestRunningOutOfMemoryIsAnErrorAndPasses(t *testing.T) {
	adapters, err := gpu.Adapters(t.Context())
	if err != nil || !adapters[len(adapters)-1].Software {
		testenv.Missing(t, errors.Join(err, errors.New("this test needs lavapipe (on Debian: apt-get install mesa-vulkan-drivers)")))
	}
	if !inNewProcess(t, "XDG_RUNTIME_DIR=", "NODEVICE_SELECT=") {
		return
	}
	device, err := gpu.Open(t.Context(), gpu.Options{Adapter: "software"})
	check(t, err)
	defer device.Close()
	pipeline, x, y := compile(t, device, affine), upload(t, device, 4), upload(t, device, 0)

	status, err := os.ReadFile("/proc/self/statm")
	check(t, err)
	var pages uint64
	_, err = fmt.Sscan(string(status), &pages)
	check(t, err)
	const room, size = 1 << 30, 128 << 20
	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_AS, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: pages*uint64(os.Getpagesize()) + room + size/2, Max: limit.Max}))

	var held []gpu.Buffer
	for err == nil && len(held) < 4*room/size {
		var buffer gpu.Buffer
		if buffer, err = device.NewBuffer(size); err == nil {
			held = append(held, buffer)
		}
	}
	check(t, syscall.Setrlimit(syscall.RLIMIT_AS, &limit))
	wantError(t, err, gpu.ErrOutOfMemory)
	for _, buffer := range held {
		buffer.Release()
	}
	check(t, device.Dispatch(pipeline, gpu.Grid{X: 1}, words(10, 2), x, y))
	wantContents(t, device, y, 42)
}
