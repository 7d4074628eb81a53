package gpu

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/hack-pad/safejs"
)

const stagesVertexAndFragment = 1 | 2

// A Canvas shows what is in a device's buffers without reading them back.
type Canvas struct {
	device  *device
	browser *browser
	context safejs.Value
	format  safejs.Value
	closed  atomic.Bool
}

// NewCanvas takes over an HTMLCanvasElement or an OffscreenCanvas. It is opaque.
func NewCanvas(on Device, canvas safejs.Value) (*Canvas, error) {
	d, b, err := inBrowser(on)
	if err != nil {
		return nil, err
	}
	if !isA(canvas, "OffscreenCanvas") && !isA(canvas, "HTMLCanvasElement") {
		return nil, invalid("the canvas is neither an HTMLCanvasElement nor an OffscreenCanvas")
	}
	var s script
	c := &Canvas{device: d, browser: b, context: s.call(canvas, "getContext", "webgpu"), format: s.call(navigatorGPU(&s), "getPreferredCanvasFormat")}
	if c.context.IsNull() {
		return nil, invalid("the canvas already has a context of another kind")
	}
	c.configure(&s)
	if s.err != nil {
		return nil, invalid("%v", s.err)
	}
	return c, nil
}

func (c *Canvas) configure(s *script) {
	s.call(c.context, "configure", fields{"device": c.browser.device, "format": c.format, "alphaMode": "opaque"})
}

// Draw clears the canvas, at its present size, and draws one triangle with the one
// @vertex and the one @fragment function in WGSL source. The rest is as in Compile
// and Dispatch, except that storage bindings are read-only.
func (c *Canvas) Draw(ctx context.Context, source string, params []byte, buffers ...Buffer) error {
	if c.closed.Load() {
		return invalid("the canvas is closed, and no longer configured")
	}
	// No compute pipeline has an empty entry point, so the two kinds can share the cache.
	p, err := c.device.cachedPipeline(ctx, source, "", c.compile)
	if err != nil {
		return err
	}
	args, err := c.device.bind(p.layout, params, buffers)
	if err == nil {
		err = c.browser.call(ctx, func(s *script) { c.render(s, p.handle.(*browserPipeline), args) })
	}
	if err != nil {
		return fmt.Errorf("drawing: %w", err)
	}
	return nil
}

func (c *Canvas) compile(source, _ string, bindings layout) (handle, error) {
	if i := slices.IndexFunc(bindings.storage, func(b binding) bool { return b.writable }); i >= 0 {
		return nil, &CompileError{"the binding " + bindings.storage[i].name + " must be read-only for drawing"}
	}
	return c.browser.createPipeline("createRenderPipelineAsync", source, bindings, stagesVertexAndFragment, func(module safejs.Value) fields {
		return fields{
			"vertex":   fields{"module": module},
			"fragment": fields{"module": module, "targets": []any{fields{"format": c.format}}},
		}
	})
}

func (c *Canvas) render(s *script, p *browserPipeline, args arguments) {
	c.configure(s) // Firefox forgets the configuration at each transferToImageBitmap.
	view := s.call(s.call(c.context, "getCurrentTexture"), "createView")
	c.browser.submit(s, func(encoder safejs.Value) {
		target := fields{"view": view, "loadOp": "clear", "storeOp": "store"}
		pass := s.call(encoder, "beginRenderPass", fields{"colorAttachments": []any{target}})
		c.browser.prepare(s, pass, p, args)
		s.call(pass, "draw", 3)
		s.call(pass, "end")
	})
}

// Close blanks the canvas and frees its textures. The device stays open.
func (c *Canvas) Close() error {
	var s script
	c.closed.Store(true)
	s.call(c.context, "unconfigure")
	return s.err
}
