//go:build (linux || darwin || windows) && (amd64 || arm64) && !android && !ios

package gpu

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"unsafe"
)

var (
	lastCompilation  atomic.Uint64
	compilationLabel = regexp.MustCompile(`argand-compilation-\d+`)
)

// compilationOf returns the place for the first error of the compilation that a report is about, if it is about one.
// Only its heading counts, since the rest may quote a shader or name a pipeline that another call has misused.
func (n *native) compilationOf(message string) (first *error, found bool) {
	_, heading, _ := strings.Cut(message, "In wgpuDeviceCreate")
	heading, _, _ = strings.Cut(heading, "\n")
	place, found := n.compilations.Load(compilationLabel.FindString(heading))
	first, _ = place.(*error)
	return first, found
}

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
	if err := n.beginCompiling(); err != nil {
		return nil, err
	}
	var refusal error
	name := fmt.Sprint("argand-compilation-", lastCompilation.Add(1))
	n.compilations.Store(name, &refusal)
	defer n.compilations.Delete(name)
	r := n.createPipeline(viewOf(name), source, entry, entries)

	n.turn.take()
	defer n.turn.give()
	n.live[r] = true
	err := cmp.Or(n.failure(), refusal)
	if err != nil {
		n.free(r)
	}
	n.compiling--
	n.finishClosing()
	return r, err
}

func (n *native) beginCompiling() error {
	n.turn.take()
	defer n.turn.give()
	err := n.failure()
	if err == nil {
		n.compiling++
	}
	return err
}

func (n *native) createPipeline(label stringView, source, entry string, entries []layoutEntry) *resource {
	code := &shaderSource{chained{kind: chainedWGSL}, viewOf(source)}
	module := n.lib.DeviceCreateShaderModule(n.device, &shaderModuleDescriptor{source: code, label: label})
	defer n.lib.ShaderModuleRelease(module)
	groupLayout := n.lib.DeviceCreateBindGroupLayout(n.device, listOf(label, entries))
	groups := n.lib.DeviceCreatePipelineLayout(n.device, listOf(label, []object{groupLayout}))
	defer n.lib.PipelineLayoutRelease(groups)
	pipeline := n.lib.DeviceCreateComputePipeline(n.device, &pipelineDescriptor{label: label, layout: groups, module: module, entry: viewOf(entry)})
	return &resource{pipeline: pipeline, groupLayout: groupLayout}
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
	return n.call(context.Background(), func() {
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
