//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
)

// found holds the adapters for the life of the process. A failure is not kept, so
// that a server finds a library installed after it started.
var found struct {
	sync.Mutex
	adapters []adapter
}

func findAdapters(ctx context.Context) ([]adapter, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	found.Lock()
	defer found.Unlock()
	if found.adapters != nil {
		return found.adapters, nil
	}
	lib, err := loadLibrary()
	if err != nil {
		return nil, err
	}
	found.adapters = lib.adapters()
	if found.adapters == nil {
		return nil, fmt.Errorf("%w: %s", ErrNoAdapter, driverAdvice[runtime.GOOS])
	}
	return found.adapters, nil
}

var driverAdvice = map[string]string{
	"linux":   "install your GPU's Vulkan driver, or a software adapter (on Debian: apt-get install mesa-vulkan-drivers libvulkan1)",
	"darwin":  "this Mac offers no Metal device",
	"windows": "install a driver for your GPU that has Vulkan or Direct3D 12",
}

func (lib *library) adapters() []adapter {
	quietenMesa()
	// OpenGL is left out: it would list each GPU a second time, with less of WebGPU.
	instance := lib.CreateInstance(&instanceDescriptor{extras: &instanceExtras{
		chained:  chained{kind: chainedInstanceExtras},
		backends: instanceVulkan | instanceMetal | instanceD3D12,
		flags:    instanceDiscardHalLabels,
	}})
	// The library fills the list without knowing its length, and a GPU may be
	// plugged in between the two calls.
	const spare = 16
	raw := make([]object, lib.InstanceEnumerateAdapters(instance, nil, nil)+spare)
	raw = raw[:lib.InstanceEnumerateAdapters(instance, nil, &raw[0])]

	var described []nativeAdapter
	for _, a := range raw {
		described = append(described, lib.describe(a))
	}
	slices.SortStableFunc(described, func(a, b nativeAdapter) int { return cmp.Compare(a.rank, b.rank) })
	var adapters []adapter
	for _, a := range described {
		adapters = append(adapters, adapter{a.info, a.open})
	}
	return adapters
}

// quietenMesa turns off Mesa's layer for ordering adapters where there is no desktop
// session. There it orders nothing, and prints "XDG_RUNTIME_DIR is invalid or not set".
func quietenMesa() {
	if runtime.GOOS == "linux" && os.Getenv("XDG_RUNTIME_DIR") == "" && os.Getenv("MESA_VK_DEVICE_SELECT") == "" {
		_ = os.Setenv("NODEVICE_SELECT", "1") // It fails only for a malformed name.
	}
}

type nativeAdapter struct {
	lib    *library
	raw    object
	info   Info
	limits adapterLimits
	rank   uint32 // the lower the better
}

func (lib *library) describe(raw object) nativeAdapter {
	a := nativeAdapter{lib: lib, raw: raw}
	var info adapterInfo
	lib.AdapterGetInfo(raw, &info)
	defer lib.AdapterInfoFreeMembers(info)
	lib.AdapterGetLimits(raw, &a.limits)
	a.info = Info{
		Name:      info.device.String(),
		Backend:   backendNames[info.backend],
		Driver:    cmp.Or(info.description.String(), info.vendor.String()),
		Runtime:   "wgpu-native " + versionText(lib.GetVersion()),
		Software:  info.kind == adapterCPU,
		ShaderF16: lib.AdapterHasFeature(raw, featureShaderF16) != 0,
		Limits: Limits{
			BufferSize:       int(min(a.limits.bufferSize, a.limits.storageBindingSize)) &^ 3,
			StorageBuffers:   int(a.limits.storageBuffers),
			Workgroups:       int(a.limits.workgroups),
			WorkgroupSize:    int(a.limits.workgroupSize),
			WorkgroupStorage: int(a.limits.workgroupStorage),
		},
	}
	a.rank = info.kind
	if a.info.Software {
		a.rank = ^uint32(0)
	}
	return a
}

func (a nativeAdapter) open(ctx context.Context) (backend, error) {
	n := &native{lib: a.lib, software: a.info.Software, turn: newTurn(), live: map[*resource]bool{}}
	onLost, stopLost := listen(n.noteLoss)
	onError, stopError := listen(n.noteError)
	n.stopListening = func() { stopLost(); stopError() }
	descriptor := &deviceDescriptor{
		limits:    &a.limits,
		onLost:    callbackTo(onReport(), onLost),
		onError:   onReport(),
		userdata1: onError,
		userdata2: onError,
	}
	if a.info.ShaderF16 {
		descriptor.featureCount, descriptor.features = 1, new(uint32(featureShaderF16))
	}

	// The library answers before the request returns.
	var refusal string
	onAnswer, stop := listen(func(_, device uintptr, message string) { n.device, refusal = object(device), message })
	defer stop()
	a.lib.AdapterRequestDevice(a.raw, descriptor, callbackTo(onReport(), onAnswer))
	if n.device == 0 {
		n.stopListening()
		return nil, fmt.Errorf("%w that works: %s", ErrNoAdapter, cause(refusal))
	}
	n.queue = a.lib.DeviceGetQueue(n.device)

	var err error
	if n.params, err = n.allocate(ctx, MaxParams, usageUniform|usageCopyDst); err != nil {
		n.close()
		return nil, err
	}
	return n, nil
}
