//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu

import "unsafe"

func (n *native) compile(source, entry string, bindings layout) (handle, error) {
	var entries []layoutEntry
	for _, b := range bindings.storage {
		kind := uint32(bindReadOnlyStorage)
		if b.writable {
			kind = bindStorage
		}
		entries = append(entries, layoutEntry{binding: b.number, visibility: stageCompute, kind: kind})
	}
	if b := bindings.uniform; b != nil {
		entries = append(entries, layoutEntry{binding: b.number, visibility: stageCompute, kind: bindUniform})
	}
	return n.create(func(r *resource) {
		code := &shaderSource{chained{kind: chainedWGSL}, viewOf(source)}
		module := n.lib.DeviceCreateShaderModule(n.device, &shaderModuleDescriptor{source: code})
		defer n.lib.ShaderModuleRelease(module)
		r.groupLayout = n.lib.DeviceCreateBindGroupLayout(n.device, listOf(entries))
		groups := n.lib.DeviceCreatePipelineLayout(n.device, listOf([]object{r.groupLayout}))
		defer n.lib.PipelineLayoutRelease(groups)
		r.pipeline = n.lib.DeviceCreateComputePipeline(n.device, &pipelineDescriptor{layout: groups, module: module, entry: viewOf(entry)})
	})
}

func (n *native) dispatch(h handle, groups Grid, args arguments) error {
	p := h.(*resource)
	var uses []*resource
	var entries []bindGroupEntry
	for i, b := range args.buffers {
		r := b.handle.(*resource)
		uses = append(uses, r)
		entries = append(entries, bindGroupEntry{binding: args.layout.storage[i].number, buffer: r.buffer, size: uint64(b.size)})
	}
	if b := args.layout.uniform; b != nil {
		entries = append(entries, bindGroupEntry{binding: b.number, buffer: n.params.buffer, size: uint64(len(args.params))})
	}
	return n.call(func() {
		if len(args.params) > 0 {
			n.lib.QueueWriteBuffer(n.queue, n.params.buffer, 0, &args.params[0], uintptr(len(args.params)))
		}
		group := n.lib.DeviceCreateBindGroup(n.device, &bindGroupDescriptor{
			layout: p.groupLayout, count: uintptr(len(entries)), entries: unsafe.SliceData(entries),
		})
		defer n.lib.BindGroupRelease(group)
		n.submit(func(encoder object) {
			pass := n.lib.CommandEncoderBeginComputePass(encoder, nil)
			defer n.lib.ComputePassEncoderRelease(pass)
			n.lib.ComputePassEncoderSetPipeline(pass, p.pipeline)
			n.lib.ComputePassEncoderSetBindGroup(pass, 0, group, 0, nil)
			n.lib.ComputePassEncoderDispatchWorkgroups(pass, uint32(groups.X), uint32(groups.Y), uint32(groups.Z))
			n.lib.ComputePassEncoderEnd(pass)
		})
	}, uses...)
}
