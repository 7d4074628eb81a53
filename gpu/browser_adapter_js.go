package gpu

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/hack-pad/safejs"
)

// raisedLimits are the limits on compute shaders, which a device gets only by asking.
var raisedLimits = []string{
	"maxBufferSize", "maxStorageBufferBindingSize", "maxStorageBuffersPerShaderStage",
	"maxComputeWorkgroupsPerDimension", "maxComputeInvocationsPerWorkgroup", "maxComputeWorkgroupStorageSize",
	"maxComputeWorkgroupSizeX", "maxComputeWorkgroupSizeY", "maxComputeWorkgroupSizeZ",
}

func navigatorGPU(s *script) safejs.Value { return s.get(s.get(safejs.Global(), "navigator"), "gpu") }

func findAdapters(ctx context.Context) ([]adapter, error) {
	var s script
	gpu := navigatorGPU(&s)
	if !s.truthy(gpu) {
		return nil, fmt.Errorf("%w: there is no navigator.gpu; it takes a browser with WebGPU, and a page on https or localhost", ErrNoAdapter)
	}
	raw := s.await(ctx, s.call(gpu, "requestAdapter", fields{"powerPreference": "high-performance"}))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !s.truthy(raw) {
		return nil, fmt.Errorf("%w: the browser offers none; WebGPU may be switched off, or blocked for this GPU", ErrNoAdapter)
	}
	info := describe(&s, raw, s.get(raw, "info"))
	if s.err != nil {
		return nil, fmt.Errorf("%w: the browser's WebGPU is too old: %w", ErrNoAdapter, s.err)
	}
	return []adapter{{info, func(ctx context.Context) (backend, error) { return requestDevice(ctx, raw, info) }}}, nil
}

// describe takes a GPUAdapter or a GPUDevice, with its GPUAdapterInfo.
func describe(s *script, subject, about safejs.Value) Info {
	name := cmp.Or(
		s.text(about, "description"),
		strings.TrimSpace(s.text(about, "vendor")+" "+s.text(about, "architecture")),
		"unnamed adapter",
	)
	// Not every browser marks every software adapter as a fallback.
	software := s.truthy(s.get(about, "isFallbackAdapter")) || s.truthy(s.get(subject, "isFallbackAdapter"))
	for _, mark := range []string{"swiftshader", "llvmpipe", "basic render", "microsoft warp", "software"} {
		software = software || strings.Contains(strings.ToLower(name), mark)
	}
	limits := s.get(subject, "limits")
	return Info{
		Name:      name,
		Backend:   "browser",
		Runtime:   s.text(s.get(safejs.Global(), "navigator"), "userAgent"),
		Software:  software,
		ShaderF16: s.truthy(s.call(s.get(subject, "features"), "has", "shader-f16")),
		Limits: Limits{
			BufferSize:       min(s.number(limits, "maxBufferSize"), s.number(limits, "maxStorageBufferBindingSize")) &^ 3,
			StorageBuffers:   s.number(limits, "maxStorageBuffersPerShaderStage"),
			Workgroups:       s.number(limits, "maxComputeWorkgroupsPerDimension"),
			WorkgroupSize:    s.number(limits, "maxComputeInvocationsPerWorkgroup"),
			WorkgroupStorage: s.number(limits, "maxComputeWorkgroupStorageSize"),
		},
	}
}

func requestDevice(ctx context.Context, adapter safejs.Value, info Info) (backend, error) {
	var s script
	limits, features := fields{}, []any{}
	for _, name := range raisedLimits {
		limits[name] = s.number(s.get(adapter, "limits"), name)
	}
	if info.ShaderF16 {
		features = append(features, "shader-f16")
	}
	raw := s.await(ctx, s.call(adapter, "requestDevice", fields{"requiredLimits": limits, "requiredFeatures": features}))
	if s.err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w that works: %w", ErrNoAdapter, s.err))
	}
	return newBrowser(raw, false)
}
