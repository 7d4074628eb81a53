//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu

import "unsafe"

// This file is the binary interface of wgpu-native 27 on 64-bit platforms, as far as
// compute needs it. Fields that stay zero are blank, and named in a comment.

// An object is a reference-counted pointer to anything of the library's.
type object uintptr

// A library's fields are named as its C functions are, without the prefix "wgpu".
type library struct {
	GetVersion                func() uint32
	CreateInstance            func(*instanceDescriptor) object
	InstanceEnumerateAdapters func(instance object, options unsafe.Pointer, adapters *object) uintptr

	AdapterGetInfo         func(object, *adapterInfo) uint32
	AdapterInfoFreeMembers func(adapterInfo)
	AdapterGetLimits       func(object, *adapterLimits) uint32
	AdapterHasFeature      func(adapter object, feature uint32) uint32
	AdapterRequestDevice   func(object, *deviceDescriptor, callbackInfo) uint64

	DeviceGetQueue              func(object) object
	DeviceCreateBuffer          func(object, *bufferDescriptor) object
	DeviceCreateShaderModule    func(object, *shaderModuleDescriptor) object
	DeviceCreateBindGroupLayout func(object, *listDescriptor[layoutEntry]) object
	DeviceCreatePipelineLayout  func(object, *listDescriptor[object]) object
	DeviceCreateComputePipeline func(object, *pipelineDescriptor) object
	DeviceCreateBindGroup       func(object, *bindGroupDescriptor) object
	DeviceCreateCommandEncoder  func(device object, descriptor unsafe.Pointer) object
	DeviceDestroy               func(object)
	DevicePoll                  func(device object, wait uint32, submission unsafe.Pointer) uint32

	QueueWriteBuffer         func(queue, buffer object, offset uint64, data *byte, size uintptr)
	QueueSubmit              func(queue object, count uintptr, commands *object)
	QueueOnSubmittedWorkDone func(object, callbackInfo) uint64

	BufferMapAsync            func(buffer object, mode uint64, offset, size uintptr, callback callbackInfo) uint64
	BufferGetConstMappedRange func(buffer object, offset, size uintptr) uintptr
	BufferUnmap               func(object)

	CommandEncoderBeginComputePass       func(encoder object, descriptor unsafe.Pointer) object
	CommandEncoderCopyBufferToBuffer     func(encoder, from object, fromOffset uint64, to object, toOffset, size uint64)
	CommandEncoderFinish                 func(encoder object, descriptor unsafe.Pointer) object
	ComputePassEncoderSetPipeline        func(pass, pipeline object)
	ComputePassEncoderSetBindGroup       func(pass object, index uint32, group object, offsetCount uintptr, offsets *uint32)
	ComputePassEncoderDispatchWorkgroups func(pass object, x, y, z uint32)
	ComputePassEncoderEnd                func(object)

	BindGroupLayoutRelease    func(object)
	BindGroupRelease          func(object)
	BufferRelease             func(object)
	CommandBufferRelease      func(object)
	CommandEncoderRelease     func(object)
	ComputePassEncoderRelease func(object)
	ComputePipelineRelease    func(object)
	DeviceRelease             func(object)
	PipelineLayoutRelease     func(object)
	QueueRelease              func(object)
	ShaderModuleRelease       func(object)
}

const (
	statusSuccess    = 1
	errorOutOfMemory = 3

	chainedWGSL           = 2
	chainedInstanceExtras = 0x30006

	instanceVulkan           = 1 << 0
	instanceMetal            = 1 << 2
	instanceD3D12            = 1 << 3
	instanceDiscardHalLabels = 1 << 2

	adapterCPU       = 3 // after 1, discrete, and 2, integrated; 4 is unknown
	featureShaderF16 = 10

	bindUniform         = 2
	bindStorage         = 3
	bindReadOnlyStorage = 4

	callbackAllowSpontaneous = 3
)

var backendNames = map[uint32]string{4: "D3D12", 5: "Metal", 6: "Vulkan"}

// A stringView is text of ours, for the library to read.
type stringView struct {
	data   *byte
	length uintptr
}

func viewOf(s string) stringView { return stringView{unsafe.StringData(s), uintptr(len(s))} }

// A foreignString is text of the library's. Its address is no Go pointer: that of an empty one is 1, and Go ends the
// process if it finds such a pointer on a stack that it moves.
type foreignString struct{ address, length uintptr }

// String copies the text, which the library may free afterwards.
func (s foreignString) String() string {
	if s.address == 0 || s.length == 0 {
		return ""
	}
	return string(foreign[byte](s.address, s.length))
}

// foreign views so many values, at least one, in the library's memory.
func foreign[T any](address, count uintptr) []T {
	return unsafe.Slice(*(**T)(unsafe.Pointer(&address)), count)
}

type chained struct {
	_    uintptr // next
	kind uint32
}

type callbackInfo struct {
	_                    uintptr // next
	mode                 uint64  // 32 bits and padding
	callback             uintptr
	userdata1, userdata2 uintptr
}

type instanceDescriptor struct {
	extras *instanceExtras
	_      [3]uint64 // capabilities
}

type instanceExtras struct {
	chained
	backends, flags uint64
	_               [7]uint64 // options for D3D12 and OpenGL, memory budgets
}

type adapterInfo struct {
	_                   uintptr // next
	vendor              foreignString
	_                   foreignString // architecture
	device, description foreignString
	backend, kind       uint32
	_, _                uint32 // PCI numbers
}

type adapterLimits struct {
	_                  uintptr    // next
	_                  [11]uint32 // textures, groups, dynamic offsets, samplers
	storageBuffers     uint32
	_                  [2]uint32 // storage textures, uniform buffers
	_                  uint64    // uniform binding size
	storageBindingSize uint64
	_                  [3]uint32 // alignments, vertex buffers
	bufferSize         uint64
	_                  [5]uint32 // drawing
	workgroupStorage   uint32
	workgroupSize      uint32
	_                  [3]uint32 // a workgroup's sides
	workgroups         uint32
}

type deviceDescriptor struct {
	_                    [3]uintptr // next, label
	featureCount         uintptr
	features             *uint32
	limits               *adapterLimits
	_                    [3]uintptr // the queue's descriptor
	onLost               callbackInfo
	_                    uintptr // next
	onError              uintptr
	userdata1, userdata2 uintptr
}

type bufferDescriptor struct {
	_           [3]uintptr // next, label
	usage, size uint64
	_           uint32 // mapped at creation
}

type shaderModuleDescriptor struct {
	source *shaderSource
	label  stringView
}

type shaderSource struct {
	chained
	code stringView
}

// A listDescriptor describes a bind group's layout or a pipeline's.
type listDescriptor[T any] struct {
	_     uintptr // next
	label stringView
	count uintptr
	items *T
}

func listOf[T any](label stringView, items []T) *listDescriptor[T] {
	return &listDescriptor[T]{label: label, count: uintptr(len(items)), items: unsafe.SliceData(items)}
}

type layoutEntry struct {
	_          uintptr // next
	binding    uint32
	visibility uint64
	_          uintptr // the buffer layout's next
	kind       uint32
	_          uint32    // dynamic offset
	_          [9]uint64 // least size; layouts of a sampler, a texture and a storage texture
}

type pipelineDescriptor struct {
	_      uintptr // next
	label  stringView
	layout object
	_      uintptr // the stage's next
	module object
	entry  stringView
	_      [2]uintptr // overrides
}

type bindGroupDescriptor struct {
	_       [3]uintptr // next, label
	layout  object
	count   uintptr
	entries *bindGroupEntry
}

type bindGroupEntry struct {
	_       uintptr // next
	binding uint32
	buffer  object
	_       uint64 // offset
	size    uint64
	_       [2]object // sampler, texture
}
