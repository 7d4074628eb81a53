package gpu

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/hack-pad/safejs"
)

// A browserPipeline is a compute or render pipeline with the layout of its bind group.
type browserPipeline struct {
	pipeline, groupLayout safejs.Value
	accepted              atomic.Pointer[[]int] // the sizes of the arguments that the browser last accepted
}

func (b *browser) compile(source, entry string, bindings layout) (handle, error) {
	return b.createPipeline("createComputePipelineAsync", source, bindings, stageCompute, func(module safejs.Value) fields {
		return fields{"compute": fields{"module": module, "entryPoint": entry}}
	})
}

// createPipeline compiles off the calling thread, so that a page stays responsive.
func (b *browser) createPipeline(method, source string, bindings layout, visibility int, stages func(module safejs.Value) fields) (handle, error) {
	ctx := context.Background()
	var module, groupLayout, groups safejs.Value
	err := b.call(ctx, func(s *script) {
		module = s.call(b.device, "createShaderModule", fields{"code": source})
		groupLayout = s.call(b.device, "createBindGroupLayout", fields{"entries": layoutEntries(bindings, visibility)})
		groups = s.call(b.device, "createPipelineLayout", fields{"bindGroupLayouts": []any{groupLayout}})
	})
	if err != nil {
		if messages := compilerErrors(module); messages != "" {
			return nil, &CompileError{messages}
		}
		return nil, err
	}
	descriptor := stages(module)
	descriptor["layout"] = groups
	var s script
	compiled := s.await(ctx, s.call(b.device, method, descriptor))
	if s.err != nil {
		return nil, b.explain(ctx, &CompileError{strings.TrimSpace(s.err.Error())})
	}
	return &browserPipeline{pipeline: compiled, groupLayout: groupLayout}, nil
}

func layoutEntries(bindings layout, visibility int) []any {
	entries := []any{}
	add := func(b binding, kind string) {
		entries = append(entries, fields{"binding": b.number, "visibility": visibility, "buffer": fields{"type": kind}})
	}
	for _, b := range bindings.storage {
		if b.writable {
			add(b, "storage")
		} else {
			add(b, "read-only-storage")
		}
	}
	if bindings.uniform != nil {
		add(*bindings.uniform, "uniform")
	}
	return entries
}

func compilerErrors(module safejs.Value) string {
	var s script
	messages := s.get(s.await(context.Background(), s.call(module, "getCompilationInfo")), "messages")
	var lines []string
	for i := range s.number(messages, "length") {
		if m := s.get(messages, strconv.Itoa(i)); s.text(m, "type") == "error" {
			lines = append(lines, fmt.Sprintf("%d:%d: %s", s.number(m, "lineNum"), s.number(m, "linePos"), s.text(m, "message")))
		}
	}
	return strings.Join(lines, "\n")
}

// dispatch asks for the browser's verdict, a round trip to another process, only when
// it is in doubt. Among our own buffers, all that the device has not checked is whether
// each is long enough for the shader.
func (b *browser) dispatch(h handle, groups Grid, args arguments) error {
	p := h.(*browserPipeline)
	run := func(s *script) {
		b.submit(s, func(encoder safejs.Value) {
			pass := s.call(encoder, "beginComputePass")
			b.prepare(s, pass, p, args)
			s.call(pass, "dispatchWorkgroups", groups.X, groups.Y, groups.Z)
			s.call(pass, "end")
		})
	}
	sizes, borrowed := []int{len(args.params)}, false
	for _, buffer := range args.buffers {
		sizes, borrowed = append(sizes, buffer.size), borrowed || buffer.borrowed
	}
	if enough := p.accepted.Load(); enough != nil && !borrowed && slices.EqualFunc(sizes, *enough, atLeast) {
		return b.send(run)
	}
	err := b.call(context.Background(), run)
	if err == nil {
		p.accepted.Store(&sizes)
	}
	return err
}

func atLeast(size, enough int) bool { return size >= enough }

// prepare gives a compute or render pass its pipeline and arguments.
func (b *browser) prepare(s *script, pass safejs.Value, p *browserPipeline, args arguments) {
	entries := []any{}
	for i, buffer := range args.buffers {
		entries = append(entries, fields{"binding": args.layout.storage[i].number, "resource": fields{"buffer": rawBuffer(buffer.handle)}})
	}
	if uniform := args.layout.uniform; uniform != nil {
		s.call(b.queue, "writeBuffer", b.params, 0, s.toJS(args.params))
		entries = append(entries, fields{"binding": uniform.number, "resource": fields{"buffer": b.params, "size": len(args.params)}})
	}
	s.call(pass, "setPipeline", p.pipeline)
	s.call(pass, "setBindGroup", 0, s.call(b.device, "createBindGroup", fields{"layout": p.groupLayout, "entries": entries}))
}
