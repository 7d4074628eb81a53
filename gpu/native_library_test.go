//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu

import (
	"errors"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

func (n *native) lose() { n.lib.DeviceDestroy(n.device) }

func TestOnlyOneMajorVersionIsTaken(t *testing.T) {
	if err := checkVersion(0x1b000400, "lib"); err != nil {
		t.Error(err)
	}
	for version, want := range map[uint32]string{0x19000202: "is 25.0.2.2", 0x1d000000: "is 29.0.0.0", 0: "without a version"} {
		if err := checkVersion(version, "lib"); !errors.Is(err, ErrLibraryVersion) || !strings.Contains(err.Error(), want) {
			t.Errorf("%#x: got %v, want %q", version, err, want)
		}
	}
}

// HoldNextCompilation makes the device's next compilation wait inside the library's call, until finish.
func HoldNextCompilation(d Device) (begun <-chan struct{}, finish func()) {
	n := d.(*device).backend.(*native)
	own, create := *n.lib, n.lib.DeviceCreateComputePipeline
	entered, released := make(chan struct{}), make(chan struct{})
	var held atomic.Bool
	own.DeviceCreateComputePipeline = func(device object, descriptor *pipelineDescriptor) object {
		if !held.Swap(true) {
			close(entered)
			<-released
		}
		return create(device, descriptor)
	}
	n.lib = &own
	return entered, func() { close(released) }
}

func TestNoLibraryIsSoughtInTheCurrentFolder(t *testing.T) {
	for _, name := range []string{"PATH", "CONDA_PREFIX", "DYLD_LIBRARY_PATH"} {
		t.Setenv(name, "."+string(filepath.ListSeparator)+"sub")
	}
	for _, path := range libraryPaths() {
		if !filepath.IsAbs(path) && (runtime.GOOS != "linux" || path != filepath.Base(path)) {
			t.Errorf("it looks for %s", path)
		}
	}
}

// Rust gives an empty string the address 1. Were that held as a pointer, moving the stack would end the process.
func TestWhatTheLibraryFillsInHoldsNoGoPointer(t *testing.T) {
	var walk func(reflect.Type)
	walk = func(of reflect.Type) {
		if of.Kind() == reflect.Pointer || of.Kind() == reflect.UnsafePointer {
			t.Errorf("it has a %v", of)
		}
		if of.Kind() == reflect.Struct {
			for field := range of.Fields() {
				walk(field.Type)
			}
		}
	}
	walk(reflect.TypeFor[adapterInfo]())
	walk(reflect.TypeFor[adapterLimits]())
	for function := range reflect.TypeFor[library]().Fields() {
		for result := range function.Type.Outs() {
			walk(result)
		}
	}
	if text := (foreignString{address: 1}).String(); text != "" {
		t.Errorf("got %q", text)
	}
}
