package gpu

import (
	"errors"
	"fmt"
)

// The causes that a caller may want to tell apart with errors.Is.
var (
	// ErrNoLibrary means that wgpu-native is not installed, or cannot be on this platform.
	ErrNoLibrary = errors.New("the WebGPU library wgpu-native is not available")
	// ErrLibraryVersion means that the wgpu-native found has another binary interface.
	ErrLibraryVersion = errors.New("wrong version of wgpu-native")
	// ErrNoAdapter means that there is no adapter, or none that fits the Options.
	ErrNoAdapter = errors.New("no WebGPU adapter")
	// ErrOutOfMemory means that an allocation failed or is past the adapter's limit.
	ErrOutOfMemory = errors.New("out of GPU memory")
	// ErrDeviceLost means that the device has stopped for good; open another.
	ErrDeviceLost = errors.New("the WebGPU device was lost")
	// ErrFault means that the adapter dropped work, or gave an answer that the CPU shows to be wrong.
	ErrFault = errors.New("the WebGPU adapter is faulty")
	// ErrClosed means that the device was used after Close.
	ErrClosed = errors.New("the WebGPU device is closed")
	// ErrInvalid means that a call broke a rule of Device or of WebGPU. The device is still usable.
	ErrInvalid = errors.New("invalid WebGPU call")
)

// A CompileError says why a shader was refused.
type CompileError struct {
	// Message is in the compiler's own words, with the line and column where it gives them.
	Message string
}

func (e *CompileError) Error() string { return "the shader does not compile: " + e.Message }

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
}

var errReleased = invalid("the buffer has been released")
