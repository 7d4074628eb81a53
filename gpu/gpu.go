// Package gpu runs WGSL compute shaders on WebGPU: through navigator.gpu in a
// browser, and through the wgpu-native library, loaded at run time, on the desktop.
// On top of that it has arrays, to which all of Argand's functions apply with no
// shader to write; see [Array].
package gpu

import "context"

// A Device is an open WebGPU adapter. Writes, dispatches and reads take effect in
// the order of the calls. Its methods may be called from several goroutines. In a
// browser they wait for promises, so a JavaScript callback must start a goroutine
// to call them.
type Device interface {
	// Info describes the adapter.
	Info() Info

	// NewBuffer allocates a storage buffer of size bytes, all zero. The size is a
	// positive multiple of 4, at most Limits.BufferSize.
	NewBuffer(size int) (Buffer, error)

	// Write copies data into a buffer. The offset and the length are multiples of 4.
	Write(to Buffer, offset int, data []byte) error

	// Read waits for the work before it and fills data from a buffer. The offset
	// and the length are multiples of 4.
	Read(ctx context.Context, from Buffer, offset int, data []byte) error

	// Compile makes a pipeline of the named @compute function in WGSL source, or
	// returns a *CompileError. The source may declare storage buffers and one
	// uniform block, all in @group(0); it need not use them. Recent pipelines are
	// cached by their source.
	Compile(ctx context.Context, source, entry string) (Pipeline, error)

	// Dispatch queues a grid of workgroups and returns without waiting for them.
	// The buffers go to the shader's storage bindings in the order of their
	// numbers, and params, at most MaxParams bytes, go to its uniform block,
	// whatever its number. A buffer may appear twice only if both bindings are read-only.
	Dispatch(pipeline Pipeline, groups Grid, params []byte, buffers ...Buffer) error

	// Wait returns when all the work queued before it is done.
	Wait(ctx context.Context) error

	// Close frees the device with its buffers and pipelines.
	Close() error
}

// MaxParams is the largest uniform block that a dispatch takes, in bytes.
const MaxParams = 4096

// A Buffer is memory on one Device.
type Buffer interface {
	// Size is the buffer's length in bytes.
	Size() int
	// Release frees the buffer once the work already queued is done with it.
	// A second call does nothing.
	Release()
}

// A Pipeline is a compute shader compiled for one Device. It needs no release.
type Pipeline interface {
	// Entry is the name of the function that a dispatch runs.
	Entry() string
}

// A Grid counts workgroups. A zero Y or Z stands for 1; a zero X runs nothing.
type Grid struct{ X, Y, Z int }

// Info describes an adapter.
type Info struct {
	Name      string `json:"name"`
	Backend   string `json:"backend"`           // "Vulkan", "Metal", "D3D12" or "browser"
	Driver    string `json:"driver,omitempty"`  // browsers do not tell
	Runtime   string `json:"runtime,omitempty"` // "wgpu-native 27.0.4.0", or the browser's user agent
	Software  bool   `json:"software"`          // it runs on the CPU, as lavapipe, SwiftShader and WARP do
	ShaderF16 bool   `json:"shaderF16"`         // shaders may say "enable f16;"
	Limits    Limits `json:"limits"`
}

// String names the adapter and says whether it is software.
func (i Info) String() string {
	if i.Software {
		return i.Name + " (" + i.Backend + ", software)"
	}
	return i.Name + " (" + i.Backend + ")"
}

// Limits are the most that a Device accepts. Open asks for the adapter's own maxima.
type Limits struct {
	BufferSize       int `json:"bufferSize"`       // bytes in a buffer that can be bound whole
	StorageBuffers   int `json:"storageBuffers"`   // storage bindings in one shader
	Workgroups       int `json:"workgroups"`       // workgroups along each side of a Grid
	WorkgroupSize    int `json:"workgroupSize"`    // invocations in one workgroup
	WorkgroupStorage int `json:"workgroupStorage"` // bytes of var<workgroup>
}

// Bytes views numbers as the bytes that a buffer holds, without copying them.
func Bytes[T ~int32 | ~uint32 | ~uint64 | ~float32 | ~float64 | ~complex64 | ~complex128](values []T) []byte {
	return memoryOf(values)
}
